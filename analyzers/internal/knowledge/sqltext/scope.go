package sqltext

import (
	"cmp"
	"slices"
)

// maxInherited bounds the results and tests that a statement takes over from
// its subqueries, which could otherwise double with each one.
const maxInherited = 256

// maxSources bounds the tables of one statement among which names are looked up.
const maxSources = 64

// views are the common table expressions that a statement can read, by name.
type views map[string]source

// A source is a table, subquery or common table expression that rows come from.
type source struct {
	alias       string
	table       string // for a query, the one that it is about
	query       bool
	results     []Result
	tests       []Test
	outer       bool // it is joined with LEFT JOIN, so it picks no rows
	skipsLocked bool
}

// A scope is what the names in one statement can refer to.
type scope struct {
	with    views
	sources []source
	joins   []tokens // the conditions of inner joins
}

func querySource(s Statement) source {
	return source{table: s.Table, query: true, results: s.Results[:min(len(s.Results), maxInherited)], tests: s.Tests}
}

// scope reads lists of tables, as they follow FROM, UPDATE or USING.
func (with views) scope(lists ...tokens) scope {
	in := scope{with: with}
	for _, list := range lists {
		for _, joined := range list.split(",") {
			outer := false
			for _, item := range joined.split("join") {
				nextOuter := item.has("left") || item.has("full")
				item, on, _ := item.until("inner", "left", "right", "full", "cross", "natural").cut("on")
				if s, ok := with.source(item); ok && len(in.sources) < maxSources {
					s.outer = outer
					in.sources = append(in.sources, s)
				}
				if len(on) > 0 && !outer {
					in.joins = append(in.joins, on)
				}
				outer = nextOuter
			}
		}
	}
	return in
}

func (with views) source(ts tokens) (s source, ok bool) {
	for ts.at(0).is("only", "lateral", "or", "ignore", "low_priority") {
		ts = ts[1:]
	}
	first := ts.at(0)
	switch view, isView := with[first.text]; {
	case len(ts) == 0:
		return s, false
	case first.isQuery():
		s = querySource(classify(first.inner, with))
	case isView:
		s = view
	case first.isKnownName() && ts.at(1).kind != group:
		s.table = first.text
	}
	s.alias = first.text
	if _, alias, ok := ts.cut("as"); ok {
		s.alias = alias.at(0).text
	} else if next := ts.at(1); next.isName() && !next.is("using", "use", "force", "indexed") {
		s.alias = next.text
	}
	return s, true
}

// resolve returns what a column stands for: itself with its table, or the item
// of a subquery that it names.
func (in scope) resolve(column term) Result {
	var candidates []Result
	for _, s := range in.named(column.qualifier) {
		if i := slices.IndexFunc(s.results, func(r Result) bool { return r.Name == column.Text }); i >= 0 {
			return s.results[i]
		}
		if !s.query || slices.ContainsFunc(s.results, func(r Result) bool { return r.Name == "*" }) {
			candidates = append(candidates, Result{Table: s.table, Value: column.Expr})
		}
	}
	if len(candidates) == 1 {
		return candidates[0]
	}
	return Result{Value: column.Expr}
}

// named returns the sources that a qualifier can mean. One that names none is
// a lone table's alias, or belongs to an enclosing statement.
func (in scope) named(qualifier string) []source {
	if i := slices.IndexFunc(in.sources, func(s source) bool { return s.alias == qualifier }); i >= 0 &&
		qualifier != "" {
		return in.sources[i : i+1]
	}
	if qualifier == "" || len(in.sources) == 1 && in.sources[0].alias == "" {
		return in.sources
	}
	return nil
}

// results reads SELECT or RETURNING lists.
func (in scope) results(lists ...tokens) []Result {
	var all []Result
	for _, list := range lists {
		for _, item := range list.split(",") {
			switch {
			case len(item) == 0:
			case len(item) <= 2 && item[len(item)-1].is("*"):
				all = append(all, in.star(item[0].qualifier, maxInherited-len(all))...)
			default:
				all = append(all, in.result(item))
			}
		}
	}
	return all
}

func (in scope) star(qualifier string, room int) []Result {
	var all []Result
	for _, s := range in.named(qualifier) {
		if s.query && len(all) < room {
			all = append(all, s.results...)
		} else {
			all = append(all, Result{Name: "*", Table: s.table})
		}
	}
	if len(all) == 0 {
		return []Result{{Name: "*"}}
	}
	return all
}

func (in scope) result(item tokens) Result {
	value, alias := aliased(item)
	if query := core(value); query.startsWith("select") {
		if inner := classify(query, in.with).Results; len(inner) == 1 {
			inner[0].Name = cmp.Or(alias, inner[0].Name)
			return inner[0]
		}
	}
	t := total(terms(value))
	r := Result{Value: t.Expr}
	switch t.Kind {
	case Column:
		r, alias = in.resolve(t), cmp.Or(alias, t.Text)
	case Step:
		r.Table = in.resolve(t).Table
	}
	r.Name = alias
	return r
}

// aliased cuts the alias from an item of a SELECT list.
func aliased(item tokens) (value tokens, alias string) {
	last, before := item.at(len(item)-1), item.at(len(item)-2)
	if before.is("as") {
		return item[:len(item)-2], last.text
	}
	afterValue := before.kind != symbol && (!before.isKeyword() || before.is("end", "true", "false", "null"))
	endsType := last.is("zone", "varying", "precision") || item.has("interval")
	if afterValue && last.isName() && !last.isKeyword() && !endsType {
		return item[:len(item)-1], last.text
	}
	return item, ""
}
