package sqltext

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// A term is one of the things that an expression adds up.
type term struct {
	Expr
	qualifier string // of a Column
	negative  bool
	span      bool          // it is a length of time, which Offset, Vague and Unit describe
	grain     time.Duration // what adding 1 to a clock adds: a second to a Unix time, a day to a date
}

// Value describes an expression that stands alone, such as a default in a struct tag.
func Value(text string) Expr { return expression(lex(text)) }

// expression describes the value of ts.
func expression(ts tokens) Expr { return total(terms(ts)).Expr }

// core returns an expression without the parentheses, casts and functions that leave its value much as it is.
func core(ts tokens) tokens {
	for {
		ts = ts.bare()
		first, args := ts.at(0), ts.at(1).inner
		isCall := len(ts) == 2 && first.isName() && ts[1].kind == group
		switch operand := ts.until("::", "collate"); {
		case len(operand) < len(ts) && !hasOperator(ts) && !ts.has("::", "date") && !ts.has("::", "interval"):
			ts = operand
		case ts.has("at", "time", "zone") && !hasOperator(ts):
			ts, _, _ = ts.cut("at", "time", "zone")
		case isCall && first.is("cast") && !args.has("as", "date") && !args.has("as", "interval"):
			ts = args.until("as")
		case isCall && first.is("timezone"):
			_, ts, _ = args.cut(",")
		case isCall && first.is("coalesce", "ifnull", "nullif", "lower", "upper", "trim", "btrim", "convert",
			"convert_tz",
			"hex", "unhex", "md5", "hashtext", "uuid_to_bin", "bin_to_uuid", "to_timestamp", "from_unixtime", "unnest",
			"last_insert_id", "floor", "round"):
			ts = args.until(",")
		case len(ts) == 2 && ts[1].quoted && first.is("e", "n", "timestamp", "timestamptz", "date", "uuid", "_utf8mb4"):
			ts = ts[1:]
		default:
			return ts
		}
	}
}

func hasOperator(ts tokens) bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.kind == symbol && t.text != "::" })
}

// terms returns what an expression adds up, with nested sums flattened.
func terms(ts tokens) []term {
	ts = core(ts)
	if ts.has("case") || !ts.has("+") && !ts.has("-") {
		return operand(ts)
	}
	var all []term
	for negative := false; ; {
		part := ts.until("+", "-")
		if len(part) > 0 {
			all = append(all, signed(terms(part), negative)...)
		}
		if len(part) == len(ts) {
			return all
		}
		negative, ts = ts[len(part)].is("-"), ts[len(part)+1:]
	}
}

func signed(all []term, negative bool) []term {
	for i := range all {
		all[i].negative = all[i].negative != negative
	}
	return all
}

// operand returns the terms of an expression that has no plus or minus at its own level.
func operand(ts tokens) []term {
	if t, ok := span(ts); ok {
		return []term{t}
	}
	if all, ok := clockTerms(ts); ok {
		return all
	}
	var t term
	switch first := ts.at(0); {
	case len(ts) == 1 && strings.Contains(first.text, Gap):
	case len(ts) == 1 && (first.kind == literal || first.is("null", "true", "false")):
		t.Expr = Expr{Kind: Literal, Text: first.text}
	case len(ts) == 1 && first.kind == bound:
		t.Expr = placeholder(first)
	case len(ts) == 1 && first.isName() && !first.isKeyword():
		t.Expr, t.qualifier = Expr{Kind: Column, Text: first.text}, first.qualifier
	case len(ts) == 2 && first.qualifier == "sqlc":
		t.Expr = Expr{Kind: Bound, Text: strings.ToLower(ts[1].inner.at(0).text), Index: -1}
	case random(ts):
		t.Kind = Generated
	case ts.holds("case") || ts.holds("select") || first.is("if", "iif") || isTest(ts):
	case readsClock(ts) && cutsClock(ts):
		t.Kind = Date
	case readsClock(ts):
		t.Kind = Clock
	}
	return []term{t}
}

func placeholder(t token) Expr {
	if t.index < 0 {
		return Expr{Kind: Bound, Text: t.text[1:], Index: -1}
	}
	return Expr{Kind: Bound, Index: t.index}
}

// total adds terms up. The sum is known if it is one clock, column or placeholder with something added.
func total(all []term) term {
	if len(all) == 1 && !all[0].negative && !all[0].span {
		return all[0]
	}
	at := -1
	for _, kind := range []ExprKind{Generated, Clock, Date, Column, Bound} {
		if at < 0 {
			at = slices.IndexFunc(all, func(t term) bool { return t.Kind == kind && !t.negative && !t.span })
		}
	}
	if at < 0 {
		return term{}
	}
	sum := all[at]
	if sum.Kind == Generated {
		return sum
	}
	for i, t := range all {
		if i == at {
			continue
		}
		if sum.Kind == Bound && (!t.span || t.Vague) {
			return term{}
		}
		sum.add(t)
	}
	if sum.Kind == Column {
		sum.Kind = Step
	}
	return sum
}

func (sum *term) add(t term) {
	sign := time.Duration(1)
	if t.negative {
		sign = -1
	}
	if length, ok := duration(t.Text); ok && t.Kind == Literal && sum.Kind == Clock && sum.grain == 0 {
		t = term{Expr: Expr{Offset: length}, span: true} // PostgreSQL reads now() - '1 hour' as an interval
	}
	if !t.span {
		unit := sum.grain
		if t.Kind == Bound && unit == 0 && sum.Kind == Clock {
			unit = time.Nanosecond // now() - $1 takes an interval
		}
		t = scaled(t.Expr, unit)
	}
	sum.Offset += sign * t.Offset //nolint:durationcheck // sign is 1 or -1
	switch {
	case !t.Vague:
	case sum.Vague:
		sum.Index, sum.Unit = -1, 0
	default:
		sum.Vague, sum.Index, sum.Unit = true, t.Index, sign*t.Unit //nolint:durationcheck // sign is 1 or -1
		if sum.Kind != Column {
			sum.Text = t.Text
		}
	}
}

// scaled returns the length of time that is count units.
func scaled(count Expr, unit time.Duration) term {
	if n, err := strconv.ParseFloat(count.Text, 64); err == nil && count.Kind == Literal {
		return term{Expr: Expr{Offset: times(n, unit)}, span: true}
	}
	if count.Kind == Bound {
		return term{Expr: Expr{Vague: true, Index: count.Index, Text: count.Text, Unit: unit}, span: true}
	}
	return term{Expr: Expr{Vague: true, Index: -1}, span: true}
}

// generated reports whether an expression has a new value each time it is run.
// A clock that may be cut to a period is taken to have been.
func generated(ts tokens) bool { return random(ts) || readsClock(ts) && !cutsClock(ts) }

func random(ts tokens) bool {
	for rest := range ts.suffixes() {
		if !rest[0].isName() || rest.at(1).kind != group {
			continue
		}
		function := rest[0].text
		// Version 3 and 5 UUIDs are hashes. Teams name their own generators after what they make.
		makesID := len(rest[1].inner) == 0 && (strings.Contains(function, "uuid") || strings.Contains(function, "ulid"))
		if makesID && function != "uuid_nil" && !strings.HasPrefix(function, "uuid_ns_") || slices.Contains([]string{
			"random", "rand", "randomblob", "random_bytes", "gen_random_bytes", "nextval", "pg_backend_pid",
			"connection_id", "txid_current", "nanoid", "ksuid", "xid", "unique_rowid",
		}, function) {
			return true
		}
	}
	return false
}
