package sqltext

import (
	"iter"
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

// An update is an UPDATE's assignments.
type update struct {
	set    map[string]assignment
	opaque bool // some assignments are not known
}

// classifyUpdate describes an UPDATE and tells whether it falsifies its own condition.
func classifyUpdate(ts tokens, with views) Statement {
	s := about(Update, "UPDATE", ts[1:])
	conditions, lists := ts.clauses("where"), ts.clauses("set")
	in := with.scope(append(ts.clauses("from"), ts[1:].until("set", "where", "returning"))...)
	s.Returns, s.Results = ts.has("returning"), in.results(ts.clauses("returning")...)
	s.Identity, s.Tests, s.Writes = equalities(conditions), in.tests(conditions), writes(lists)

	u := update{set: map[string]assignment{}, opaque: len(lists) == 0}
	for _, list := range lists {
		for _, item := range list.split(",") {
			u.assign(item)
		}
	}
	for _, column := range slices.Sorted(maps.Keys(u.set)) {
		if !u.set[column].relative {
			s.Columns = append(s.Columns, column)
		}
	}
	if slices.ContainsFunc(conditions, u.excludes) || leases(ts, with) {
		s.Kind = UpdateOnce
	}
	return s
}

// classifyDelete takes a DELETE that hands its rows to the winner for a claim.
func classifyDelete(ts tokens, with views) Statement {
	s := about(Delete, "DELETE FROM", ts[1:])
	s.Returns, s.Identity = ts.has("returning"), equalities(ts.clauses("where"))
	tables, using, _ := ts[1:].until("where", "returning", "order", "limit").cut("using")
	if _, after, ok := tables.cut("from"); ok {
		tables = after
	}
	in := with.scope(tables, using)
	s.Results, s.Tests = in.results(ts.clauses("returning")...), in.tests(ts.clauses("where"))
	if s.Returns || leases(ts, with) {
		s.Kind = UpdateOnce
	}
	return s
}

// leases reports whether a statement changes rows that it picks with SKIP LOCKED.
func leases(ts tokens, with views) bool {
	for rest := range ts.suffixes() {
		if rest.startsWith("skip", "locked") || rest[0].isName() && with[rest[0].text].skipsLocked {
			return true
		}
	}
	return false
}

// writes reads SET lists. An assignment to a column that is not known has Gap for its column.
func writes(lists []tokens) []Write {
	var all []Write
	for _, list := range lists {
		for _, item := range list.split(",") {
			for column, value := range assigned(item) {
				all = append(all, Write{column, expression(value)})
			}
		}
	}
	return all
}

// assigned yields the columns and values of "a = 1" or "(a, b) = (1, 2)".
func assigned(item tokens) iter.Seq2[string, tokens] {
	return func(yield func(string, tokens) bool) {
		target, value, _ := item.cut("=")
		columns, values := []tokens{target}, []tokens{value}
		if target.at(0).kind == group {
			columns, values = target.bare().split(","), value.at(len(value)-1).inner.split(",")
		}
		for i, column := range columns {
			name, value := Gap, tokens(nil)
			if column.at(0).isKnownName() {
				name = column[0].text
			}
			if len(values) == len(columns) {
				value = values[i]
			}
			if len(column) > 0 && !yield(name, value) {
				return
			}
		}
	}
}

// assign records one item of a SET list.
func (u *update) assign(item tokens) {
	column, value, found := item.cut("=")
	if !found || len(column) != 1 || !column[0].isName() || column[0].text == Gap {
		u.opaque = true
		return
	}
	changed := column[0].text
	v, simple := single(value)
	if simple && v.isName() && v.text == changed {
		return
	}
	u.set[changed] = assignment{
		value:    v,
		simple:   simple,
		relative: value.mentions(changed),
		toTime:   readsClock(value) || value.mentions("interval", "date_add", "make_interval", "date", "datetime"),
	}
}

// single returns the one token of an expression, apart from a cast.
func single(ts tokens) (token, bool) {
	ts = ts.bare().until("::")
	return ts.at(0), len(ts) == 1
}

func isConstant(t token, simple bool) bool {
	return simple && (t.kind == literal || t.is("null", "true", "false"))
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
	return slices.ContainsFunc(tests, u.excludes)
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
		return u.opaque && first.isName() && !slices.Contains([]string{Gap, "id", "uuid", "deleted_at"}, first.text) &&
			!strings.HasSuffix(first.text, "_id")
	}
	operands, negated, ok := comparison(test, column)
	if !ok {
		return !a.relative || a.toTime
	}
	matches, allKnown := false, true
	for _, operand := range operands {
		t, simple := single(operand)
		same := t.kind == a.value.kind && t.text == a.value.text && t.index == a.value.index
		matches = matches || simple && a.simple && same
		// A value that is not the literal NULL is taken not to be null.
		setsLiteral := isConstant(a.value, a.simple)
		allKnown = allKnown && isConstant(t, simple) && (setsLiteral || t.is("null"))
	}
	if negated {
		return matches || !allKnown
	}
	return !matches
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
