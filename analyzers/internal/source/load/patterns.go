package load

import (
	"errors"
	"fmt"
	"go/build"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// everything returns patterns for all the packages of the main modules.
func (w *workspace) everything() []string {
	var patterns []string
	for _, dir := range w.modules {
		patterns = append(patterns, w.treePattern(dir))
	}
	return patterns
}

// treePattern returns the pattern for a folder and all below it. It is "./..."
// where it can be, so that go list walks the usual tree only once.
func (w *workspace) treePattern(dir string) string {
	if rel, ok := within(w.dir, dir); ok {
		return "./" + path.Join(filepath.ToSlash(rel), "...")
	}
	return filepath.Join(dir, "...")
}

func (w *workspace) expandAll(patterns []string) ([]string, error) {
	var expanded []string
	for _, pattern := range patterns {
		if info, err := os.Stat(absolute(w.dir, pattern)); err == nil && !info.IsDir() &&
			filepath.Ext(pattern) == ".go" {
			return nil, fmt.Errorf("%s is a file: name its package instead, as in %s", pattern, folderPattern(pattern))
		}
		expanded = append(expanded, w.expand(pattern)...)
	}
	return expanded, nil
}

// expand returns the patterns to give go list for one of the user's, spelled as
// go list will echo them. A tree takes in the workspace's modules below it,
// which the go command would leave out or refuse.
func (w *workspace) expand(pattern string) []string {
	pattern = cleanPattern(pattern)
	top, isTree := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
	if build.IsLocalImport(top) {
		top = filepath.Join(w.dir, top)
	}
	if !isTree || !filepath.IsAbs(top) {
		return []string{pattern}
	}
	var patterns []string
	for _, dir := range w.modules {
		if _, below := within(top, dir); below {
			patterns = append(patterns, w.treePattern(dir))
		}
	}
	inModule := slices.ContainsFunc(w.modules, func(dir string) bool {
		_, ok := within(dir, top)
		return ok
	})
	if inModule || len(patterns) == 0 {
		patterns = append(patterns, pattern)
	}
	return patterns
}

func cleanPattern(pattern string) string {
	if filepath.IsAbs(pattern) {
		return filepath.Clean(pattern)
	}
	pattern = filepath.ToSlash(pattern)
	clean := path.Clean(pattern)
	if strings.HasPrefix(pattern, "./") && !build.IsLocalImport(clean) {
		return "./" + clean
	}
	return clean
}

// checkPatterns refuses a pattern that would select nothing, since the run
// would then pass whatever the code does.
func (g *graph) checkPatterns(patterns []string) error {
	if len(patterns) == 0 {
		return nil
	}
	for _, p := range g.all {
		if len(p.Match) > 0 && p.missing() {
			return g.patternError(p)
		}
	}
	for _, pattern := range patterns {
		expanded := g.expand(pattern)
		var found, own bool
		for _, p := range g.all {
			if p.matches(expanded) {
				found, own = true, own || p.own
			}
		}
		switch {
		case !found:
			return fmt.Errorf("no Go files match %s in %s", pattern, g.dir)
		case !own:
			return fmt.Errorf("%s matches only dependencies, which are not analysed", pattern)
		}
	}
	if !slices.ContainsFunc(g.all, func(p *pkg) bool { return p.selected && p.hasDigest() }) {
		return fmt.Errorf("no Go files other than tests match %s in %s", strings.Join(patterns, " "), g.dir)
	}
	return nil
}

// patternError words the failure of a pattern, for which go list has made up p.
func (g *graph) patternError(p *pkg) error {
	pattern := p.Match[0]
	if p.Dir != "" {
		return errors.New(oneLine(p.Error.Err))
	}
	info, err := os.Stat(absolute(g.dir, pattern))
	if err == nil && info.IsDir() && !strings.HasPrefix(pattern, ".") && !filepath.IsAbs(pattern) {
		return fmt.Errorf("no package matches %s: for the folder, write ./%[1]s", pattern)
	}
	cause := oneLine(strings.TrimPrefix(p.Error.Err, "pattern "+pattern+": "))
	return fmt.Errorf("no package matches %s: %s", pattern, cause)
}

func folderPattern(file string) string {
	if filepath.IsAbs(file) {
		return filepath.Dir(file)
	}
	return cleanPattern("./" + filepath.Dir(file))
}
