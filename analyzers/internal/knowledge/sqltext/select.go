package sqltext

import "slices"

// classifyWith describes the strongest of a statement and its common table
// expressions. What it returns is always the statement's own.
func classifyWith(ts tokens, with views) Statement {
	head := ts.until("select", "insert", "update", "delete", "merge")
	body := ts[len(head):]
	if with == nil {
		with = views{} // shared with nested statements, which seldom reuse a name
	}
	var strongest Statement
	for _, item := range head[1:].split(",") {
		if item.startsWith("recursive") {
			item = item[1:]
		}
		query := item.at(len(item) - 1).inner
		s := classify(query, with)
		view := querySource(s)
		view.skipsLocked = leases(query, with)
		if names := item.at(1).inner.split(","); item.at(1).kind == group && len(names) == len(view.results) {
			view.results = slices.Clone(view.results)
			for i, name := range names {
				view.results[i].Name = name.at(0).text
			}
		}
		with[item.at(0).text] = view
		strongest = stronger(strongest, s)
	}
	own := classify(body, with)
	s := stronger(own, strongest)
	s.Returns, s.Results = own.Returns, own.Results
	if body.startsWith("select") && (s.Kind == InsertOnce || s.Kind == UpdateOnce) {
		flagWinner(&s, body)
	}
	return s
}

// flagWinner finds the item in which a SELECT tells whether the write before it changed a row.
func flagWinner(s *Statement, query tokens) {
	if s.Flag { // the write's own, which the SELECT may pass on in another place
		s.FlagAt = max(0, slices.IndexFunc(s.Results, func(r Result) bool { return r.Value.Kind == Opaque }))
		return
	}
	for i, item := range selectList(query).split(",") {
		if item.mentions("exists", "count", "true") || item.startsWith("false") {
			s.Flag, s.FlagAt, s.FlagsLoser = true, i, item.at(0).is("not", "false")
			return
		}
	}
	if query.has("union") || len(query.clauses("from")) == 0 {
		// It inserts or else reads, and gives winner and loser the same row.
		s.Kind = Upsert
	}
}

// selectList returns the items that a query returns.
func selectList(query tokens) tokens {
	lists := query.clauses("select")
	if _, list, _ := query.cut("select"); list.startsWith("distinct", "on") {
		return list.from(3).until("from")
	}
	if len(lists) == 0 {
		return nil
	}
	if lists[0].at(0).is("distinct", "all") {
		return lists[0][1:]
	}
	return lists[0]
}

// fromLists returns the tables and joins after each FROM.
func fromLists(query tokens) []tokens {
	var lists []tokens
	parts := query.split("from")
	for i, part := range parts[1:] {
		if before := parts[i]; !before.at(len(before) - 1).is("distinct") {
			lists = append(lists, part.until("where", "group", "having", "order", "limit", "for", "lock"))
		}
	}
	return lists
}

func classifySelect(ts tokens, with views) Statement {
	first := ts.until("union", "except", "intersect")
	in := with.scope(fromLists(first)...)
	list := selectList(first)
	results, tests := in.results(list), in.tests(first.clauses("where"))
	if len(first) < len(ts) {
		for i := range tests {
			tests[i].Optional = true
		}
	}
	if s, ok := advisory(ts); ok {
		s.Results, s.Tests = results, tests
		return s
	}

	s := Statement{Kind: Select, Name: "SELECT", Returns: true, Results: results, Tests: tests}
	if len(in.sources) > 0 {
		s.Table = in.sources[0].table
	} else if exists := core(list.until("as")); exists.startsWith("exists") || exists.startsWith("not", "exists") {
		inner := classify(exists.at(slices.IndexFunc(exists, token.isQuery)).inner, with)
		s.Table, s.Tests = inner.Table, inner.Tests
	} else {
		for rest := range ts.suffixes() {
			if rest.startsWith("from") && rest.at(1).isKnownName() && s.Table == "" {
				s.Table = rest[1].text
			}
		}
	}
	if s.Table != "" {
		s.Name = "SELECT FROM " + s.Table
	}
	_, order, _ := ts.cut("order", "by")
	s.Newest = order.until(",").has("desc")
	s.Tallies = list.mentions("count", "max") && !ts.has("group", "by")
	if item := core(list.until(",", "as")); item.mentions("exists") ||
		item.startsWith("count") && !ts.has("group", "by") {
		s.Flag, s.FlagsLoser = true, item.startsWith("not") || item.has("=")
	}
	if ts.holds("for", "update") || ts.holds("for", "no", "key", "update") {
		s.Kind, s.Name = LockRows, s.Name+" FOR UPDATE"
		s.Identity = equalities(ts.clauses("where"))
		for _, condition := range ts.clauses("where") {
			for rest := range condition.suffixes() {
				if rest[0].isName() {
					s.Columns = append(s.Columns, rest[0].text)
				}
			}
		}
	}
	return s
}
