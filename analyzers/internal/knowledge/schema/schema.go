// Package schema reads a repository's migrations, schema files and ORM
// declarations into the tables that they leave behind.
//
// Each format is turned into a list of [sqltext.Edit]. The edits of one folder
// are applied in order, and give a set of tables. A repository may have many
// sets, so a table is looked up by its name and by the folder of the code that
// uses it.
package schema

import (
	"sync"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Schema is the tables of one repository. The nil Schema has none. It is safe
// for concurrent use, and the tables that it returns must not be changed.
type Schema struct {
	files *Files
	pkgs  []*digest.Package

	mu       sync.Mutex
	declared map[string][]*definition // by the table's name; nil until something is asked
	models   *models
	tables   map[lookup]*Table
}

type lookup struct {
	name, dir string
	model     digest.Symbol
}

// New returns the schema that files, which may be nil, and the SQL and struct
// tags in pkgs declare. It parses nothing until it is asked for a table.
func New(files *Files, pkgs []*digest.Package) *Schema {
	if files == nil {
		files = new(Files)
	}
	return &Schema{files: files, pkgs: pkgs}
}

// Table returns the table that code in a folder means by a lower-case name, or
// nil if the repository does not declare one.
func (s *Schema) Table(name, dir string) *Table {
	return s.find(lookup{name: name, dir: dir}, func() *Table {
		table := nearest(s.declared[name], dir)
		if m := s.models.named(name, dir); m != nil && (table == nil || m.migrated || m.isBeside(table)) {
			return m.over(table)
		}
		return table
	})
}

// Model returns the table that an object mapper keeps a struct type in, or nil.
// The type is spelled as a digest symbol. Any struct of the program has a table:
// the caller knows whether a mapper is given it.
func (s *Schema) Model(symbol string) *Table {
	return s.find(lookup{model: digest.Symbol(symbol)}, func() *Table {
		m := s.models.of(digest.Symbol(symbol))
		if m == nil {
			return nil
		}
		table := nearest(s.declared[m.table], m.dir)
		if table == nil && !m.migrated { // gorm can be told not to make names plural
			table = nearest(s.declared[m.singular], m.dir)
		}
		return m.over(table)
	})
}

func (s *Schema) find(key lookup, compute func() *Table) *Table {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.declared == nil {
		s.declared = declare(append(s.files.scripts(), goScripts(s.pkgs)...), s.files.modules)
		s.models, s.tables = findModels(s.pkgs), map[lookup]*Table{}
	}
	table, ok := s.tables[key]
	if !ok {
		table = compute()
		s.tables[key] = table
	}
	return table
}
