package sqltext

import (
	"slices"
	"strings"
)

// An insert is an INSERT cut into its parts.
type insert struct {
	modifiers tokens // before INTO
	source    tokens // from the verb to the conflict clause
	conflict  tokens // after ON CONFLICT
	duplicate tokens // after ON DUPLICATE KEY UPDATE
	columns   []string
	values    []tokens // of the first row
	query     tokens   // the SELECT that gives the rows, if one does
	refused   string   // what an upsert calls the row that it could not insert
	mysql     bool     // it has ON DUPLICATE KEY UPDATE
}

func classifyInsert(ts tokens, with views) Statement {
	s := about(Insert, "INSERT INTO", ts[1:])
	in := cutInsert(ts)
	target := scope{with: with, sources: []source{{table: s.Table}}}
	returned := ts.clauses("returning")
	s.Returns, s.Results = len(returned) > 0, target.results(returned...)
	s.Writes = in.writes(s.Table)
	if in.query != nil {
		s.Tests, s.Checked = classify(in.query, with).Tests, in.query.holds("not", "exists")
	}

	_, update, upserts := in.conflict.cut("do", "update")
	switch {
	case in.modifiers.has("ignore"), in.conflict.has("do", "nothing") && !upserts:
		s.Kind = InsertOnce
	case in.modifiers.has("replace"):
		s.Kind, s.OnRepeat = Upsert, s.Writes
	case in.mysql:
		list := in.duplicate.until("returning")
		if list.startsWith("set") { // a builder's clause
			list = list[1:]
		}
		s.Kind, s.OnRepeat = Upsert, in.repeatWrites(list.split("set"), s.Writes)
		if in.mayLeaveRow(list) {
			s.Kind, s.Touch = InsertOnce, true
		}
	case upserts:
		conditions := update.clauses("where")
		if in.query == nil { // an earlier WHERE is a builder's clause out of place
			conditions = append(conditions, in.source.clauses("where")...)
		}
		s.Kind, s.OnRepeat = Upsert, in.repeatWrites(ts.clauses("set"), s.Writes)
		s.Tests = append(s.Tests, target.tests(conditions)...)
		if len(conditions) > 0 {
			s.Kind = InsertOnce
		} else if at, loser, ok := xmaxFlag(returned); ok {
			s.Kind, s.Flag, s.FlagAt, s.FlagsLoser = InsertOnce, true, at, loser
		}
	}

	for rest := range ts.suffixes() {
		switch {
		case rest.startsWith("on", "conflict", "on", "constraint"):
			s.Constraint = rest.at(4).text
		case rest.startsWith("on", "conflict") && s.Conflict == nil:
			s.Conflict = keyColumns(rest.at(2).inner)
		}
	}
	if slices.Contains(s.Conflict, Gap) {
		s.Conflict = nil
	}
	in.identify(&s)
	return s
}

func cutInsert(ts tokens) insert {
	in := insert{modifiers: ts[:min(3, len(ts))].until("into"), refused: "excluded"}
	in.source, in.conflict, _ = ts.cut("on", "conflict")
	in.source, in.duplicate, in.mysql = in.source.cut("on", "duplicate", "key", "update")
	if _, alias, ok := in.source.cut("as"); ok && in.mysql {
		in.refused = alias.at(0).text
	}

	head := in.source.until("values", "value", "select", "with", "set", "where", "returning")
	rest := in.source[len(head):]
	if last := head.at(len(head) - 1); last.isQuery() {
		head, rest = head[:len(head)-1], last.inner.bare()
	} else if head.has("overriding") {
		rest = rest.from(1)
	}
	if i := slices.IndexFunc(head, func(t token) bool { return t.kind == group }); i >= 0 {
		for _, column := range head[i].inner.split(",") {
			in.columns = append(in.columns, column.at(0).text)
		}
	}
	switch {
	case rest.at(0).is("select", "with"):
		in.query = rest.until("returning")
		for _, item := range selectList(in.query).split(",") {
			value, _ := aliased(item)
			in.values = append(in.values, value)
		}
	case rest.startsWith("set") && in.conflict == nil && !in.duplicate.startsWith("set"): // MySQL
		for _, item := range rest.clauses("set")[0].split(",") {
			for column, value := range assigned(item) {
				in.columns, in.values = append(in.columns, column), append(in.values, value)
			}
		}
	case rest.at(0).is("values", "value") && rest.at(1).kind == group:
		in.values = rest[1].inner.split(",")
	}
	return in
}

// writes pairs the columns with their values. A column set to DEFAULT is left out,
// like one that is not named.
func (in insert) writes(table string) []Write {
	var all []Write
	if len(in.columns) > 0 && len(in.columns) != len(in.values) {
		for _, column := range in.columns {
			all = append(all, Write{Column: column})
		}
		return all
	}
	readsTable := slices.ContainsFunc(in.query.clauses("from"), func(ts tokens) bool { return ts.mentions(table) })
	for i, value := range in.values {
		w := Write{Value: expression(value)}
		// A number that is counted from the table's own rows is new for each of them.
		if value.mentions("max", "count") && (readsTable || value.mentions(table)) {
			w.Value = Expr{Kind: Generated}
		}
		if len(in.columns) > 0 {
			w.Column = in.columns[i]
		}
		if len(value) > 0 && (w.Column == "" || !value.startsWith("default")) {
			all = append(all, w)
		}
	}
	return all
}

// repeatWrites reads an upsert's SET lists, in which the refused row's columns stand for what was inserted.
func (in insert) repeatWrites(lists []tokens, inserted []Write) []Write {
	values := map[string]Expr{}
	for _, w := range inserted {
		values[w.Column] = w.Value
	}
	var all []Write
	for _, list := range lists {
		for _, item := range list.split(",") {
			for column, value := range assigned(item) {
				w := Write{column, expression(value)}
				if t := core(value); t.startsWith("values") {
					w.Value = values[t.at(1).inner.at(0).text]
				} else if w.Value.Kind == Column && t.at(0).qualifier == in.refused {
					w.Value = values[w.Value.Text]
				}
				all = append(all, w)
			}
		}
	}
	return all
}

// xmaxFlag finds the item of a RETURNING list that tests PostgreSQL's xmax, which is zero in a new row.
func xmaxFlag(lists []tokens) (at int, loser, ok bool) {
	for _, list := range lists {
		for _, item := range list.split(",") {
			if item.mentions("xmax") {
				return at, item.holds("=") == item.holds("not"), true
			}
			at++
		}
	}
	return 0, false, false
}

// keyColumns returns the columns of a conflict target or an index. An expression
// counts as the columns in it.
func keyColumns(list tokens) []string {
	var columns []string
	for _, item := range list.split(",") {
		first, next := item.at(0), item.at(1)
		prefixLength := len(next.inner) == 1 && next.inner[0].kind == literal // MySQL's name(191)
		if (first.isName() || first.quoted) && (next.kind != group || prefixLength) {
			columns = append(columns, strings.ToLower(first.text))
		} else {
			columns = append(columns, columnsIn(item[:min(2, len(item))])...)
		}
	}
	return columns
}

// columnsIn returns the names in an expression that are not those of functions, types or keywords.
func columnsIn(ts tokens) []string {
	var columns []string
	for i, t := range ts {
		isType := ts.at(i-1).is("::", "as", "collate") ||
			t.is("varying", "precision", "with", "without", "time", "zone")
		if t.isName() && ts.at(i+1).kind != group && !isType && !t.isKeyword() {
			columns = append(columns, t.text)
		}
		columns = append(columns, columnsIn(t.inner)...)
	}
	return columns
}

// identify fills in what competing inserts must agree on to collide.
func (in insert) identify(s *Statement) {
	if len(in.columns) == 0 {
		s.Named = s.Conflict
	}
	if len(s.Conflict) == 0 || len(in.columns) == 0 || len(in.columns) != len(in.values) {
		s.Guessed = true
		s.Identity = in.source.boundValues()
		s.Generated = len(in.values) > 0 &&
			!slices.ContainsFunc(in.values, func(v tokens) bool { return !generated(v) })
		return
	}
	unique := map[string]bool{}
	for _, column := range s.Conflict {
		unique[column] = true
	}
	// An id that is left to its default is a serial number or a random one.
	s.Generated = unique["id"] && !slices.Contains(in.columns, "id")
	for i, column := range in.columns {
		if unique[column] {
			s.Identity = append(s.Identity, in.values[i].boundValues()...)
			s.Generated = s.Generated || generated(in.values[i])
			if v := in.values[i].at(0); v.kind == bound && v.index < 0 {
				s.Named = append(s.Named, v.text[1:])
			}
		}
	}
}

// mayLeaveRow reports whether each assignment of ON DUPLICATE KEY UPDATE keeps
// its column as it is, always or on a condition. MySQL then counts no row.
func (in insert) mayLeaveRow(list tokens) bool {
	for _, assignment := range list.split(",") {
		column, value, ok := assignment.cut("=")
		same := len(value) == 1 && value[0].text == column.at(0).text && value[0].qualifier != in.refused
		keeps := same || value.at(0).is("last_insert_id", "if", "case") && value.mentions(column.at(0).text)
		if !ok || !keeps || column.at(0).text == Gap {
			return false
		}
	}
	return true
}

func classifyMerge(ts tokens) Statement {
	var inserts, changes, alwaysChanges bool
	for _, when := range ts.split("when")[1:] {
		test, action, _ := when.cut("then")
		inserts = inserts || action.startsWith("insert")
		if test.startsWith("matched") && action.at(0).is("update", "delete") {
			changes = true
			alwaysChanges = alwaysChanges || len(test) == 1
		}
	}
	s := about(Update, "MERGE INTO", ts[1:])
	switch {
	case inserts && alwaysChanges:
		s.Kind = Upsert
	case inserts:
		s.Kind = InsertOnce
	case changes && !alwaysChanges:
		s.Kind = UpdateOnce
	}
	s.Returns, s.Guessed, s.Identity = ts.has("returning"), true, ts.boundValues()
	return s
}
