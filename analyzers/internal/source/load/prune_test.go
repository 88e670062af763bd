package load

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"testing"
)

func TestPruneKeepsOnlyWhatIsReached(t *testing.T) {
	t.Parallel()
	req := request(t, goMod+`
-- shop.go --
package shop

import (
	"shop/body"
	"shop/money"
)

// An Order is wanted.
type Order struct {
	Total money.Amount // in cents

	lines []line
}

type (
	line   struct{}
	Refund struct{ body.Reason }
)

func (o *Order) Pay() error { return body.Pay(helper) }

func helper() {}
-- other.go --
package shop

func Unwanted() {}
-- body/body.go --
package body
-- money/money.go --
package money
`)
	r, err := list(t.Context(), req)
	must(t, err)
	g := r.graphs[0]
	p := g.byPath["shop"]
	sources, err := p.read()
	must(t, err)
	files, foreign := prune(p, sources, nameSet{"Order": true})
	const want = `package shop
import  "shop/money"
type Order struct { Total money.Amount
lines []line
}
type line struct{}
func (o *Order) Pay() error
`
	if got := string(bytes.Join(files, nil)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if names := foreign[g.byPath["shop/money"]]; len(foreign) != 1 || len(names) != 1 || !names["Amount"] {
		t.Errorf("needs %v, want only money.Amount", foreign)
	}
}

// FuzzOutline checks that any text has an outline, and that if the text is Go,
// the outline is Go too and declares the same names.
func FuzzOutline(f *testing.F) {
	for _, text := range []string{
		"package p;func", "package p;var(a,b int;c=`", "package p;const x='\\", "/*",
		"package p\nimport (. \"a\"; b `c`)\ntype (A = B; C[T any] struct{ d chan<- T })\n",
		"package p\nconst (\n\ta, b = iota, 1.e3 // }\n\tc\n)\nvar d = func() { e++ }\n",
		"package p\nfunc (r *T[K]) f(a ...b.C) interface{ m() } { /* { */ return '}' }\nfunc g()\n",
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		excerpt := []byte("package p\n")
		for _, d := range outlineOf(text).decls {
			excerpt = d.appendTo(excerpt)
		}
		want, err := declaredNames(text)
		if err != nil {
			return
		}
		if got, err := declaredNames(excerpt); err != nil || !slices.Equal(got, want) {
			t.Errorf("declares %q, %v; want %q\n%s", got, err, want, excerpt)
		}
	})
}

func declaredNames(text []byte) ([]string, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	var names []string
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			names = append(names, node.Name.Name)
		case *ast.TypeSpec:
			names = append(names, node.Name.Name)
		case *ast.ValueSpec:
			for _, name := range node.Names {
				names = append(names, name.Name)
			}
		}
		return false
	})
	return names, err
}
