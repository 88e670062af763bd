package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

// A definition is a table as one set of scripts has it.
type definition struct {
	Table
	set       *set
	namespace string
	other     bool // it is temporary, or in another kind of database
	// replaceable says that a script which may never run drops it, or that it was only altered and never created.
	replaceable bool
	triggers    []sqltext.Edit
}

// An edit is a change to a table, with its place.
type edit struct {
	sqltext.Edit
	at finding.Position
}

// apply makes any edit but one that creates, drops or renames the table.
func (d *definition) apply(e edit) {
	column := d.Column(e.Name)
	switch e.Op {
	case sqltext.Unread:
		d.Partial = true
	case sqltext.AddColumn, sqltext.ModifyColumn:
		c := Column{Name: e.Name, Default: e.Default, Moving: e.Moving, null: e.Null}
		if column == nil {
			d.Columns = append(d.Columns, c)
		} else if !e.IfAbsent {
			*column = c
		}
	case sqltext.SetDefault:
		if column != nil {
			column.Default, column.null = e.Default, false
		}
	case sqltext.DropColumn:
		d.Columns = slices.DeleteFunc(d.Columns, func(c Column) bool { return c.Name == e.Name })
		d.dropIndexes(func(index Index) bool { return slices.Contains(index.Columns, e.Name) })
	case sqltext.RenameColumn:
		d.renameColumn(e.Name, e.NewName)
	case sqltext.AddIndex:
		d.addIndex(e)
	case sqltext.DropIndex:
		if !d.dropIndexes(func(index Index) bool { return index.isCalled(e.Name) }) {
			return // a foreign key, a check or an index that is not unique
		}
	case sqltext.RenameIndex:
		if i := d.index(e.Name); i >= 0 && e.NewName != "" {
			d.Unique[i].Name = e.NewName
		}
	case sqltext.AddTrigger, sqltext.DropTrigger:
		d.triggers = slices.DeleteFunc(d.triggers, func(t sqltext.Edit) bool { return t.Name == e.Name })
		if e.Op == sqltext.AddTrigger {
			d.triggers = append(d.triggers, e.Edit)
		}
	}
	d.note(e.at)
}

func (t *Table) note(at finding.Position) {
	if len(t.Edits) == 0 || t.Edits[len(t.Edits)-1] != at {
		t.Edits = append(t.Edits, at)
	}
}

func (index Index) isCalled(name string) bool {
	return index.Name == name || index.alias == name ||
		len(name) >= maxName && index.Name[:min(len(index.Name), maxName)] == name[:maxName]
}

func (t *Table) index(name string) int {
	return slices.IndexFunc(t.Unique, func(index Index) bool { return index.isCalled(name) })
}

func (t *Table) addIndex(e edit) {
	index := Index{Name: e.Name, Columns: e.Columns, Where: e.Where, Position: e.at, nullsEqual: e.NullsEqual}
	switch {
	case e.Primary:
		index.Name, index.alias = cmp.Or(e.Name, defaultName(t.Name, "", "pkey")), "primary"
	case e.Name == "" && e.Constraint:
		index.Name, index.alias = defaultName(t.Name, strings.Join(e.Columns, "_"), "key"), e.Columns[0]
	case e.Name == "":
		index.Name = defaultName(t.Name, strings.Join(e.Columns, "_"), "idx")
	}
	i := slices.IndexFunc(t.Unique, func(other Index) bool { return other.Name == index.Name })
	switch {
	case i < 0, index.Name == sqltext.Gap:
		t.Unique = append(t.Unique, index)
	case !e.IfAbsent:
		t.Unique[i] = index
	}
}

// maxName is the length to which PostgreSQL cuts names.
const maxName = 63

// defaultName names an index as PostgreSQL does, which is how a later migration will drop it.
func defaultName(table, columns, suffix string) string {
	if columns != "" {
		columns = "_" + columns
	}
	for len(table)+len(columns)+1+len(suffix) > maxName {
		if len(table) >= len(columns) {
			table = table[:len(table)-1]
		} else {
			columns = columns[:len(columns)-1]
		}
	}
	return table + columns + "_" + suffix
}

func (t *Table) dropIndexes(goes func(Index) bool) bool {
	before := len(t.Unique)
	for _, index := range t.Unique {
		if goes(index) {
			t.dropped = append(t.dropped, index)
		}
	}
	t.Unique = slices.DeleteFunc(t.Unique, goes)
	return len(t.Unique) < before
}

func (t *Table) renameColumn(from, to string) {
	if column := t.Column(from); column != nil {
		column.Name = to
	}
	for i := range t.Unique {
		// An edit's lists may be shared with other tables.
		index := &t.Unique[i]
		index.Columns, index.Where = slices.Clone(index.Columns), slices.Clone(index.Where)
		if j := slices.Index(index.Columns, from); j >= 0 {
			index.Columns[j] = to
		}
		for j, test := range index.Where {
			if test.Column == from {
				index.Where[j].Column = to
			}
		}
	}
}

// runTriggers marks the columns that the table's triggers write.
func (d *definition) runTriggers(functions map[string]sqltext.Edit) {
	for _, trigger := range d.triggers {
		function, known := d.set.functions[trigger.Function]
		if !known {
			function, known = functions[trigger.Function]
		}
		if !known && strings.Contains(trigger.Function, "updated_at") { // from an extension, or made elsewhere
			function.Columns = []string{"updated_at"}
		}
		for i := range d.Columns {
			c := &d.Columns[i]
			moves := slices.Contains(trigger.Columns, c.Name) || slices.Contains(function.Columns, c.Name)
			c.Moving = c.Moving || moves && trigger.OnUpdate
			c.null = c.null && !slices.Contains(trigger.Fills, c.Name) && !slices.Contains(function.Fills, c.Name)
		}
	}
}
