// Package docquery puts the conditional writes of MongoDB and DynamoDB into SQL, so
// that one classifier decides for every store whether a write falsifies its own
// condition, and whether it does so only for a time.
package docquery

import (
	"fmt"
	"strings"
	"time"
)

// A Value is as much of an operand as the code shows.
type Value struct {
	Kind    Kind
	Text    string        // of a constant
	Entries []Entry       // of a document, or of a list, whose entries have no names
	Offset  time.Duration // of a Clock, from the present
	Source  int           // the caller's own number for it
}

// An Entry is a field of a document or an element of a list.
type Entry struct {
	Name string
	Value
}

// A Kind classifies a Value.
type Kind int

// The kinds of value.
const (
	Variable Kind = iota // only the running program knows it
	String
	Scalar // a number or boolean
	Null
	Clock
	Document // or a list
)

// The fields of the pairs that an ordered document, such as a bson.D, is a list of.
const (
	PairName  = "Key"
	PairValue = "Value"
)

// Get returns the first entry of a name.
func (v Value) Get(name string) (Value, bool) {
	for _, e := range v.Entries {
		if e.Name == name {
			return e.Value, true
		}
	}
	return Value{}, false
}

// A Query is the SQL that does to a row what a write does to a document.
type Query struct {
	SQL string
	Key []int // the Source of each value that picks the document
	// Collides says that a write whose condition fails tries to insert the document
	// again, and so ends in an error.
	Collides bool
}

// unknownName stands for a table that the code does not name, as in the catalog's templates.
const unknownName = "_x_"

// A writer renders the parts of a query.
type writer struct {
	key        []int
	unreadable bool // a part that decides what the query does is not visible
}

func sqlValue(v Value) string {
	switch v.Kind {
	case String:
		return "'" + strings.ReplaceAll(v.Text, "'", "''") + "'"
	case Scalar:
		return v.Text
	case Null:
		return "NULL"
	case Clock:
		if v.Offset < 0 {
			return fmt.Sprintf("now() - interval '%.0f seconds'", -v.Offset.Seconds())
		}
		return fmt.Sprintf("now() + interval '%.0f seconds'", v.Offset.Seconds())
	case Document:
		return "document()"
	}
	return "?"
}

func (w *writer) query(format string, parts ...any) (Query, bool) {
	if w.unreadable {
		return Query{}, false
	}
	return Query{SQL: fmt.Sprintf(format, parts...), Key: w.key}, true
}

// identifier quotes a name, which may be a keyword or a path with dots.
func identifier(name string) string {
	if name == "" {
		return unknownName
	}
	return `"` + strings.NewReplacer(`"`, "_", ".", "_").Replace(name) + `"`
}
