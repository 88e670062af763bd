package ir_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
)

// path reads steps such as "Params [key] *", where the last is any element.
func path(p *ir.Program, text string) (path *ir.Path) {
	for _, step := range slices.Backward(strings.Fields(text)) {
		s := ir.Selector{Name: step}
		if step == "*" {
			s = ir.Selector{Kind: ir.ByAny}
		} else if step[0] == '[' {
			s.Kind = ir.ByKey
		}
		path = p.Path(s, path)
	}
	return path
}

func TestPathsAreInterned(t *testing.T) {
	p := ir.New(nil, catalog.New(), true)
	whole := path(p, "A B C")
	if p.Join(path(p, "A"), path(p, "B C")) != whole || p.Join(nil, whole) != whole ||
		p.Fields(nil, "A", "B", "C") != whole {
		t.Error("equal paths are different pointers")
	}
	if !whole.HasSuffix(path(p, "B C")) || whole.HasSuffix(path(p, "A B")) {
		t.Error("A B C must end in B C, and not in A B")
	}
}

func TestOverlaps(t *testing.T) {
	p := ir.New(nil, catalog.New(), true)
	for _, test := range []struct {
		written, read string
		overlaps      bool
		want          ir.Overlap
	}{
		{"A", "A", true, ir.Overlap{Covers: true, Certain: true}},
		{"A", "A B", true, ir.Overlap{Covers: true, Certain: true, Rest: path(p, "B")}},
		{"A B", "A", true, ir.Overlap{Certain: true}},
		{"A B", "A C", false, ir.Overlap{}},
		{"[a]", "[b]", false, ir.Overlap{}},
		{"*", "[b] C", true, ir.Overlap{Covers: true, Rest: path(p, "C")}},
		{"*", "*", true, ir.Overlap{Covers: true}},
		{"*", "A", false, ir.Overlap{}},
	} {
		if got, ok := ir.Overlaps(path(p, test.written), path(p, test.read)); ok != test.overlaps || got != test.want {
			t.Errorf("writing %s and reading %s: got %+v, %t", test.written, test.read, got, ok)
		}
	}
}

func TestEqual(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"o.ID", "o.ID"}:               true,
		{"o.ID", "o.Note"}:             false,
		{`o.ID + "x"`, `o.ID + "x"`}:   true,
		{`o.ID + "x"`, `o.ID + "y"`}:   false,
		{"o.Lines[0]", "o.Lines[1]"}:   false,
		{"rand.Text()", "rand.Text()"}: false,
	} {
		a, b := marks(t, "a("+pair[0]+"); b("+pair[1]+")")
		if a.Arguments()[0].Unboxed().Equal(b.Arguments()[0].Unboxed()) != want {
			t.Errorf("%s equals %s is %t", pair[0], pair[1], !want)
		}
	}
}
