package driver

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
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
		ID: path, PkgPath: path, Name: file.Name.Name, Fset: w.fset, Syntax: []*ast.File{file}, TypesSizes: types.SizesFor("gc", "amd64"),
		Module:  &packages.Module{Path: "m.test", Main: true},
		Imports: map[string]*packages.Package{},
		TypesInfo: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Implicits: map[ast.Node]types.Object{}, Instances: map[*ast.Ident]types.Instance{}, Scopes: map[ast.Node]*types.Scope{},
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
	_, isTest := tb.(*testing.T) // checking the encoding would swamp a benchmark
	graph, err := checker.Analyze([]*analysis.Analyzer{a}, w.list, &checker.Options{SanityCheck: isTest})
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

func TestRelayHoldsOnlyTheUsersCode(t *testing.T) {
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
	w.add(t, "m.test/constants", "package p\nconst C = 1\ntype T struct{}")
	w.add(t, "m.test/top", source)

	actions := w.analyze(t, engineWith(config.Config{Modules: []string{"a.test"}}))
	top, fact := actions[len(actions)-1], new(relay)
	top.PackageFact(top.Package.Types, fact)
	var got []string
	for _, u := range fact.Units {
		got = append(got, u.Path)
	}
	if want := []string{"a.test/listed", "b.test/folder", "m.test/own"}; !slices.Equal(got, want) {
		t.Errorf("relayed %v, want %v", got, want)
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
		f := finding.Finding{Rule: "r", Severity: severity, Message: message, Position: finding.Position{File: "/absent/x.go", Line: line, Column: 7}}
		for _, id := range ids {
			f.Fingerprints = append(f.Fingerprints, finding.Fingerprint{ID: id, Severity: severity})
		}
		return f
	}
	low := []finding.Finding{found(1, finding.Error, "a", "A"), found(2, finding.Warning, "b", "B"), found(3, finding.Error, "c", "C")}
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
	got := w.diagnostics(t, reporter("r", "doc", engineWith(config.Config{}), new(ledger[world]), func(r *result) []finding.Finding {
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

// BenchmarkFacts reports the bytes of facts that an import graph makes go vet store.
func BenchmarkFacts(b *testing.B) {
	for _, shape := range []string{"deep", "wide"} {
		for _, size := range []int{20, 200} {
			b.Run(fmt.Sprintf("%s/%d", shape, size), func(b *testing.B) {
				w := newWorld()
				for i := range size {
					var source strings.Builder
					source.WriteString("package p\n")
					for j := range i {
						if shape == "deep" && j == i-1 || shape == "wide" && i == size-1 {
							fmt.Fprintf(&source, "import _ \"m.test/p%d\"\n", j)
						}
					}
					for j := range 20 {
						fmt.Fprintf(&source, "func F%d(s string, f func(string) error) error { if s == \"\" { return nil }; return F%d(s+\"x\", f) }\n", j, j/2)
					}
					w.add(b, fmt.Sprintf("m.test/p%d", i), source.String())
				}
				var stored bytes.Buffer
				for b.Loop() {
					stored.Reset()
					for _, action := range w.analyze(b, engineWith(config.Config{})) {
						if fact := new(relay); action.PackageFact(action.Package.Types, fact) {
							if err := gob.NewEncoder(&stored).Encode(fact); err != nil {
								b.Fatal(err)
							}
						}
					}
				}
				b.ReportMetric(float64(stored.Len()), "fact-bytes")
			})
		}
	}
}
