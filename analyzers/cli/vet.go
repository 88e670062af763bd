package cli

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"go/build"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/driver"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
	"github.com/chargeonce/chargeonce/analyzers/internal/suite"
)

// calledByVet reports whether args are one of go vet's three requests: for the
// tool's flags, for its identity, or to analyse the package that a file describes.
func calledByVet(args []string) bool {
	if slices.Equal(args, []string{"-flags"}) || slices.Equal(args, []string{"-V=full"}) {
		return true
	}
	return len(args) > 0 && strings.HasSuffix(args[len(args)-1], "vet.cfg")
}

// vetMain answers go vet, and exits. It fails by its exit status, because go vet
// remembers any other outcome and would not show the failure again.
func vetMain() {
	cfg := new(config.Config)
	var shelf driver.Shelf
	var err error
	switch os.Args[1] {
	case "-flags":
	case "-V=full":
		if err = printIdentity(os.Stdout); err == nil {
			os.Exit(clean)
		}
	default:
		cfg, shelf, err = prepareUnit()
	}
	if err != nil {
		(&command{stderr: os.Stderr}).warn("%v", err)
		os.Exit(incomplete)
	}
	engine := driver.NewWithShelf(func() (*config.Config, error) { return cfg, nil }, shelf)
	unitchecker.Main(suite.Analyzers(engine)...)
}

// printIdentity prints the text by which go vet keys its cache. The settings and
// the migrations are a part of it, so that editing them leaves no stale result.
func printIdentity(w io.Writer) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	file := config.Locate(dir, "")
	cfg, err := config.Read(file)
	if err != nil {
		return err
	}
	migrations, err := config.SchemaFiles(cfg, dir)
	if err != nil {
		return err
	}
	shelf := openShelf()
	if err := (vetNote{file, shelf}).leave(); err != nil {
		return err
	}
	name, err := os.Executable()
	if err != nil {
		return err
	}
	binary, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "chargeonce version devel buildID=%x%s%s\n",
		sha256.Sum256(append(binary, shelf...)), config.Stamp(cfg), migrations.Stamp())
	return err
}

// openShelf returns a shelf inside Go's build cache, so that CI saves and restores
// it together with the facts that name its files. A remote build cache would not.
func openShelf() driver.Shelf {
	buildCache := os.Getenv("GOCACHE") // the go command sets it for its tools
	if !filepath.IsAbs(buildCache) || os.Getenv("GOCACHEPROG") != "" || os.Getenv("CHARGEONCE_CACHE") == "off" {
		return ""
	}
	return driver.OpenShelf(filepath.Join(buildCache, "chargeonce"))
}

// prepareUnit returns the settings for the package that go vet asks about, and
// adjusts the arguments that unitchecker will read.
func prepareUnit() (*config.Config, driver.Shelf, error) {
	note, err := readVetNote()
	if err != nil {
		return nil, "", err
	}
	cfg, err := config.Read(note.Config)
	if err != nil {
		return nil, "", err
	}
	last := len(os.Args) - 1
	flags, request := slices.Clone(os.Args[1:last]), os.Args[last]

	// A flag such as -spendcap runs that analyzer alone. It must then be on, and
	// trouble must still be told.
	alone := false
	for _, name := range rule.Names() {
		if isSet(flags, name) {
			config.Switch(cfg, name, true)
			alone = true
		}
	}
	if alone {
		os.Args = slices.Insert(os.Args, 1, "-"+driver.Name)
	}
	if !isSet(flags, "fix") {
		os.Args[len(os.Args)-1], err = speakUp(request)
	}
	return cfg, note.Shelf, err
}

func isSet(flags []string, name string) bool {
	return slices.ContainsFunc(flags, func(flag string) bool {
		return strings.TrimSuffix(strings.TrimLeft(flag, "-"), "=true") == name
	})
}

// speakUp has a package of a main module report its findings even if go vet asks
// only for its facts. go vet caches both requests under one key, so a silent
// answer would hide the findings from a later run that names the package. One
// with tests of its own is safe: naming it makes a different request.
//
// It returns the file of the request to carry out. A new one lies beside go vet's
// own, in a folder that go vet removes.
func speakUp(request string) (string, error) {
	data, err := os.ReadFile(request)
	if err != nil {
		return "", err
	}
	var unit unitchecker.Config
	if err := json.Unmarshal(data, &unit); err != nil {
		return "", fmt.Errorf("%s: %w", request, err)
	}
	inMainModule := unit.ModulePath != "" && unit.ModuleVersion == "" && !unit.Standard[unit.ImportPath]
	if unit.Module != nil {
		inMainModule = unit.Module.Main
	}
	if !unit.VetxOnly || !inMainModule {
		return request, nil
	}
	if pkg, _ := build.ImportDir(unit.Dir, 0); len(pkg.TestGoFiles) > 0 {
		return request, nil
	}
	unit.VetxOnly = false
	data, err = json.Marshal(unit)
	amended := filepath.Join(filepath.Dir(request), "chargeonce.cfg")
	return amended, errors.Join(err, os.WriteFile(amended, data, 0o600))
}
