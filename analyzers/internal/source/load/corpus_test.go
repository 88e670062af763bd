package load

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/extract"
)

// TestCorpus digests other people's code. With CHARGEONCE_CORPUS=all, that is the
// whole standard library and golang.org/x/tools, whose dependencies it downloads.
func TestCorpus(t *testing.T) {
	t.Parallel()
	if os.Getenv("CHARGEONCE_CORPUS") != "all" {
		compareWithFullLoad(t, ".", "go/printer", "text/template", "iter", "golang.org/x/tools/go/ast/inspector")
		return
	}
	tools, err := exec.Command("go", "list", "-m", "-f={{.Dir}}", "golang.org/x/tools").Output()
	must(t, err)
	t.Run("std", func(t *testing.T) { compareWithFullLoad(t, ".", "std") })
	t.Run("tools", func(t *testing.T) { compareWithFullLoad(t, strings.TrimSpace(string(tools)), "./...") })
}

func TestLongTablesAreCut(t *testing.T) {
	t.Parallel()
	instrs := func(numbers int) int {
		list := strings.Repeat("7, ", numbers)
		req := request(t, goMod+"-- a.go --\npackage shop\nvar A, B = []byte{"+list+"}, [...]int{"+list+"}\n")
		compareWithFullLoad(t, req.Dir, ".")
		return len(mustLoad(t, req).Packages[0].Funcs[0].Instrs)
	}
	if short, long, longer := instrs(100), instrs(300), instrs(3000); short >= long || long != longer {
		t.Errorf("tables of 100, 300 and 3,000 numbers take %d, %d and %d instructions", short, long, longer)
	}
}

// Each declaration here is one that a careless outline would cut wrongly.
func TestAwkwardDeclarations(t *testing.T) {
	t.Parallel()
	dir := write(t, t.TempDir(), goMod+`
-- main.go --
package main

import (
	. "shop/dotted"
	"shop/v2"
	u "shop/unit"
)

type local struct{ odd.Split }

func main() {
	var s odd.Sealed = local{}
	println(s, odd.
		Third, odd.B, odd.Wide, odd.Braces, odd.Made.Unit, odd.Lazy(), odd.Ratio, odd.Quote, odd.Größe, Dot, u.Zero)
	odd.Empty()
	odd.Any()
	odd.Maker()()
	odd.Sum(odd.List[int]{}.First(), 2)
	odd.Spread()
	odd.Real{}.ByAlias()
	odd.Real{}.InParens()
	_ = odd.Sized{}[1]
	var _ odd.Stream
}
-- v2/odd.go --
package odd; import ("shop/unit"; . "shop/dotted"; alias `+"`shop/inner`"+`)

const (
	First = iota // }
	_
	Third /* a
	b */ Fourth
)
const Braces = `+"`}\nfunc Empty() {`"+` + "\"{" + Dot
const Ratio = 1.
const Quote = '\''
var A, B = 1,
	"b"
var
Wide = 1 <<
	// a comment
	4
var (Made = made(); Größe = len([...]int{1, 2}))
var Lazy = func() int {
	n := 0
	n++
	return n
}
func made() (r struct{ Unit unit.Unit }) { return }
func Empty() struct{} { _ = '}'; return struct{}{} }
func Any() interface /* { */ { M() } { return nil }
func Maker() func() map[string]struct{} { return nil }
func Sum[T interface{ ~int }](a, b T) T { return a + b }
func Spread(...alias.Inner) {}
type List[T any] []T
func (l List[T]) First() T { return l[0] }
type Real struct{}
type other = Real
func (other) ByAlias() {}
func (r (Real)) InParens() {}
type Sized [size]int
const size = 2
type Stream chan
	int
type Split struct
{ a int }
type Sealed interface{ sealed() }
func (Split) sealed() {}
-- unit/unit.go --
package unit

type Unit int8

const Zero = 0
-- dotted/dotted.go --
package dotted

const Dot = "."
-- inner/inner.go --
package inner

type Inner struct{}
`)
	compareWithFullLoad(t, dir, "./...")
}

// compareWithFullLoad checks that the matching packages are digested with no
// panic, and just as they are when go/packages loads all of every import.
func compareWithFullLoad(t *testing.T, dir string, patterns ...string) {
	const noCgo = "CGO_ENABLED=0"
	loaded, err := packages.Load(&packages.Config{
		Mode: packages.LoadAllSyntax | packages.NeedModule,
		Dir:  dir,
		Env:  append(os.Environ(), noCgo),
	}, patterns...)
	must(t, err)
	loaded = slices.DeleteFunc(loaded, func(p *packages.Package) bool { return len(p.Syntax) == 0 })
	if packages.PrintErrors(loaded) > 0 || len(loaded) == 0 {
		t.Fatal("go/packages does not load the code")
	}

	req := Request{Dir: dir, Patterns: patterns, Env: []string{noCgo}, Always: true, Extract: extractWithStack}
	r, err := list(t.Context(), req)
	if r == nil { // it is no fault here that the patterns match only dependencies
		t.Fatal(err)
	}
	for _, p := range r.graphs[0].all {
		p.own = slices.ContainsFunc(loaded, func(l *packages.Package) bool { return l.PkgPath == p.ImportPath })
	}
	must(t, r.load(t.Context(), req))
	for _, trouble := range troublesOf(r) {
		t.Error(trouble)
	}
	if len(r.Packages) != len(loaded) {
		t.Errorf("digested %d packages of %d", len(r.Packages), len(loaded))
	}
	for _, got := range r.Packages {
		l := loaded[slices.IndexFunc(loaded, func(l *packages.Package) bool { return l.PkgPath == got.Path })]
		own := token.NewFileSet()
		for _, file := range l.Syntax {
			own.AddExistingFiles(l.Fset.File(file.FileStart))
		}
		data, err := extract.Package(own, l.Types, l.TypesInfo, l.Syntax).MarshalBinary()
		must(t, err)
		want := new(digest.Package)
		must(t, want.UnmarshalBinary(data))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s has another digest when its imports are loaded in full%s",
				got.Path, firstDifference(got.Strings, want.Strings))
		}
	}
	t.Logf("compared %d packages", len(r.Packages))
}

func extractWithStack(fset *token.FileSet, pkg *types.Package, info *types.Info, files []*ast.File) *digest.Package {
	defer func() {
		if r := recover(); r != nil {
			panic(fmt.Sprintf("%v\n%s", r, debug.Stack()))
		}
	}()
	return extract.Package(fset, pkg, info, files)
}

func firstDifference(got, want []string) string {
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return fmt.Sprintf(": %q, not %q", want[i], got[i])
		}
	}
	return ""
}
