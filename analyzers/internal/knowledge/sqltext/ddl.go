package sqltext

import (
	"regexp"
	"slices"
	"strings"
)

// maxBodies bounds how deep strings that hold SQL are read inside one another.
const maxBodies = 4

// Edits returns, in order, what the statements of a script do to tables. It
// accepts any text. A statement about a table that it cannot read is an Unread.
func Edits(script string) []Edit { return edits(script, 0) }

func edits(script string, depth int) []Edit {
	if depth > maxBodies {
		return []Edit{{Table: Gap}}
	}
	s := flatten(script)
	var all []Edit
	for _, flat := range statements(s.flat) {
		whole := balanced(flat)
		for _, e := range definition(afterControl(nest(flat)), depth) {
			if !whole {
				e = Edit{Offset: e.Offset, Table: e.Table, Namespace: e.Namespace}
			}
			all = append(all, e)
		}
	}
	if s.unclosed { // any statement may be hidden in what follows the opening quote
		all = append(all, Edit{Offset: s.flat.at(len(s.flat) - 1).offset, Table: Gap})
	}
	return all
}

// statements cuts tokens that are not yet nested, so that a parenthesis left
// open spoils one statement only. The body of a trigger or routine stays whole.
func statements(flat tokens) []tokens {
	var all []tokens
	start, blocks, routine := 0, 0, false
	for i, t := range flat {
		before, next := flat.at(i-1), flat.at(i+1)
		switch {
		case t.is("trigger", "procedure", "function") && flat[start].is("create") && i-start < 12:
			routine = !flat[start:i].has("table") && !flat[start:i].has("index")
		case routine && t.is("begin", "case") && !before.is("end"):
			blocks++
		case routine && t.is("end") && !next.is("if", "loop", "while", "repeat"):
			blocks--
		case blocks > 0:
		case t.is(";"):
			all, start, blocks, routine = append(all, flat[start:i]), i+1, 0, false
		case i > start && t.is("create", "alter") && next.is("table", "unique", "index") && !before.isControl():
			all, start, routine = append(all, flat[start:i]), i, false // the last one had no semicolon
		}
	}
	return append(all, flat[start:])
}

func balanced(flat tokens) bool {
	open := 0
	for _, t := range flat {
		if t.is("(") {
			open++
		} else if t.is(")") {
			open--
		}
	}
	return open == 0
}

func (t token) isControl() bool { return t.is("begin", "then", "else", "loop") }

// afterControl skips to the statement in "IF NOT EXISTS (...) THEN ALTER TABLE ...".
// Such tests nearly always make a migration safe to run again, so it is taken to run.
func afterControl(ts tokens) tokens {
	if ts.at(0).is("create", "alter") {
		return ts
	}
	for i, t := range ts {
		if t.is("create", "alter", "drop", "execute", "set", "update") && ts.at(i-1).isControl() {
			return ts[i:]
		}
	}
	return ts
}

// definition reads one statement.
func definition(ts tokens, depth int) []Edit {
	var all []Edit
	switch first := ts.at(0); {
	case first.is("do"):
		return bodyEdits(ts, depth)
	case first.is("execute", "prepare", "set"):
		all = dynamic(ts, depth)
	case first.is("create"):
		all = create(ts, depth)
	case ts.startsWith("alter", "table"):
		all = alterTable(ts[2:])
	case ts.startsWith("alter", "index"):
		rest, _ := skip(ts[2:], "if", "exists")
		if _, to, ok := rest.cut("rename", "to"); ok {
			all = []Edit{{Op: RenameIndex, Name: identifier(rest), NewName: identifier(to)}}
		}
	case ts.startsWith("rename", "table"):
		for _, pair := range ts[2:].split(",") {
			e := on(RenameTable, pair)
			e.NewName = identifier(pair.from(2))
			all = append(all, e)
		}
	case first.is("drop"):
		all = drop(ts[1:])
	}
	for i := range all {
		all[i].Offset = ts[0].offset
	}
	return all
}

// bodyEdits reads the statements in a DO block or in a function's quoted body.
func bodyEdits(ts tokens, depth int) []Edit {
	var all []Edit
	for _, t := range ts {
		if t.quoted {
			for _, e := range edits(t.text, depth+1) {
				e.Offset += t.offset + 1
				all = append(all, e)
			}
		}
	}
	return all
}

var formatVerb = regexp.MustCompile(`%(\d+\$)?[ILsil]`)

// dynamic reads the SQL that a script puts together from strings:
//
//	EXECUTE format('ALTER TABLE %I ADD UNIQUE (key)', name);
//	SET @sql = IF(@missing, 'CREATE UNIQUE INDEX ...', 'SELECT 1');
func dynamic(ts tokens, depth int) []Edit {
	var text strings.Builder
	for rest := range ts.suffixes() {
		switch t := rest[0]; {
		case t.quoted:
			text.WriteString(formatVerb.ReplaceAllString(strings.ReplaceAll(t.text, "''", "'"), Gap))
			if !rest.at(1).is("||") {
				text.WriteString(";")
			}
		case t.is("||") && !rest.at(1).quoted && !rest.at(1).is("||"):
			text.WriteString(Gap)
		}
	}
	return edits(text.String(), depth+1)
}

func create(ts tokens, depth int) []Edit {
	modifiers := ts.until("table", "index", "trigger", "function", "procedure", "view", "type", "schema", "as", "on")
	rest := ts.from(len(modifiers) + 1)
	switch object := ts.at(len(modifiers)); {
	case object.is("table"):
		return createTable(modifiers, rest)
	case object.is("index") && modifiers.has("unique"):
		return []Edit{createIndex(rest)}
	case object.is("trigger"):
		return []Edit{createTrigger(rest)}
	case object.is("function", "procedure"):
		return createRoutine(rest, depth)
	}
	return nil
}

// createIndex reads what follows CREATE UNIQUE INDEX.
func createIndex(ts tokens) Edit {
	ts, _ = skip(ts, "concurrently")
	ts, ifAbsent := skip(ts, "if", "not", "exists")
	name, target, _ := ts.cut("on")
	target, _ = skip(target, "only")
	e := on(AddIndex, target)
	e.IfAbsent = ifAbsent
	if len(name) > 0 {
		e.Name = identifier(name)
	}
	return withKey(e, target.from(1))
}

// withKey gives an index the first list of columns in ts, and the condition after it.
func withKey(e Edit, ts tokens) Edit {
	if i := slices.IndexFunc(ts, func(t token) bool { return t.kind == group }); i >= 0 {
		e.Columns = keyColumns(ts[i].inner)
	}
	if len(e.Columns) == 0 || slices.ContainsFunc(e.Columns, func(c string) bool { return strings.Contains(c, Gap) }) {
		return Edit{Table: e.Table, Namespace: e.Namespace}
	}
	e.NullsEqual = ts.has("nulls", "not", "distinct")
	e.Where = scope{}.tests(ts.clauses("where"))
	return e
}

func drop(ts tokens) []Edit {
	object := ts.at(0)
	ts, _ = skip(ts.from(1), "concurrently")
	ts, _ = skip(ts, "if", "exists")
	names, table, _ := ts.cut("on")
	var all []Edit
	for _, name := range names.split(",") {
		e := Edit{Name: identifier(name)}
		if len(table) > 0 {
			e.Table, e.Namespace = identifier(table), table[0].qualifier
		}
		switch {
		case object.is("table"):
			e = on(DropTable, name)
		case object.is("index"):
			e.Op = DropIndex
		case object.is("trigger"):
			e.Op = DropTrigger
		default:
			continue
		}
		all = append(all, e)
	}
	return all
}

// on returns an edit of the table that ts starts with.
func on(op Op, ts tokens) Edit {
	return Edit{Op: op, Table: identifier(ts), Namespace: ts.at(0).qualifier}
}

// identifier returns the name that ts starts with, or Gap. SQLite takes a string for a name too.
func identifier(ts tokens) string {
	if t := ts.at(0); t.isKnownName() || t.quoted && t.text != "" && !strings.Contains(t.text, Gap) {
		return strings.ToLower(t.text)
	}
	return Gap
}

// skip returns ts without the keywords that it may start with.
func skip(ts tokens, phrase ...string) (rest tokens, found bool) {
	if ts.startsWith(phrase...) {
		return ts[len(phrase):], true
	}
	return ts, false
}

// UniqueIndex returns the edit for an index that is declared outside SQL, from
// its columns or expressions and from its condition, which may be "".
func UniqueIndex(keys []string, condition string) Edit {
	return withKey(Edit{Op: AddIndex}, lex("("+strings.Join(keys, ", ")+") WHERE "+condition))
}
