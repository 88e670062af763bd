package sqltext

import (
	"slices"
	"strings"
)

// createTable reads what follows CREATE TABLE.
func createTable(modifiers, ts tokens) []Edit {
	ts, ifAbsent := skip(ts, "if", "not", "exists")
	e := on(CreateTable, ts)
	e.IfAbsent = ifAbsent
	body, options := ts.at(1), ts.from(2)
	_, engine, _ := ts.cut("engine")
	engine, _ = skip(engine, "=")
	switch _, parent, isPartition := ts.cut("partition", "of"); {
	case modifiers.has("temp"), modifiers.has("temporary"), strings.HasSuffix(engine.at(0).text, "mergetree"):
		e.Op = CreateOther
	case isPartition && e.Table == Gap:
		return nil
	case isPartition: // which may get indexes that its parent lacks
		return []Edit{on(Unread, parent)}
	case body.kind != group || body.isQuery() || options.has("as") || options.has("select"):
		e.Parts = []Edit{{Op: Unread}}
	default:
		for _, item := range body.inner.split(",") {
			e.Parts = append(e.Parts, element(item)...)
		}
		if options.startsWith("primary", "key") { // as Spanner has it
			e.Parts = append(e.Parts, element(options)...)
		}
		if options.has("inherits") {
			e.Parts = append(e.Parts, Edit{Op: Unread})
		}
	}
	return []Edit{e}
}

// element reads a column or a constraint, as CREATE TABLE lists it or ALTER TABLE adds it.
func element(ts tokens) []Edit {
	index := Edit{Op: AddIndex, Constraint: true}
	if rest, ok := skip(ts, "constraint"); ok {
		if ts, _ = skip(rest, "if", "not", "exists"); !ts.at(0).is("unique", "primary", "foreign", "check") {
			index.Name, ts = identifier(ts), ts.from(1)
		}
	}
	switch first, next := ts.at(0), ts.at(1); {
	case len(ts) == 0, first.is("foreign", "check"), isPlainIndex(ts):
		return nil
	case ts.has("using", "index") && !ts.has("index", "tablespace"):
		return []Edit{{Op: RenameIndex, Name: identifier(ts[len(ts.until("index")):].from(1)), NewName: index.Name}}
	case ts.startsWith("primary", "key"):
		index.Primary = true
	case first.is("unique"):
		if next.is("key", "index") {
			ts = ts[1:]
		}
		if name := ts.at(1); name.isName() && !name.is("nulls", "using") {
			index.Name = name.text
		}
	case first.is("exclude") && (next.is("using") || next.kind == group):
		// Refuses a second row, as a unique index does.
	case first.is("like"), identifier(ts) == Gap:
		return []Edit{{Op: Unread}}
	default:
		return column(ts)
	}
	if ts.has("conflict", "replace") { // SQLite then overwrites the first row
		return nil
	}
	return []Edit{withKey(index, ts)}
}

// isPlainIndex tells MySQL's "KEY by_name (name)" from a column "key varchar(64)".
func isPlainIndex(ts tokens) bool {
	if ts.at(0).is("fulltext", "spatial", "inverted") && ts.at(1).is("key", "index") {
		return true
	}
	listsColumns := func(t token) bool {
		return t.inner.at(0).isName() && !t.inner.at(0).is("max") || t.inner.at(0).kind == group
	}
	return ts.at(0).is("key", "index", "fulltext", "spatial") &&
		(listsColumns(ts.at(1)) || listsColumns(ts.at(2)) || ts.at(2).is("using"))
}

// column reads a column's definition, and the constraints in it.
func column(ts tokens) []Edit {
	name, rest := identifier(ts), ts[1:]
	c := Edit{Op: AddColumn, Name: name}
	primary := rest.has("primary", "key")
	_, value, hasDefault := rest.cut("default")
	hasDefault = hasDefault && !rest.has("set", "default") // of a foreign key
	_, onUpdate, _ := rest.cut("on", "update")
	c.Moving = readsClock(onUpdate[:min(2, len(onUpdate))])
	switch typ := rest.at(0); {
	case typ.is("serial", "bigserial", "smallserial", "serial2", "serial4", "serial8"),
		rest.has("auto_increment"), rest.has("autoincrement"), rest.has("auto_random"), rest.has("as", "identity"),
		typ.is("integer") && primary && !hasDefault: // SQLite's row ID
		c.Default.Kind = Generated
	case hasDefault:
		c.Default = defaultValue(value)
		c.Null = c.Default == Expr{Kind: Literal, Text: "null"}
	default:
		c.Null = !primary && !rest.has("not", "null") && !rest.has("as")
	}

	all := []Edit{c}
	for i, t := range rest {
		if (t.is("unique") || rest[i:].startsWith("primary", "key")) && !rest.has("conflict", "replace") {
			index := Edit{Op: AddIndex, Columns: []string{name}, Constraint: true, Primary: t.is("primary")}
			index.NullsEqual = rest[i+1:].startsWith("nulls", "not")
			if rest.at(i - 2).is("constraint") {
				index.Name = identifier(rest[i-1:])
			}
			if len(all) > 2 {
				return append(all, Edit{Op: Unread})
			}
			all = append(all, index)
		}
	}
	return all
}

func defaultValue(ts tokens) Expr {
	rest := ts.from(1).until("not", "null", "primary", "unique", "references", "check", "constraint", "on", "comment",
		"collate", "after", "first")
	return expression(ts[:min(len(ts), 1+len(rest))])
}

// alterTable reads what follows ALTER TABLE.
func alterTable(ts tokens) []Edit {
	ts, _ = skip(ts, "if", "exists")
	ts, _ = skip(ts, "only")
	table := on(Unread, ts)
	var all []Edit
	for _, action := range ts.from(1).split(",") {
		for _, e := range alteration(action) {
			e.Table, e.Namespace = table.Table, table.Namespace
			all = append(all, e)
		}
	}
	return all
}

func alteration(ts tokens) []Edit {
	verb := ts.at(0)
	ts, isColumn := skip(ts.from(1), "column")
	ts, _ = skip(ts, "if", "exists")
	switch {
	case verb.is("add"):
		ts, ifAbsent := skip(ts, "if", "not", "exists")
		var all []Edit
		for _, item := range ts.bare().split(",") {
			if isColumn && len(item) > 0 {
				all = append(all, column(item)...)
			} else if !item.startsWith("partition") {
				all = append(all, element(item)...)
			}
		}
		for i := range all {
			all[i].IfAbsent = ifAbsent
		}
		return all
	case verb.is("drop"):
		return dropped(ts, isColumn)
	case verb.is("rename"):
		return renamed(ts, isColumn)
	case verb.is("modify") && len(ts) > 1:
		all := column(ts)
		all[0].Op = ModifyColumn
		return all
	case verb.is("change") && len(ts) > 2:
		all := column(ts[1:])
		all[0].Op = ModifyColumn
		return slices.Insert(all, 0, Edit{Op: RenameColumn, Name: identifier(ts), NewName: all[0].Name})
	case verb.is("alter") && ts.has("as", "identity"):
		return []Edit{{Op: SetDefault, Name: identifier(ts), Default: Expr{Kind: Generated}}}
	case verb.is("alter") && ts.from(1).startsWith("set", "default"):
		return []Edit{{Op: SetDefault, Name: identifier(ts), Default: defaultValue(ts[3:])}}
	case verb.is("alter") && ts.has("drop", "default"), verb.is("alter") && ts.has("drop", "identity"):
		return []Edit{{Op: SetDefault, Name: identifier(ts)}}
	case verb.is("alter", "owner", "set", "reset", "enable", "disable", "force", "no", "validate", "replica", "cluster",
		"detach", "engine", "comment", "convert", "default", "character", "algorithm", "lock", "auto_increment", "row_format"):
		if !ts.has("primary", "key") {
			return nil // none of these adds an index
		}
	}
	return []Edit{{Op: Unread}}
}

// dropped reads what follows ALTER TABLE t DROP.
func dropped(ts tokens, isColumn bool) []Edit {
	switch {
	case isColumn:
	case ts.startsWith("primary", "key"):
		return []Edit{{Op: DropIndex, Name: "primary"}}
	case ts.at(0).is("foreign", "check", "partition"):
		return nil
	case ts.at(0).is("constraint", "index", "key") && len(ts) > 1:
		ts, _ = skip(ts[1:], "if", "exists")
		if identifier(ts) == Gap {
			return []Edit{{Op: Unread}}
		}
		return []Edit{{Op: DropIndex, Name: identifier(ts)}}
	}
	return []Edit{{Op: DropColumn, Name: identifier(ts)}}
}

// renamed reads what follows ALTER TABLE t RENAME.
func renamed(ts tokens, isColumn bool) []Edit {
	e := Edit{Op: RenameColumn, Name: identifier(ts), NewName: identifier(ts.from(max(0, len(ts)-1)))}
	switch {
	case isColumn:
	case len(ts) < 3:
		e.Op, e.Name = RenameTable, ""
	case len(ts) > 3 && ts[0].is("constraint", "index", "key"):
		e.Op, e.Name = RenameIndex, identifier(ts[1:])
	}
	return []Edit{e}
}
