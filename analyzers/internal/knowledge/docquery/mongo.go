package docquery

import (
	"cmp"
	"strings"
)

// A MongoWrite is an update or replacement of a MongoDB document.
type MongoWrite struct {
	Collection     string // "" if it is not known
	Filter, Change Value
	Replaces       bool // Change is the new document, and holds no operators
	Upserts        bool
}

// Query returns the write as SQL. It fails if the code does not show enough of it.
func (m MongoWrite) Query() (Query, bool) {
	w := &writer{}
	if m.Upserts {
		// Whatever it does to a document that is there, its result tells whether there was one.
		return m.insert(w)
	}
	change := m.Change
	if m.Replaces {
		change = Value{Kind: Document, Entries: []Entry{{"$set", m.Change}}}
	}
	sets := w.changes(change)
	where := w.filter(m.Filter)
	return w.query("UPDATE %s SET %s WHERE %s", identifier(m.Collection), sets, where)
}

func (m MongoWrite) insert(w *writer) (Query, bool) {
	var columns, values []string
	for _, e := range m.Filter.Entries {
		if e.Kind != Document {
			columns, values = append(columns, identifier(e.Name)), append(values, w.value(e.Value))
		}
	}
	w.unreadable = len(columns) == 0
	return w.query("INSERT INTO %s (%s) VALUES (%s) ON CONFLICT (%[2]s) DO NOTHING",
		identifier(m.Collection), strings.Join(columns, ", "), strings.Join(values, ", "))
}

// fields returns the entries of what should be a document.
func (w *writer) fields(v Value) []Entry {
	w.unreadable = w.unreadable || v.Kind != Document
	return v.Entries
}

func (w *writer) changes(change Value) string {
	var sets []string
	for _, operator := range w.fields(change) {
		for _, e := range w.fields(operator.Value) {
			column := identifier(e.Name)
			switch operator.Name {
			case "$set":
				sets = append(sets, column+" = "+w.value(e.Value))
			case "$unset":
				sets = append(sets, column+" = NULL")
			case "$currentDate":
				sets = append(sets, column+" = now()")
			case "$inc":
				sets = append(sets, column+" = "+column+" + "+w.value(e.Value))
			case "$push", "$addToSet": // a test on a list is a test on each element
				sets = append(sets, column+" = "+w.value(e.Value))
			case "$pull":
				sets = append(sets, column+" = NULL")
			case "$setOnInsert":
			default:
				w.unreadable = true
			}
		}
	}
	w.unreadable = w.unreadable || len(sets) == 0
	return strings.Join(sets, ", ")
}

func (w *writer) filter(filter Value) string {
	var terms []string
	for _, e := range w.fields(filter) {
		switch e.Name {
		case "$and", "$or":
			var sides []string
			for _, side := range w.fields(e.Value) {
				sides = append(sides, w.filter(side.Value))
			}
			terms = append(terms, "("+strings.Join(sides, " "+strings.ToUpper(e.Name[1:])+" ")+")")
		default:
			w.unreadable = w.unreadable || e.Name == "" || strings.HasPrefix(e.Name, "$")
			terms = append(terms, w.tests(identifier(e.Name), e.Value)...)
		}
	}
	return cmp.Or(strings.Join(terms, " AND "), "true")
}

func (w *writer) tests(column string, v Value) []string {
	if v.Kind != Document {
		return []string{w.test(column, Entry{"$eq", v})}
	}
	var terms []string
	for _, e := range v.Entries {
		terms = append(terms, w.test(column, e))
	}
	return terms
}

func (w *writer) test(column string, e Entry) string {
	switch {
	case e.Name == "$eq" && e.Kind == Null, e.Name == "$exists" && e.Text == "false":
		return column + " IS NULL"
	case e.Name == "$ne" && e.Kind == Null, e.Name == "$exists" && e.Text == "true":
		return column + " IS NOT NULL"
	case e.Name == "$in":
		return column + " IN (" + w.list(e.Value) + ")"
	case e.Name == "$nin":
		return column + " NOT IN (" + w.list(e.Value) + ")"
	}
	operator, ok := map[string]string{"$eq": "=", "$ne": "<>", "$lt": "<", "$lte": "<=", "$gt": ">", "$gte": ">="}[e.Name]
	w.unreadable = w.unreadable || !ok
	return column + " " + operator + " " + w.value(e.Value)
}

func (w *writer) list(v Value) string {
	if v.Kind != Document {
		return w.value(v)
	}
	items := make([]string, len(v.Entries))
	for i, e := range v.Entries {
		items[i] = w.value(e.Value)
	}
	return strings.Join(items, ", ")
}
