package diff_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/difftest"
)

func TestFollowsLines(t *testing.T) {
	trees := difftest.Parse(t, `
-- same.go --
untouched()
-- a.go --
>// A new comment.
func f() {
<	indented()
>	if ok {
>		indented()
>	}
	kept()
<	err := renew(ctx, id)
>	log.Print("first")
>	err := collect(ctx, id)
	after()
<	if n == 0 {
<		return nil
<	}
>	// why
	pay()
}
<func moved() {
<	travels()
<}
-- b.go --
>func moved() {
>	travels()
>}
-- old/c.go --
<package old
<func long() {
<	first(a, b)
<	last()
<}
-- new/c.go --
>package new
>func long() {
>	first(a, c)
>	last()
>}
`)
	for _, test := range []struct{ file, text, same, similar, scar string }{
		{"same.go", "untouched", "same.go:1", "same.go:1", ""},
		{"a.go", "indented", "a.go:4", "a.go:4", ""},
		{"a.go", "kept", "a.go:6", "a.go:6", ""},
		{"a.go", "renew", "", "a.go:8", "a.go:8"},
		{"a.go", "n == 0", "", "", "a.go:11"},
		{"a.go", "travels", "b.go:2", "b.go:2", ""},
		{"old/c.go", "last", "new/c.go:4", "new/c.go:4", ""},
		{"old/c.go", "first", "", "new/c.go:3", "new/c.go:3"},
	} {
		at := trees.Before(test.file, test.text)
		same, similar, scar := trees.Name(trees.Same(at)), trees.Name(trees.Similar(at)), ""
		if line, ok := trees.Line(at); ok && line.Changed() {
			if line, ok := trees.Scar(line); ok {
				scar = trees.Name(line.Position())
			}
		}
		if same != test.same || similar != test.similar || scar != test.scar {
			t.Errorf("%s: same %q, similar %q, scar %q; want %q", test.text, same, similar, scar, test)
		}
	}
}

func TestLineEndingsAreNoChange(t *testing.T) {
	trees := difftest.Parse(t, "-- a.sql --\n<one\n<two\n>\ufeffone\r\n>two\r\n")
	for _, line := range trees.New[0].All() {
		if line.Changed() || line.Moved() {
			t.Errorf("%q has changed", line.Text())
		}
	}
}

// Whatever the edits, a line that is paired has the same text on both sides, and
// one that no edit touches is paired.
func TestRandomEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		var text strings.Builder
		var kept []string
		text.WriteString("-- a.go --\n")
		for i := range random.IntN(60) {
			line := []string{"}", "return err", fmt.Sprintf("call%d()", i)}[random.IntN(3)]
			mark := []string{"<", ">", "", "", "", "", "", "", ""}[random.IntN(9)]
			if mark == "" && strings.HasPrefix(line, "call") {
				kept = append(kept, line)
			}
			text.WriteString(mark + line + "\n")
		}
		trees := difftest.Parse(t, text.String())
		for _, line := range kept {
			if got, want := trees.Same(trees.Before("a.go", line)), trees.After("a.go", line); got.Line != want.Line {
				t.Fatalf("%s is at %d, not %d, in\n%s", line, want.Line, got.Line, &text)
			}
		}
		for _, file := range trees.Old {
			for _, old := range file.All() {
				if now, ok := trees.Line(trees.Same(old.Position())); ok && now.Text() != old.Text() {
					t.Fatalf("%q is paired with %q in\n%s", old.Text(), now.Text(), &text)
				}
			}
		}
	}
}
