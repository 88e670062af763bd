package sqltext

import (
	"maps"
	"slices"
	"strings"
)

// An assignment is what an UPDATE sets one column to.
type assignment struct {
	value    token // if it is one literal, keyword or placeholder
	simple   bool
	relative bool // it is computed from the column, as a counter or a balance is
	toTime   bool // it is computed from the clock or an interval
}

// An update is an UPDATE's assignments, and what is learnt from its conditions.
type update struct {
	set      map[string]assignment
	opaque   bool // some assignments are not known
	from, to []string
}

// classifyUpdate describes an UPDATE that follows the common table expressions with.
func classifyUpdate(ts, with tokens) Statement {
	s := about(Update, "UPDATE", ts[1:])
	s.Returns = ts.has("returning")
	conditions := ts.clauses("where")
	s.Identity = equalities(conditions)

	lists := ts.clauses("set")
	u := update{set: map[string]assignment{}, opaque: len(lists) == 0}
	for _, list := range lists {
		for _, item := range list.split(",") {
			if text, ok := u.assign(item); ok {
				s.To = append(s.To, text)
			}
		}
	}
	for _, column := range slices.Sorted(maps.Keys(u.set)) {
		if !u.set[column].relative {
			s.Columns = append(s.Columns, column)
		}
	}
	once := false
	for _, condition := range conditions {
		once = u.excludes(condition) || once
	}
	if once {
		s.Kind, s.From, s.To = UpdateOnce, distinct(u.from), distinct(u.to)
	} else if leases(ts, with) {
		s.Kind = UpdateOnce
	}
	return s
}

// classifyDelete takes a DELETE that hands its rows to the winner for a claim.
func classifyDelete(ts, with tokens) Statement {
	s := about(Delete, "DELETE FROM", ts[1:])
	s.Returns, s.Identity = ts.has("returning"), equalities(ts.clauses("where"))
	if s.Returns || leases(ts, with) {
		s.Kind = UpdateOnce
	}
	return s
}

func leases(ts, with tokens) bool { return ts.holds("skip", "locked") || with.holds("skip", "locked") }

func distinct(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}

// assign records one item of a SET list, and returns its value if that is a literal.
func (u *update) assign(item tokens) (text string, ok bool) {
	column, value, found := item.cut("=")
	if !found || len(column) != 1 || !column[0].isName() || column[0].text == unknown {
		u.opaque = true
		return "", false
	}
	changed := column[0].text
	v, simple := single(value)
	if simple && v.isName() && v.text == changed {
		return "", false
	}
	u.set[changed] = assignment{
		value:    v,
		simple:   simple,
		relative: value.mentions(changed),
		toTime:   readsClock(value) || value.mentions("interval", "date_add", "make_interval", "date", "datetime"),
	}
	return constant(v, simple)
}

// single returns the one token of an expression, apart from a cast.
func single(ts tokens) (token, bool) {
	ts = ts.bare().until("::")
	return ts.at(0), len(ts) == 1
}

func constant(t token, simple bool) (text string, ok bool) {
	return t.text, simple && (t.kind == literal || t.is("null", "true", "false"))
}

// excludes reports whether a row that the update has changed fails the condition.
func (u *update) excludes(condition tokens) bool {
	condition = condition.bare()
	if alternatives := condition.split("or"); len(alternatives) > 1 {
		return !slices.ContainsFunc(alternatives, func(ts tokens) bool { return !u.excludes(ts) })
	}
	tests := condition.split("and")
	if len(tests) == 1 {
		return u.fails(condition)
	}
	excluded := false
	for _, test := range tests {
		excluded = u.excludes(test) || excluded
	}
	return excluded
}

// fails is excludes for a single test. Where it cannot work the answer out, a
// test of a changed column is taken to fail.
func (u *update) fails(test tokens) bool {
	for _, t := range test {
		if t.inner.startsWith("select") {
			return slices.ContainsFunc(t.inner.clauses("where"), u.excludes)
		}
	}
	column, a, ok := u.tested(test)
	if !ok {
		// With assignments out of sight, any column but a key may be among them.
		first := test.at(0)
		return u.opaque && first.isName() && !slices.Contains([]string{unknown, "id", "uuid", "deleted_at"}, first.text) &&
			!strings.HasSuffix(first.text, "_id")
	}
	operands, negated, ok := comparison(test, column)
	if !ok {
		return !a.relative || a.toTime
	}
	matches, allKnown := false, true
	var literals []string
	for _, operand := range operands {
		t, simple := single(operand)
		matches = matches || simple && a.simple && t.kind == a.value.kind && t.text == a.value.text
		text, isLiteral := constant(t, simple)
		// A value that is not the literal NULL is taken not to be null.
		_, setsLiteral := constant(a.value, a.simple)
		allKnown = allKnown && isLiteral && (setsLiteral || t.is("null"))
		if isLiteral && !negated {
			literals = append(literals, text)
		}
	}
	if negated && !matches && allKnown || !negated && matches {
		return false
	}
	u.from = append(u.from, literals...)
	if text, ok := constant(a.value, a.simple); ok {
		u.to = append(u.to, text)
	}
	return true
}

// tested returns the first changed column that a test mentions.
func (u *update) tested(test tokens) (column string, a assignment, ok bool) {
	for rest := range test.suffixes() {
		if a, ok := u.set[rest[0].text]; ok && rest[0].isName() {
			return rest[0].text, a, true
		}
	}
	return "", assignment{}, false
}

// comparison reads a test of whether column is, or is not, one of some operands.
func comparison(test tokens, column string) (operands []tokens, negated, ok bool) {
	if first := test.at(0); !first.isName() || first.text != column {
		return nil, false, false
	}
	switch rest := test[1:]; {
	case rest.startsWith("is", "distinct", "from"):
		return []tokens{rest[3:]}, true, true
	case rest.startsWith("is", "not", "distinct", "from"):
		return []tokens{rest[4:]}, false, true
	case rest.startsWith("is", "not"):
		return []tokens{rest[2:]}, true, true
	case rest.startsWith("not", "in"):
		return rest[2:].bare().split(","), true, true
	case rest.startsWith("in"):
		return rest[1:].bare().split(","), false, true
	case rest.at(0).is("=", "is", "<>", "!="):
		return []tokens{rest[1:]}, rest[0].is("<>", "!="), true
	}
	return nil, false, false
}

// equalities returns the bound values that the conditions require a column to equal.
func equalities(conditions []tokens) []int {
	var indexes []int
	for _, condition := range conditions {
		condition = condition.bare()
		if condition.has("or") {
			continue
		}
		if tests := condition.split("and"); len(tests) > 1 {
			indexes = append(indexes, equalities(tests)...)
		} else if condition.has("=") && !condition.holds("select") {
			indexes = append(indexes, condition.boundValues()...)
		}
	}
	return indexes
}
