package sqltext

import (
	"slices"
	"strconv"
	"strings"
)

// Null is SQL's NULL.
func Null() Expr { return Expr{Kind: Literal, Text: "null"} }

// A Row is what is known of the values in a row's columns.
type Row map[string]Expr

// RowOf returns the row that writes leave. The last write of a column counts.
func RowOf(writes ...[]Write) Row {
	row := Row{}
	for _, w := range slices.Concat(writes...) {
		row[w.Column] = w.Value
	}
	return row
}

// Fails reports whether the row is sure not to meet a condition.
func (row Row) Fails(condition []Test) bool {
	var alternatives, failed int
	for _, test := range condition {
		switch fails := test.Rejects(row[test.Column]); {
		case !test.Optional && fails:
			return true
		case test.Optional && fails:
			failed++
			fallthrough
		case test.Optional:
			alternatives++
		}
	}
	return alternatives >= 2 && failed == alternatives // a lone one stands beside something that was not read
}

// Rejects reports whether a value is sure to fail the test.
func (t Test) Rejects(value Expr) bool {
	switch {
	case value == Null():
		return t.Operator != "is null" && t.Operator != "<>" // which may be IS DISTINCT FROM
	case t.Operator == "is null":
		return value.Kind == Literal || value.Kind == Clock || value.Kind == Generated
	case value.Kind != Literal:
		return false
	}
	listed := slices.ContainsFunc(t.Values, func(v Expr) bool {
		return v.Kind == Literal && SameLiteral(v.Text, value.Text)
	})
	switch t.Operator {
	case "=", "in":
		return !listed && !slices.ContainsFunc(t.Values, func(v Expr) bool { return v.Kind != Literal })
	case "<>", "not in":
		return listed
	}
	return false
}

// Accepts reports whether a value is sure to pass the test.
func (t Test) Accepts(value Expr) bool {
	if value == Null() {
		return t.Operator == "is null"
	}
	t.Operator = opposite(t.Operator)
	return t.Rejects(value)
}

// SameLiteral reports whether two literals may be equal: in any letter case, and with 1 for true.
func SameLiteral(a, b string) bool {
	x, errA := strconv.ParseBool(a)
	y, errB := strconv.ParseBool(b)
	return strings.EqualFold(a, b) || errA == nil && errB == nil && x == y
}
