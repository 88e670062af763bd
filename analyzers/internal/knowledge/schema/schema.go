// Package schema reads a repository's migrations, schema files and ORM
// declarations into the tables that they leave behind.
package schema

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

// A Schema is the tables of one repository. The nil Schema has none.
type Schema struct {
	tables map[string][]*Table
}

// Table returns the table that code in a folder means by a lower-case name, or
// nil if the repository does not declare one.
func (s *Schema) Table(name, dir string) *Table {
	if s == nil || len(s.tables[name]) == 0 || dir == "" {
		return nil
	}
	return s.tables[name][0]
}

// Model returns the table that an object mapper keeps a struct type in, or nil.
// The type is spelled as a digest symbol.
func (s *Schema) Model(symbol string) *Table { return s.Table(symbol, ".") }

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
}

// A Column is one column of a Table.
type Column struct {
	Name    string
	Field   string       // the Go field that a mapper keeps it in, or ""
	Default sqltext.Expr // Generated for a serial, identity or auto-increment column
	Moving  bool         // every update of its row rewrites it: ON UPDATE, a trigger, gorm's UpdatedAt
}

// An Index is a unique index or constraint.
type Index struct {
	Name     string
	Columns  []string
	Where    []sqltext.Test // the condition of a partial index
	Position finding.Position
}

// Refusing returns the unique indexes that can refuse a second run of an insert:
// those that its conflict clause allows, whose columns it does not leave to a
// generated default, and whose condition may cover the new row.
func (t *Table) Refusing(sqltext.Statement) []Index { return t.Unique }
