package sqltext

import (
	"slices"
	"strings"
)

func classifyInsert(ts tokens) Statement {
	s := about(Insert, "INSERT INTO", ts[1:])
	s.Returns = ts.has("returning")
	modifiers := ts[:min(3, len(ts))].until("into")
	source, conflict, _ := ts.cut("on", "conflict")
	source, duplicate, onDuplicate := source.cut("on", "duplicate", "key", "update")
	_, update, upserts := conflict.cut("do", "update")

	switch {
	case modifiers.has("ignore"), conflict.has("do", "nothing"):
		s.Kind = InsertOnce
	case modifiers.has("replace"):
		s.Kind = Upsert
	case onDuplicate:
		s.Kind = Upsert
		if duplicate.startsWith("set") { // a builder's clause
			duplicate = duplicate[1:]
		}
		if mayLeaveRow(duplicate.until("returning")) {
			s.Kind = InsertOnce
		}
	case upserts:
		s.Kind = Upsert
		_, returned, _ := ts.cut("returning")
		// Without a SELECT, an earlier WHERE is a builder's clause out of place.
		if update.has("where") || source.has("where") && !source.has("select") {
			s.Kind = InsertOnce
		} else if returned.mentions("xmax") { // zero in a new row
			s.Kind, s.Flag = InsertOnce, returned.until(",").mentions("xmax")
		}
	}

	columns, values := inserted(source)
	target := conflict.at(0)
	if target.kind == group && len(columns) == 0 {
		for _, column := range target.inner.split(",") {
			s.Named = append(s.Named, column.at(0).text)
		}
	}
	if target.kind != group || len(columns) == 0 || len(columns) != len(values) {
		s.Guessed = true
		s.Identity = source.boundValues()
		s.Generated = len(values) > 0 && !slices.ContainsFunc(values, func(v tokens) bool { return !generated(v) })
		return s
	}
	unique := map[string]bool{}
	for rest := range target.inner.suffixes() {
		unique[rest[0].text] = rest[0].isName()
	}
	// An id that is left to its default is a serial number or a random one.
	s.Generated = unique["id"] && !slices.Contains(columns, "id")
	for i, column := range columns {
		if unique[column] {
			s.Identity = append(s.Identity, values[i].boundValues()...)
			s.Generated = s.Generated || generated(values[i])
			if v := values[i].at(0); v.kind == bound && v.index < 0 {
				s.Named = append(s.Named, strings.ToLower(v.text[1:]))
			}
		}
	}
	return s
}

// inserted returns the columns that an INSERT names and its first row of values.
func inserted(ts tokens) (columns []string, values []tokens) {
	head := ts.until("values", "value", "select", "set")
	if list := head.at(len(head) - 1); list.kind == group {
		for _, column := range list.inner.split(",") {
			columns = append(columns, column.at(0).text)
		}
	}
	switch rest := ts[len(head):]; {
	case rest.startsWith("select"):
		values = rest[1:].until("from", "where", "returning").split(",")
	case rest.at(1).kind == group:
		values = rest[1].inner.split(",")
	}
	return columns, values
}

// mayLeaveRow reports whether each assignment of ON DUPLICATE KEY UPDATE keeps
// its column as it is, always or on a condition. MySQL then counts no row.
func mayLeaveRow(list tokens) bool {
	for _, assignment := range list.split(",") {
		column, value, ok := assignment.cut("=")
		keeps := len(value) == 1 && value[0].text == column.at(0).text ||
			value.at(0).is("last_insert_id", "if", "case") && value.mentions(column.at(0).text)
		if !ok || !keeps || column.at(0).text == unknown {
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
