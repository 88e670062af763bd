package docquery

import (
	"cmp"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

// A MongoWrite is an update or replacement of a MongoDB document.
type MongoWrite struct {
	Filter, Change Value
	ByID           bool // Filter is only the document's ID
	Replaces       bool // Change is the new document, and holds no operators
	Upserts        bool
}

// IDField names a document's ID, which no write can change, and Tag the part of a
// struct tag that names a field.
const (
	IDField = "_id"
	Tag     = "bson"
)

// Query returns the write as SQL. It fails if the code does not show enough of it.
func (m MongoWrite) Query() (Query, bool) {
	if m.ByID {
		m.Filter = Value{Kind: Document, Entries: []Entry{{IDField, m.Filter}}}
	}
	if m.Replaces {
		m.Change = Value{Kind: Document, Entries: []Entry{{"$set", m.Change}}}
	}
	w := &writer{}
	where := w.filter(m.Filter)
	for _, e := range m.Filter.Entries {
		if e.Kind == Variable {
			w.key = append(w.key, e.Source)
		}
	}
	change := &writer{}
	sets := change.changes(m.Change)
	if change.unreadable {
		// Whatever it does, a filter on the ID alone stays true.
		onlyID := len(m.Filter.Entries) == 1 && m.Filter.Entries[0].Name == IDField
		sets, w.unreadable = unknownName+" = ?", w.unreadable || !onlyID
	}
	q, ok := w.query("UPDATE %s SET %s WHERE %s", unknownName, cmp.Or(sets, unknownName+" = ?"), where)
	if !m.Upserts || !ok {
		return q, ok
	}
	if q.Collides = sqltext.Classify(q.SQL).Kind == sqltext.UpdateOnce; !q.Collides {
		// Whatever it does to a document that is there, its result tells whether there was one.
		q.SQL = "INSERT INTO " + unknownName + " VALUES (?) ON CONFLICT DO NOTHING"
	}
	return q, true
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
			w.unreadable = w.unreadable || e.Name == ""
			switch operator.Name {
			case "$set":
				sets = append(sets, column+" = "+sqlValue(e.Value))
			case "$unset":
				sets = append(sets, column+" = NULL")
			case "$currentDate":
				sets = append(sets, column+" = now()")
			case "$inc":
				sets = append(sets, column+" = "+column+" + "+sqlValue(e.Value))
			case "$push", "$addToSet": // a test on a list is a test on each element
				sets = append(sets, column+" = "+sqlValue(e.Value))
			case "$pull":
				sets = append(sets, column+" = NULL")
			case "$setOnInsert":
			default:
				w.unreadable = true
			}
		}
	}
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
	operator, ok := map[string]string{"$eq": "=", "$ne": "<>", "$lt": "<", "$lte": "<=", "$gt": ">",
		"$gte": ">="}[e.Name]
	w.unreadable = w.unreadable || !ok
	return column + " " + operator + " " + sqlValue(e.Value)
}

func (w *writer) list(v Value) string {
	if v.Kind != Document {
		return sqlValue(v)
	}
	items := make([]string, len(v.Entries))
	for i, e := range v.Entries {
		items[i] = sqlValue(e.Value)
	}
	return strings.Join(items, ", ")
}
