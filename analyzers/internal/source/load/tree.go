package load

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sdk"
)

// A tree knows what is on disk that go list does not speak of: nested modules, and
// files that no build takes in. It reads each folder once.
type tree struct{ folders map[string]*folder }

type folder struct {
	isModule bool
	goFiles  []string // other than tests
	below    []string
}

func newTree() *tree { return &tree{map[string]*folder{}} }

// read passes over the names that the go command does, and over node_modules.
func (t *tree) read(dir string) *folder {
	if f := t.folders[dir]; f != nil {
		return f
	}
	f := new(folder)
	t.folders[dir] = f
	entries, _ := os.ReadDir(dir) // go list reports a folder that it needs and cannot read
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name[0] == '.' || name[0] == '_':
		case name == "testdata" || name == "vendor" || name == "node_modules":
		case entry.IsDir():
			f.below = append(f.below, filepath.Join(dir, name))
		case name == "go.mod":
			f.isModule = true
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			f.goFiles = append(f.goFiles, filepath.Join(dir, name))
		}
	}
	return f
}

// modules returns the folders with a go.mod, from top downwards.
func (t *tree) modules(top string) []string {
	var found []string
	f := t.read(top)
	if f.isModule {
		found = append(found, top)
	}
	for _, dir := range f.below {
		found = append(found, t.modules(dir)...)
	}
	return found
}

// files returns the Go files in and below dir, less those of nested modules.
func (t *tree) files(dir string) []string {
	f := t.read(dir)
	found := slices.Clone(f.goFiles)
	for _, below := range f.below {
		if !t.read(below).isModule {
			found = append(found, t.files(below)...)
		}
	}
	return found
}

// mayUseStripe reports whether the module in dir is worth listing.
func (t *tree) mayUseStripe(dir string) bool {
	return requiresStripe(dir) || slices.ContainsFunc(t.files(dir), func(name string) bool {
		text, _ := os.ReadFile(name)
		return sdk.PaysWithout(text) || importsAny(text, catalog.IsStripe)
	})
}

// requiresStripe reports whether the module in dir depends, even indirectly, on one
// whose path has Stripe's name in it. Before Go 1.17, only go.sum had to say so.
func requiresStripe(dir string) bool {
	mod, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	sum, _ := os.ReadFile(filepath.Join(dir, "go.sum"))
	for line := range bytes.Lines(sum) {
		if bytes.Contains(line, []byte("/stripe-go")) && !bytes.Contains(line, []byte("/go.mod ")) {
			return true
		}
	}
	return bytes.Contains(bytes.ToLower(mod), []byte(sdk.Name))
}

func importsAny(text []byte, match func(path string) bool) bool {
	imports := outlineOf(head(text)).imports
	return slices.ContainsFunc(imports, func(spec importSpec) bool { return match(spec.path) })
}

// leftOut returns the files of the listed modules that are in no package, and that
// use Stripe or import a package that does.
func (t *tree) leftOut(graphs []*graph) []string {
	var found []string
	for _, g := range graphs {
		built := map[string]bool{}
		for _, p := range filter(g.all, func(p *pkg) bool { return p.Module != nil && p.Module.Main }) {
			for _, name := range p.names {
				built[name] = true
			}
		}
		pays := func(path string) bool {
			p := g.byPath[path]
			return catalog.IsStripe(path) || g.forks.Hold(path) || p != nil && p.importsStripe()
		}
		for _, dir := range g.modules {
			for _, name := range t.files(dir) {
				if built[name] {
					continue
				}
				if text, _ := os.ReadFile(name); sdk.PaysWithout(text) || importsAny(text, pays) {
					found = append(found, name)
				}
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// DescribeLeftOut words LeftOut as one line.
func (r *Result) DescribeLeftOut() string {
	var names []string
	for _, name := range r.LeftOut {
		names = append(names, relative(r.dir, name))
	}
	return fmt.Sprintf("build constraints leave out code that uses Stripe, in %s; "+
		"to check it, set -tags, GOOS and CGO_ENABLED as its build does", strings.Join(names, ", "))
}
