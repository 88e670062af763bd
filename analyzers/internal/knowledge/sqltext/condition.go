package sqltext

import "slices"

// tests returns the tests of WHERE clauses, and those that pick the rows of the scope's sources.
func (in scope) tests(conditions []tokens) []Test {
	var all []Test
	for _, condition := range slices.Concat(conditions, in.joins) {
		all = append(all, in.condition(condition, false)...)
	}
	var inherited []Test
	for _, s := range in.sources {
		if !s.outer && len(inherited) < maxInherited {
			inherited = append(inherited, s.tests[:min(len(s.tests), maxInherited)]...)
		}
	}
	return append(all, inherited...)
}

// condition returns the tests of a condition, or of its negation.
func (in scope) condition(ts tokens, negated bool) []Test {
	ts = ts.bare()
	parts, either := ts.split("or"), !negated
	if len(parts) == 1 {
		parts, either = conjuncts(ts), negated
	}
	if len(parts) == 1 {
		for ts.startsWith("not") {
			ts, negated = ts[1:], !negated
		}
		if len(ts) == 1 && ts[0].kind == group && !ts[0].isQuery() {
			return in.condition(ts, negated)
		}
		return in.test(ts, negated)
	}
	if ts.has("case") {
		return nil
	}
	var all []Test
	for _, part := range parts {
		all = append(all, in.condition(part, negated)...)
	}
	for i := range all {
		all[i].Optional = all[i].Optional || either
	}
	return all
}

// conjuncts splits a condition at each AND that is not part of a BETWEEN.
func conjuncts(ts tokens) []tokens {
	var parts []tokens
	start, between := 0, false
	for i, t := range ts {
		switch {
		case t.is("between"):
			between = true
		case t.is("and") && between:
			between = false
		case t.is("and"):
			parts, start = append(parts, ts[start:i]), i+1
		}
	}
	return append(parts, ts[start:])
}

func isTest(ts tokens) bool { return len(leftOperand(ts)) < len(ts) }

func leftOperand(ts tokens) tokens {
	return ts.until("=", "==", "<=>", "<>", "!=", "<", "<=", ">", ">=", "is", "isnull", "notnull", "not", "in",
		"between")
}

// test reads a condition that has no AND or OR.
func (in scope) test(ts tokens, negated bool) []Test {
	left := leftOperand(ts)
	rest := ts[len(left):]
	if rest.startsWith("not") {
		rest, negated = rest[1:], !negated
	}
	if rest.startsWith("is", "not") {
		rest, negated = append(tokens{rest[0]}, rest[2:]...), !negated
	}
	operator, right := rest.at(0).text, rest.from(1)
	if query := ts.at(len(ts) - 1); query.isQuery() {
		picksRows := ts.startsWith("exists") || operator == "in" || operator == "="
		if picksRows && !negated {
			return classify(query.inner, in.with).Tests
		}
		return nil
	}
	switch {
	case len(left) == len(ts): // a flag
		operator, right = "=", tokens{{kind: word, text: "true"}}
	case operator == "between":
		low, high, _ := right.cut("and")
		both := append(in.compare(left, ">=", low, negated), in.compare(left, "<=", high, negated)...)
		for i := range both {
			both[i].Optional = negated
		}
		return both
	case operator == "isnull", operator == "is" && right.startsWith("null"):
		operator = "is null"
	case operator == "notnull":
		operator = "is not null"
	case right.startsWith("distinct", "from"):
		operator, right = "<>", right[2:]
	case operator == "=" && right.at(0).is("any", "some"):
		operator, right = "in", right[1:]
	case rest.at(0).is("<>", "!=") && right.startsWith("all"):
		operator, right = "not in", right[1:]
	case rest.at(0).is("is", "==", "<=>"):
		operator = "="
	case operator == "!=":
		operator = "<>"
	}
	return in.compare(left, operator, right, negated)
}

// compare makes a test of two operands. It solves for the column, so that
// "now() - made < interval '1 day'" comes out as "made > now() - interval '1 day'".
func (in scope) compare(left tokens, operator string, right tokens, negated bool) []Test {
	if opposite(operator) == "" { // LIKE and the like
		return nil
	}
	sides := terms(left)
	var values []Expr
	switch operator {
	case "is null", "is not null":
	case "in", "not in":
		list := core(right)
		if list.startsWith("array") {
			list = list.at(1).inner
		}
		for _, item := range list.split(",") {
			values = append(values, expression(item))
		}
	default:
		sides = append(sides, signed(terms(right), true)...)
	}
	at := slices.IndexFunc(sides, func(t term) bool { return t.Kind == Column && !t.span })
	if at < 0 {
		return nil
	}
	column := sides[at]
	if others := slices.Delete(sides, at, at+1); len(others) > 0 {
		values = []Expr{total(signed(others, !column.negative)).Expr}
	}
	if column.negative {
		operator = mirrored(operator)
	}
	if negated {
		operator = opposite(operator)
	}
	if operator == "<>" && len(values) == 1 && values[0].Kind == Literal {
		if other, ok := map[string]string{"true": "false", "false": "true"}[values[0].Text]; ok {
			operator, values[0].Text = "=", other
		}
	}
	return []Test{{Column: column.Text, Table: in.resolve(column).Table, Operator: operator, Values: values}}
}

func opposite(operator string) string {
	pairs := []string{"=", "<>", "<", ">=", ">", "<=", "in", "not in", "is null", "is not null"}
	if i := slices.Index(pairs, operator); i >= 0 {
		return pairs[i^1]
	}
	return ""
}

func mirrored(operator string) string {
	pairs := []string{"<", ">", "<=", ">="}
	if i := slices.Index(pairs, operator); i >= 0 {
		return pairs[i^1]
	}
	return operator
}
