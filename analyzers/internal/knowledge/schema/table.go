package schema

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

// A Table is what the up migrations, applied in order, make of a table.
type Table struct {
	Name    string
	Columns []Column // in order
	Unique  []Index  // the primary key too
	// Partial says that some statement about the table could not be read, so that
	// it may have indexes that are not listed.
	Partial bool
	// Edits holds where statements create, alter or drop it or its unique indexes.
	Edits []finding.Position

	dropped []Index // by a migration, so that an outdated dump or tag does not bring them back
}

// A Column is one column of a Table.
type Column struct {
	Name    string
	Field   string       // the Go field that a mapper keeps it in, or ""
	Default sqltext.Expr // Generated for a serial, identity or auto-increment column
	Moving  bool         // every update of its row rewrites it: ON UPDATE, a trigger, gorm's UpdatedAt

	null bool // it is NULL in a row whose insert does not name it
}

// An Index is a unique index or constraint.
type Index struct {
	Name     string
	Columns  []string
	Where    []sqltext.Test // the condition of a partial index
	Position finding.Position

	alias      string // what MySQL calls it, if the statement gave it no name
	nullsEqual bool
}

// IgnoresNull reports whether rows with a NULL in one of its columns never collide.
func (index Index) IgnoresNull() bool { return !index.nullsEqual }

// Column returns the column with a name, or nil. The table may be nil.
func (t *Table) Column(name string) *Column {
	if t != nil {
		if i := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == name }); i >= 0 {
			return &t.Columns[i]
		}
	}
	return nil
}

// Refusing returns the unique indexes that can refuse a second run of an insert:
// those that its conflict clause allows, whose columns it does not leave to a
// generated default, and whose condition may cover the new row.
func (t *Table) Refusing(insert sqltext.Statement) []Index {
	row := t.NewRow(insert.Writes)
	var refusing []Index
	for _, index := range t.Unique {
		isTarget := insert.Conflict == nil || sameColumns(insert.Conflict, index.Columns)
		isNamed := insert.Constraint == "" || insert.Constraint == index.Name
		differs := slices.ContainsFunc(index.Columns, func(column string) bool {
			value := row[column]
			return value.Kind == sqltext.Generated || value.Kind == sqltext.Clock ||
				value == sqltext.Null() && !index.nullsEqual
		})
		if isTarget && isNamed && !differs && !row.Fails(index.Where) {
			refusing = append(refusing, index)
		}
	}
	return refusing
}

// ColumnOf returns the column that a mapper keeps a Go field in. The table may be nil.
func (t *Table) ColumnOf(field string) string {
	if t != nil {
		if i := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Field == field }); i >= 0 {
			return t.Columns[i].Name
		}
	}
	return ColumnName(field)
}

// Has reports whether the table has every column that a statement writes. If it
// does not, the statement is about another table of the same name, or this one
// has been altered out of sight.
func (t *Table) Has(s sqltext.Statement) bool {
	return !slices.ContainsFunc(s.Writes, func(w sqltext.Write) bool {
		return w.Column != "" && w.Column != sqltext.Gap && t.Column(w.Column) == nil
	})
}

// NewRow returns what an insert puts in each column. If it does not show its
// columns, it is taken to leave only the generated ones to the database.
func (t *Table) NewRow(writes []sqltext.Write) sqltext.Row {
	hidden := len(writes) == 0 || slices.ContainsFunc(writes, func(w sqltext.Write) bool {
		return w.Column == "" || w.Column == sqltext.Gap
	})
	row := sqltext.Row{}
	for _, c := range t.Columns {
		switch {
		case c.Default.Kind == sqltext.Generated:
			row[c.Name] = c.Default
		case hidden:
		case c.null:
			row[c.Name] = sqltext.Null()
		default:
			row[c.Name] = c.Default
		}
	}
	for i, w := range writes {
		switch {
		case w.Column != "":
			row[w.Column] = w.Value
		case len(writes) != len(t.Columns):
		case t.Columns[i].Default.Kind != sqltext.Generated || w.Value.Kind == sqltext.Bound: // not NULL or DEFAULT
			row[t.Columns[i].Name] = w.Value
		}
	}
	return row
}

func sameColumns(a, b []string) bool {
	return slices.Equal(slices.Compact(slices.Sorted(slices.Values(a))),
		slices.Compact(slices.Sorted(slices.Values(b))))
}

func hasKey(indexes []Index, index Index) bool {
	return slices.ContainsFunc(indexes, func(other Index) bool { return sameColumns(other.Columns, index.Columns) })
}

func (t *Table) clone() *Table {
	c := *t
	c.Columns, c.Unique = slices.Clone(t.Columns), slices.Clone(t.Unique)
	c.Edits, c.dropped = slices.Clone(t.Edits), slices.Clone(t.dropped)
	return &c
}

// include adds what another description of the same table says.
func (t *Table) include(other *Table) {
	for _, c := range other.Columns {
		if own := t.Column(c.Name); own != nil {
			own.Moving = own.Moving || c.Moving
		} else {
			t.Columns = append(t.Columns, c)
		}
	}
	own := t.Unique
	for _, index := range other.Unique {
		if !hasKey(own, index) && !hasKey(t.dropped, index) {
			t.Unique = append(t.Unique, index)
		}
	}
	t.Partial = t.Partial || other.Partial
	t.Edits = append(t.Edits, other.Edits...)
}

// IsKey reports whether a column is part of a unique index. The table may be nil.
func (t *Table) IsKey(column string) bool {
	return t != nil && slices.ContainsFunc(t.Unique, func(index Index) bool {
		return slices.Contains(index.Columns, column)
	})
}
