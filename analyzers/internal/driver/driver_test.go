package driver

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// A world holds packages that exist only in memory.
type world struct {
	fset *token.FileSet
	list []*packages.Package
}

func newWorld() *world { return &world{fset: token.NewFileSet()} }

func (w *world) find(path string) *packages.Package {
	return w.list[slices.IndexFunc(w.list, func(p *packages.Package) bool { return p.ID == path })]
}

func (w *world) Import(path string) (*types.Package, error) { return w.find(path).Types, nil }

// add type-checks one file as a package of the main module.
func (w *world) add(tb testing.TB, path, source string) *packages.Package {
	tb.Helper()
	file, err := parser.ParseFile(w.fset, filepath.FromSlash("/absent/"+path+"/a.go"), source, parser.ParseComments)
	if err != nil {
		tb.Fatal(err)
	}
	p := &packages.Package{
		ID: path, PkgPath: path, Name: file.Name.Name, Fset: w.fset, Syntax: []*ast.File{file},
		TypesSizes: types.SizesFor("gc", "amd64"),
		Module:     &packages.Module{Path: "m.test", Main: true},
		Imports:    map[string]*packages.Package{},
		TypesInfo: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Implicits: map[ast.Node]types.Object{}, Instances: map[*ast.Ident]types.Instance{},
			Scopes:     map[ast.Node]*types.Scope{},
			Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
		},
	}
	if p.Types, err = (&types.Config{Importer: w}).Check(path, w.fset, p.Syntax, p.TypesInfo); err != nil {
		tb.Fatal(err)
	}
	for _, imported := range p.Types.Imports() {
		p.Imports[imported.Path()] = w.find(imported.Path())
	}
	w.list = append(w.list, p)
	return p
}

func (w *world) analyze(tb testing.TB, a *analysis.Analyzer) []*checker.Action {
	tb.Helper()
	graph, err := checker.Analyze([]*analysis.Analyzer{a}, w.list, &checker.Options{SanityCheck: true})
	if err != nil {
		tb.Fatal(err)
	}
	return graph.Roots
}

// diagnostics returns "package: file:line:column: message" for each.
func (w *world) diagnostics(t *testing.T, a *analysis.Analyzer) []string {
	var all []string
	for _, action := range w.analyze(t, a) {
		for _, d := range action.Diagnostics {
			all = append(all, filepath.ToSlash(fmt.Sprintf("%s: %s: %s", action.Package.ID, w.fset.Position(d.Pos), d.Message)))
		}
	}
	return all
}

func engineWith(c config.Config) *analysis.Analyzer {
	return New(func() (*config.Config, error) { return &c, nil })
}

// relayed returns the paths of the digests that the last package's relay leads to.
func (w *world) relayed(t *testing.T, engine *analysis.Analyzer) (paths []string) {
	run, last := engine.Run, w.list[len(w.list)-1].Types
	engine.Run = func(pass *analysis.Pass) (any, error) {
		result, err := run(pass)
		if fact := new(relay); pass.Pkg == last && pass.ImportPackageFact(last, fact) {
			for _, u := range fact.allUnits(pass) {
				paths = append(paths, u.Path+u.Fault)
			}
		}
		return result, err
	}
	w.analyze(t, engine)
	return paths
}

// likeVet hides the facts of indirect imports from an analyzer.
func likeVet(a *analysis.Analyzer) *analysis.Analyzer {
	run := a.Run
	a.Run = func(pass *analysis.Pass) (any, error) {
		all := pass.AllPackageFacts
		pass.AllPackageFacts = func() []analysis.PackageFact {
			return slices.DeleteFunc(all(), func(f analysis.PackageFact) bool {
				return !slices.Contains(pass.Pkg.Imports(), f.Package)
			})
		}
		return run(pass)
	}
	return a
}

func TestRelayHoldsOnlyTheUsersCodeAndWhatUsesStripe(t *testing.T) {
	w := newWorld()
	source := "package top\nimport _ \"m.test/constants\"\n"
	for path, module := range map[string]*packages.Module{
		"std":             {},
		"m.test/own":      {Path: "m.test", Main: true},
		"a.test/listed":   {Path: "a.test", Version: "v1.0.0"},
		"b.test/folder":   {Path: "b.test", Version: "v1.0.0", Replace: &packages.Module{Path: "../b"}},
		"c.test/fork":     {Path: "c.test", Version: "v1.0.0", Replace: &packages.Module{Path: "d.test", Version: "v1.0.0"}},
		"vendor/e.test/p": {Path: "e.test", Version: "v1.0.0"},
	} {
		w.add(t, path, "package p\nfunc F() { F() }").Module = module
		source += fmt.Sprintf("import _ %q\n", path)
	}
	const stripe = "github.com/stripe/stripe-go/v76"
	for _, p := range [][2]string{
		{stripe, "package stripe\nfunc F() { F() }"},
		{"f.test/fork", "package stripe\nvar Params, Backend, BackendImplementation, GetBackend int\n" +
			"func NewIdempotencyKey() {}"},
		{"f.test/fork/charge", "package charge\nimport _ \"f.test/fork\"\nfunc F() { F() }"},
		{"g.test/pay", "package p\nimport _ \"" + stripe + "\"\nfunc F() { F() }"},
		{"h.test/pay", "package p\nimport _ \"g.test/pay\"\nfunc F() { F() }"},
		{"i.test/pay", "package p\nimport _ \"f.test/fork/charge\"\nfunc F() { F() }"},
	} {
		name := "/absent@v1.0.0/" + p[0]
		pkg := w.add(t, p[0], "//line "+name+"/a.go:1\n"+p[1])
		pkg.Module = &packages.Module{Path: p[0], Version: "v1.0.0"}
		source += fmt.Sprintf("import _ %q\n", p[0])
	}
	w.add(t, "m.test/constants", "package p\nconst C = 1\ntype T int")
	w.add(t, "m.test/top", source)

	got := w.relayed(t, engineWith(config.Config{Modules: []string{"a.test"}}))
	want := []string{"a.test/listed", "b.test/folder", "g.test/pay", "h.test/pay", "i.test/pay", "m.test/own"}
	if !slices.Equal(got, want) {
		t.Errorf("relayed %v, want %v", got, want)
	}
}

func chain(t *testing.T, length int) *world {
	w := newWorld()
	imports := ""
	for i := range length {
		path := fmt.Sprintf("m.test/p%03d", i)
		w.add(t, path, "package p\n"+imports+"func F(s string) string { return F(s + \"x\") }")
		imports = fmt.Sprintf("import _ %q\n", path)
	}
	return w
}

func TestFactsGrowWithTheLengthOfAChain(t *testing.T) {
	settings := func() (*config.Config, error) { return new(config.Config), nil }
	for name, newEngine := range map[string]func(Shelf) *analysis.Analyzer{
		"standalone": func(Shelf) *analysis.Analyzer { return New(settings) },
		"go vet":     func(s Shelf) *analysis.Analyzer { return likeVet(NewWithShelf(settings, s)) },
	} {
		size := func(length int) int {
			w, shelf := chain(t, length), OpenShelf(t.TempDir())
			if got := w.relayed(t, newEngine(shelf)); len(got) != length {
				t.Errorf("%s: of %d packages, the last relays %v", name, length, got)
			}
			var stored bytes.Buffer
			for _, action := range w.analyze(t, newEngine(shelf)) {
				fact := new(relay)
				action.PackageFact(action.Package.Types, fact)
				if err := gob.NewEncoder(&stored).Encode(fact); err != nil {
					t.Fatal(err)
				}
			}
			files, _ := filepath.Glob(filepath.Join(string(shelf), "*"))
			for _, file := range files {
				data, _ := os.ReadFile(file)
				stored.Write(data)
			}
			return stored.Len()
		}
		if short, long := size(10), size(100); long > 12*short {
			t.Errorf("%s: 10 packages keep %d bytes, and 100 keep %d", name, short, long)
		}
	}
	if got := chain(t, 5).relayed(t, likeVet(New(settings))); len(got) != 5 {
		t.Errorf("with no shelf, the last of 5 packages relays %v", got)
	}
}

func TestADamagedShelfGivesWay(t *testing.T) {
	root := t.TempDir()
	shelf := OpenShelf(root)
	file, _ := shelf.put(&relay{Pays: true})
	if r, err := unshelve(file); err != nil || !r.Pays || OpenShelf(root) != shelf {
		t.Fatalf("got %v, %v, or another shelf", r, err)
	}
	if err := os.Truncate(file, 5); err != nil {
		t.Fatal(err)
	}
	if _, err := unshelve(file); err == nil || OpenShelf(root) == shelf {
		t.Errorf("got %v, or the same shelf", err)
	}
}

func TestADeclaredSymbolThatIsLackingIsToldOnce(t *testing.T) {
	c := config.Config{Functions: map[string][]string{"retry": {"m.test/p000:F", "m.test/p000:G", "other.test:H"}}}
	got := chain(t, 3).diagnostics(t, Notices(engineWith(c)))
	if len(got) != 1 || !strings.Contains(got[0], "m.test/p000:G is declared, but") {
		t.Errorf("got %q", got)
	}
}

func TestAFaultInADependencyIsToldOnce(t *testing.T) {
	w := newWorld()
	broken := w.add(t, "lib.test/p", "package p\nfunc F(n int) int { return n + 1 }")
	broken.Module = &packages.Module{Path: "lib.test", Version: "v1.0.0", Replace: &packages.Module{Path: "../lib"}}
	clear(broken.TypesInfo.Types) // SSA cannot be built without them
	w.add(t, "m.test/a", "package a\nimport _ \"lib.test/p\"")
	w.add(t, "m.test/b", "package b\nimport _ \"m.test/a\"")

	got := w.diagnostics(t, Notices(engineWith(config.Config{})))
	const want = "m.test/a: /absent/m.test/a/a.go:1:9: error: the analysis is incomplete: internal error in lib.test/p: "
	if len(got) != 1 || !strings.HasPrefix(got[0], want) {
		t.Errorf("got %q, want one that starts with %q", got, want)
	}
}

func TestAnImporterReportsOnlyNews(t *testing.T) {
	found := func(line int, severity finding.Severity, message string, ids ...string) finding.Finding {
		at := finding.Position{File: "/absent/x.go", Line: line, Column: 7}
		f := finding.Finding{Rule: "r", Severity: severity, Message: message, Position: at}
		for _, id := range ids {
			f.Fingerprints = append(f.Fingerprints, finding.Fingerprint{ID: id, Severity: severity})
		}
		return f
	}
	low := []finding.Finding{
		found(1, finding.Error, "a", "A"), found(2, finding.Warning, "b", "B"), found(3, finding.Error, "c", "C"),
	}
	high := []finding.Finding{
		found(1, finding.Warning, "milder", "A"),
		found(2, finding.Error, "worse", "B"),
		found(3, finding.Error, "c", "C", "reads the same"),
		found(3, finding.Error, "another way", "C", "D"),
	}

	w := newWorld()
	w.add(t, "m.test/low", "package low")
	w.add(t, "m.test/mid", "package mid\nimport _ \"m.test/low\"")
	w.add(t, "m.test/high", "package high\nimport _ \"m.test/mid\"")
	engine := engineWith(config.Config{})
	got := w.diagnostics(t, reporter("r", "doc", engine, new(ledger[world]), func(r *result) []finding.Finding {
		return map[string][]finding.Finding{"low": low, "high": high}[r.files[0].Name.Name]
	}))
	want := []string{
		"m.test/low: /absent/x.go:1:7: error: a (r)",
		"m.test/low: /absent/x.go:2:7: warning: b (r)",
		"m.test/low: /absent/x.go:3:7: error: c (r)",
		"m.test/high: /absent/x.go:2:7: error: worse (r)",
		"m.test/high: /absent/x.go:3:7: error: another way (r)",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
