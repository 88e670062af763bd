package sqltext

import "slices"

// A Placeholder identifies a bound value: by its clause and its position there,
// or, if Position is negative, by its name.
type Placeholder struct {
	Clause, Position int
	Name             string
}

// clauseStride parts the indexes of one clause's bound values from the next one's.
const clauseStride = 1 << 16

// PlaceholderAt returns the bound value that has an index, as in [Statement.Identity].
func PlaceholderAt(index int) Placeholder {
	return Placeholder{Clause: index / clauseStride, Position: index % clauseStride}
}

// Placeholder returns the bound value that x is, or that says what x adds to the clock.
func (x Expr) Placeholder() (p Placeholder, ok bool) {
	switch {
	case x.Kind != Bound && !x.Vague:
		return p, false
	case x.Index >= 0:
		return PlaceholderAt(x.Index), true
	}
	return Placeholder{Position: -1, Name: x.Text}, x.Text != "" && x.Kind != Step
}

// Build is [Classify] for the clauses that a builder's calls add up. Each clause
// counts its own placeholders. known gives the SQL that some of them stand for.
func Build(clauses []string, known map[Placeholder]string) Statement {
	var flat tokens
	for i, clause := range clauses {
		for _, t := range number(flatten(clause).flat) {
			flat = append(flat, t.placed(i, known)...)
		}
	}
	var best Statement
	for _, ts := range nest(flat).split(";") {
		best = stronger(best, classify(ts, nil))
	}
	slices.Sort(best.Identity)
	best.Identity = slices.Compact(best.Identity)
	for _, clause := range clauses {
		if match := queryName.FindStringSubmatch(clause); match != nil && best.Query == "" {
			best.Query = match[1]
		}
	}
	return best
}

// placed returns what a token of a clause is in the whole statement.
func (t token) placed(clause int, known map[Placeholder]string) tokens {
	if t.kind != bound {
		return tokens{t}
	}
	if t.index >= 0 {
		t.index += clause * clauseStride
	}
	p, _ := placeholder(t).Placeholder()
	text, ok := known[p]
	if !ok {
		return tokens{t}
	}
	value := flatten(text).flat
	for i, inner := range value {
		if inner.kind == bound || inner.is("?") {
			value[i] = token{kind: word, text: Gap}
		}
	}
	return value
}
