package schema

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jinzhu/inflection"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A model is a struct type as gorm or bun stores it.
type model struct {
	tags     Table  // what its fields and their tags say
	table    string // the name of its table
	singular string // that name if the mapper is set not to make it plural; "" if the model gives its own
	dir      string
	migrated bool // the program visibly creates its table from it
}

// models holds the struct types of a program.
type models struct {
	records map[digest.Symbol]record
	names   map[digest.Symbol]string // what TableName methods return; "" if it is not a constant
	scanned map[digest.Symbol]bool   // the types with a Scan method, which fit in a column
	dirs    map[string]string        // of each package
	migrations
	byTable map[string][]*model // those that are evidently models
}

type record struct {
	digest.Record
	pkg *digest.Package
}

func findModels(pkgs []*digest.Package) *models {
	ms := &models{
		records: map[digest.Symbol]record{}, names: map[digest.Symbol]string{}, scanned: map[digest.Symbol]bool{},
		dirs: map[string]string{}, migrations: findMigrations(pkgs), byTable: map[string][]*model{},
	}
	for _, pkg := range pkgs {
		ms.dirs[pkg.Path] = folderOf(pkg)
		for _, r := range pkg.Structs {
			ms.records[r.Symbol] = record{r, pkg}
		}
		for _, fn := range pkg.Funcs {
			switch name := fn.Symbol.Name(); {
			case fn.Method && name == "TableName":
				ms.names[fn.Symbol.Owner()] = constantResult(pkg, fn)
			case fn.Method && name == "Scan":
				ms.scanned[fn.Symbol.Owner()] = true
			}
		}
	}
	for _, pkg := range pkgs {
		for _, r := range pkg.Structs {
			if _, named := ms.names[r.Symbol]; named || ms.created[r.Symbol] ||
				slices.ContainsFunc(r.Fields, isMapped) {
				if m := ms.of(r.Symbol); m != nil {
					ms.byTable[m.table] = append(ms.byTable[m.table], m)
				}
			}
		}
	}
	return ms
}

func folderOf(pkg *digest.Package) string {
	for _, fn := range pkg.Funcs {
		if fn.Pos.File != 0 {
			return filepath.Dir(pkg.Strings[fn.Pos.File])
		}
	}
	if len(pkg.Structs) > 0 && len(pkg.Structs[0].Fields) > 0 {
		return filepath.Dir(pkg.Strings[pkg.Structs[0].Fields[0].Pos.File])
	}
	return ""
}

// constantResult returns the one string that a function returns, or "".
func constantResult(pkg *digest.Package, fn *digest.Func) string {
	var results []string
	for _, instr := range fn.Instrs {
		if instr.Op == digest.Return && len(instr.Args) == 1 {
			if value := fn.Instrs[instr.Args[0]]; value.Op == digest.Const {
				results = append(results, pkg.Strings[value.Text])
			} else {
				return ""
			}
		}
	}
	if results = slices.Compact(results); len(results) == 1 {
		return results[0]
	}
	return ""
}

// of returns the model of a struct type, or nil if the program does not declare one.
func (ms *models) of(symbol digest.Symbol) *model {
	r := ms.records[symbol] // digests leave out a struct with no tag, no embedded type and no ID
	dir, isOwn := ms.dirs[symbol.Package()]
	if !isOwn {
		return nil
	}
	m := &model{dir: dir, migrated: ms.created[symbol], singular: ColumnName(symbol.Name())}
	m.table = inflection.Plural(m.singular)

	reader := tagReader{models: ms}
	reader.fields(r, "", nil)
	name, hasMethod := ms.names[symbol]
	if name = cmp.Or(name, reader.table); name != "" {
		m.table, m.singular = unqualified(name), ""
	}
	d := definition{Table: Table{Name: m.table}}
	for _, e := range reader.edits() {
		d.apply(e)
	}
	for i := range d.Columns {
		d.Columns[i].Field = reader.fieldOf[d.Columns[i].Name]
	}
	m.tags = d.Table
	m.tags.Partial = d.Partial || hasMethod && name == "" || ms.indexed[symbol]
	return m
}

func unqualified(name string) string {
	name, _, _ = strings.Cut(name, " ") // an alias may follow
	return strings.ToLower(strings.Trim(name[strings.LastIndexByte(name, '.')+1:], "\"`"))
}

// named returns the model nearest to dir that is kept in a table, or nil.
func (ms *models) named(table, dir string) *model {
	all := closest(ms.byTable[table], func(m *model) place { return newPlace(m.dir, nil) }, dir)
	if len(all) == 0 {
		return nil
	}
	return all[max(0, slices.IndexFunc(all, func(m *model) bool { return m.migrated }))]
}

// isBeside reports whether the model is likely to describe a declared table, and not another of its name.
func (m *model) isBeside(declared *Table) bool {
	return !slices.ContainsFunc(m.tags.Columns, func(c Column) bool { return declared.Column(c.Name) == nil })
}

// over returns the model's table, given what migrations declare of it, if anything.
func (m *model) over(declared *Table) *Table {
	if declared == nil {
		t := m.tags.clone()
		t.Partial = t.Partial || !m.migrated
		return t
	}
	t, tags := declared.clone(), m.tags.clone()
	if m.migrated {
		t.dropped = nil // the mapper puts back what a migration has dropped
	} else {
		// A tag makes no index by itself, but something out of sight may read it.
		t.Partial = t.Partial || slices.ContainsFunc(tags.Unique, func(index Index) bool {
			return index.alias != "primary" && !hasKey(t.Unique, index) && !hasKey(t.dropped, index)
		})
		tags.Unique = nil
	}
	t.include(tags)
	for _, tagged := range tags.Columns {
		c := t.Column(tagged.Name)
		c.Field, c.null = tagged.Field, false // a mapper writes every field
		if c.Default.Kind == sqltext.Opaque && (m.migrated || tagged.Default.Kind == sqltext.Clock) {
			c.Default = tagged.Default
		}
	}
	return t
}
