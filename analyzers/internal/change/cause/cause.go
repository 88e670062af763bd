// Package cause finds the changed line that made a flow differ from the base's,
// so that an annotation lands inside the diff.
//
// The analysis tells which lines a key or a defence rests on, and the diff which
// lines changed. Where the two meet is the cause. Failing that, the search widens
// to the functions around those lines. It can name a wrong line, but it never
// decides whether there is a finding.
package cause

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/diff"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A Finder searches one diff, and remembers what it has read.
type Finder struct {
	diff     *diff.Diff
	outlines map[*diff.File]*outline
	nearby   map[finding.Position]finding.Position
	inSQL    map[subject]sqlEdits
}

// NewFinder returns a Finder for d.
func NewFinder(d *diff.Diff) *Finder {
	return &Finder{
		diff:     d,
		outlines: map[*diff.File]*outline{},
		nearby:   map[finding.Position]finding.Position{},
		inSQL:    map[subject]sqlEdits{},
	}
}

// Key returns the line that has changed a flow's key.
func (f *Finder) Key(old, current *payment.Flow) finding.Position {
	return f.search(current, nil, keyLines(old, current), routeLines(old, current))
}

// Defences returns the line by which a flow has lost some defences. The key
// comes first if it has suffered too, since a claim is often taken on its value.
func (f *Finder) Defences(old, current *payment.Flow, lost []payment.Defence, keyFirst bool) finding.Position {
	var guards []payment.Guard
	for _, d := range lost {
		guards = append(guards, d.Guard)
	}
	direct := guardLines(guards...)
	for _, miss := range current.Misses {
		direct = append(direct, guardLines(miss.Guard)...)
	}
	var others []finding.Position
	for _, d := range slices.Concat(current.Defences, old.Defences) {
		others = append(others, guardLines(d.Guard)...)
	}
	for _, doubt := range current.Doubts {
		others = append(others, doubt.Position)
	}
	key, route := keyLines(old, current), routeLines(old, current)
	if keyFirst {
		return f.search(current, guards, key, direct, route, others)
	}
	return f.search(current, guards, direct, route, others, key)
}

// Route returns the line by which a flow of the base has ended. If no line on it
// has changed, it returns the zero Position.
func (f *Finder) Route(old *payment.Flow) finding.Position {
	return f.search(nil, nil, routeLines(old))
}

// search tries lists of lines of either tree, the likeliest first, and the SQL
// of some guards.
func (f *Finder) search(current *payment.Flow, guards []payment.Guard, lists ...[]finding.Position) finding.Position {
	all := slices.Concat(lists...)
	inSQL := func(pick func(sqlEdits) finding.Position) func() finding.Position {
		return func() finding.Position {
			return first(guards, func(g payment.Guard) finding.Position { return pick(f.sql(g)) })
		}
	}
	found := first([]func() finding.Position{
		inSQL(func(e sqlEdits) finding.Position { return e.dropsIndex }),
		func() finding.Position { return first(lists[0], f.edited) },
		inSQL(func(e sqlEdits) finding.Position { return e.query }),
		func() finding.Position { return first(lists[0], f.near) },
		inSQL(func(e sqlEdits) finding.Position { return e.altersTable }),
		func() finding.Position { return first(all, f.edited) },
		func() finding.Position { return first(all, f.near) },
		inSQL(func(e sqlEdits) finding.Position { return e.usesTable }),
		func() finding.Position { return first(all, f.inFile) },
	}, func(try func() finding.Position) finding.Position { return try() })
	if found.File == "" && current != nil {
		return Entry(current)
	}
	return found
}

// Entry returns the first call of a flow, which stands in for a cause that is not found.
func Entry(flow *payment.Flow) finding.Position {
	if len(flow.Route) == 0 {
		return flow.Call.Position
	}
	return flow.Route[0].Position
}

// first returns the first position that find gives for an item of a list.
func first[T any](list []T, find func(T) finding.Position) finding.Position {
	for _, item := range list {
		if p := find(item); p.File != "" {
			return p
		}
	}
	return finding.Position{}
}

func keyLines(old, current *payment.Flow) []finding.Position {
	var lines []finding.Position
	for _, part := range current.Key.Ingredients {
		lines = append(lines, part.At, part.Position)
	}
	if missing := current.Key.Missing; missing != nil {
		lines = append(lines, missing.Cause.Position)
	}
	if doubt := current.Key.Doubt; doubt != nil {
		lines = append(lines, doubt.Position)
	}
	return slices.Concat(lines, current.Key.Places, old.Key.Places)
}

func guardLines(guards ...payment.Guard) []finding.Position {
	var lines []finding.Position
	for _, g := range guards {
		lines = append(append(lines, g.Position, g.Index), g.Via...)
	}
	return lines
}

// routeLines returns the lines of the flows' scopes and calls, the last flow's first.
func routeLines(flows ...*payment.Flow) []finding.Position {
	var lines []finding.Position
	for _, flow := range slices.Backward(flows) {
		for _, scope := range flow.Scopes {
			lines = append(lines, scope.Position)
		}
		for _, step := range flow.Route {
			lines = append(lines, step.Position)
		}
		lines = append(append(lines, flow.Forks...), flow.Trigger.Position)
	}
	return lines
}
