package ir_test

import (
	"slices"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/callgraph"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sourcetest"
)

func build(t *testing.T, text string) *ir.Program {
	t.Helper()
	p := ir.New(sourcetest.Digests(t, text), catalog.New(), true)
	callgraph.Build(p)
	return p
}

// marks returns the calls of a and b in a function with the given body.
func marks(t *testing.T, body string) (a, b ir.Instr) {
	t.Helper()
	p := build(t, `
		type order struct { ID, Note string; Lines []string }
		func a(...any) error { return nil }
		func b(...any) error { return nil }
		func Run(x, y bool, o *order, text string) {`+body+"}")
	for call := range p.Func(sourcetest.Module + ":Run").Each(digest.Call) {
		switch call.Symbol().Name() {
		case "a":
			a = call
		case "b":
			b = call
		}
	}
	return a, b
}

func TestOrder(t *testing.T) {
	type order struct{ dominates, precedes, reaches bool }
	for body, want := range map[string]order{
		"a(); b()":                                         {true, true, true},
		"b(); a()":                                         {},
		"a(); if x { b() }":                                {true, true, true},
		"if x { a() }; b()":                                {false, true, true},
		"if x { a() } else { b() }":                        {},
		"if x { a(); return }; b()":                        {},
		"for x { b(); if y { a() } }":                      {false, false, true},
		"for x { if y { a() }; b() }":                      {false, true, true},
		"for x { a() }; b()":                               {false, true, true},
		"for x { for y { b() }; a() }":                     {false, false, true},
		"if x { goto late }; a(); late: b()":               {false, true, true},
		"if x { a(); panic(text) }; if y { b() }":          {},
		"switch { case x: a(); fallthrough; case y: b() }": {false, true, true},
	} {
		a, b := marks(t, body)
		if got := (order{a.Dominates(b), a.Precedes(b), a.Reaches(b)}); got != want {
			t.Errorf("%s: got %+v, want %+v", body, got, want)
		}
	}
}

func TestLoops(t *testing.T) {
	// How many loops are around a, and how many ways lead out of the innermost.
	for body, want := range map[string][2]int{
		"a()":                                 {0, 0},
		"for { a() }":                         {1, 0},
		"for x { a() }":                       {1, 1},
		"for x { a(); break }":                {0, 0},
		"for x { if a() != nil { return } }":  {1, 2},
		"for x { for range o.Lines { a() } }": {2, 1},
		"again: if a() != nil { goto again }": {1, 1},
		"out: for x { for y { if a() == nil { continue out } } }": {2, 2},
	} {
		a, _ := marks(t, body)
		loops := a.Loops()
		got := [2]int{len(loops), 0}
		if len(loops) > 0 {
			got[1] = len(loops[len(loops)-1].Exits())
		}
		if got != want {
			t.Errorf("%s: got %d, want %d", body, got, want)
		}
	}
}

func TestGates(t *testing.T) {
	// Whether a's error is tested on the way to b, and with what outcome b then runs.
	for body, want := range map[string][]bool{
		"if a() != nil { b() }":                     {true},
		"if a() != nil { return }; b()":             {false},
		"if !(a() == nil) { b() }":                  {true},
		"if a() != nil { print() }; b()":            nil,
		"if x { if a() != nil { return } }; b()":    {false},
		"for x { if a() != nil { continue }; b() }": {false},
	} {
		a, b := marks(t, body)
		var got []bool
		for gate := range b.Gates() {
			if err, failed := gate.Failure(); err == a {
				got = append(got, failed)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("if a failed in %s: got %v, want %v", body, got, want)
		}
	}
}

func TestEmptiness(t *testing.T) {
	for test, want := range map[string]string{
		`text == ""`:        "empty",
		`"" != text`:        "filled",
		"len(text) > 0":     "filled",
		"0 < len(o.Lines)":  "filled",
		"len(o.Lines) <= 0": "empty",
		"o == nil":          "empty",
		"len(text) >= 0":    "either",
		"len(text) > 1":     "either",
		"a() == nil":        "either",
	} {
		_, b := marks(t, "if "+test+" { b() }")
		got := "either"
		for branch := range b.Func.Controls(b.Block()) {
			if _, empty, ok := branch.Emptiness(); ok {
				got = map[bool]string{true: "empty", false: "filled"}[empty]
			}
		}
		if got != want {
			t.Errorf("if %s: got %s, want %s", test, got, want)
		}
	}
}

func TestUses(t *testing.T) {
	for body, want := range map[string]bool{
		"b(a())":       true,
		"a(); b(text)": false,
		"var v struct{ err error }; v.err = a(); b(&v)": true,
		`m := map[string]error{}; m["k"] = a(); b(m)`:   true,
		"var err error; if x { err = a() }; b(err)":     true,
		"if a() != nil { b() }":                         false,
	} {
		if a, b := marks(t, body); b.Uses(a) != want {
			t.Errorf("%s: b uses a is %t", body, !want)
		}
	}
}
