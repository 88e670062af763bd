package cli

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/load"
)

// checkSettings holds the settings against the code. A declared symbol that its
// package lacks is a mistake. An entry that matches nothing only earns a note, since
// one file may serve several modules.
func checkSettings(ctx context.Context, cfg *config.Config, loaded *load.Result) (mistakes, notes []string, err error) {
	for _, symbol := range config.Symbols(cfg) {
		pkg, err := loaded.Declarations(ctx, symbol.Package())
		if err != nil {
			return nil, nil, err
		}
		if pkg == nil {
			notes = append(notes,
				fmt.Sprintf("functions: %s has no effect: the code has no package %s", symbol, symbol.Package()))
		} else if err := config.CheckDeclared(symbol, pkg); err != nil {
			mistakes = append(mistakes, err.Error())
		}
	}
	for _, path := range cfg.Modules {
		if !loaded.HasModule(path) {
			notes = append(notes, fmt.Sprintf("modules: %s has no effect: the code imports no module with that path",
				path))
		}
	}
	for _, name := range cfg.UnrestrictedKeys {
		mentions := func(pkg *digest.Package) bool { return slices.Contains(pkg.Strings, name) }
		if len(loaded.Packages) > 0 && !slices.ContainsFunc(loaded.Packages, mentions) {
			notes = append(notes, fmt.Sprintf("unrestricted-keys: %s has no effect: no function names that variable",
				name))
		}
	}
	return mistakes, notes, nil
}

// notesOnFiles tells of the settings that the files on disk make idle.
func (c *command) notesOnFiles(cfg *config.Config, modules []string) []string {
	var notes []string
	for _, pattern := range config.IdleExcludes(cfg) {
		notes = append(notes, fmt.Sprintf("exclude: %s has no effect: it matches no file or folder", pattern))
	}
	if c.configFile != "" || os.Getenv(config.Variable) != "" { // then no other was expected to count
		return notes
	}
	used := config.Locate(c.dir, "")
	reason := "the configuration must be called " + config.Name + ", in the working folder or above it"
	if used != "" {
		reason = "this run reads only " + c.relative(used)
	}
	for _, file := range config.Unread(used, append([]string{c.dir}, modules...)...) {
		notes = append(notes, fmt.Sprintf("%s is not read: %s", c.relative(file), reason))
	}
	return notes
}
