package sqltext

import (
	"slices"
	"strings"
)

// createTrigger reads what follows CREATE TRIGGER.
func createTrigger(ts tokens) Edit {
	ts, _ = skip(ts, "if", "not", "exists")
	events, target, _ := ts.cut("on")
	e := on(AddTrigger, target)
	e.Name, e.OnUpdate = identifier(ts), events.has("update") && !events.has("of")
	if _, call, ok := target.cut("execute"); ok {
		e.Function = identifier(call.from(1))
		// PostgreSQL's moddatetime, and functions like it, are told which column to set.
		if argument := identifier(call.at(2).inner); e.Function == "moddatetime" || isUpdateTime(argument) {
			e.Columns = []string{argument}
		}
		return e
	}
	e.Columns, e.Fills = rewritten(target.from(1), e.Table)
	return e
}

// createRoutine reads what follows CREATE FUNCTION or CREATE PROCEDURE. Whether
// anything calls the routine is not followed, so an index that it adds is an Unread.
func createRoutine(ts tokens, depth int) []Edit {
	e := Edit{Op: AddFunction, Name: identifier(ts)}
	inner := bodyEdits(ts, depth)
	if _, body, ok := ts.cut("begin"); ok {
		for _, statement := range body.split(";") {
			if statement = afterControl(statement); depth < maxBodies {
				inner = append(inner, definition(statement, depth+1)...)
			}
		}
	}
	isTrigger := ts.has("returns", "trigger")
	for _, t := range ts {
		if t.quoted && isTrigger {
			moved, filled := rewritten(lex(t.text), "")
			e.Columns, e.Fills = append(e.Columns, moved...), append(e.Fills, filled...)
		}
	}
	all := []Edit{e}
	for _, edit := range inner {
		if edit.Op == AddIndex || edit.Op == Unread {
			all = append(all, Edit{Table: edit.Table, Namespace: edit.Namespace})
		}
	}
	return all
}

// rewritten returns the columns to which a trigger's body gives a new value each
// time that it runs, and all those to which it assigns:
//
//	NEW.updated_at := now();
//	UPDATE orders SET updated_at = CURRENT_TIMESTAMP WHERE id = NEW.id;
func rewritten(body tokens, table string) (moved, filled []string) {
	conditions := 0
	for _, statement := range body.split(";") {
		if statement.startsWith("end", "if") {
			conditions--
			continue
		}
		start := 0
		for i, t := range statement.until("case") {
			if t.is("if") && !statement.at(i-1).is("=") {
				conditions++
			}
			if t.isControl() || t.is("row") && statement.at(i-1).is("each") {
				start = i + 1
			}
		}
		for _, w := range rowWrites(statement[start:], table) {
			filled = append(filled, w.Column)
			// A condition on an updated_at nearly always asks whether the row has changed.
			always := conditions == 0 || isUpdateTime(w.Column)
			if always && slices.Contains([]ExprKind{Clock, Generated, Step}, w.Value.Kind) {
				moved = append(moved, w.Column)
			}
		}
	}
	return moved, filled
}

// rowWrites returns what one statement of a trigger writes to the row that fired it.
func rowWrites(ts tokens, table string) []Write {
	switch first := ts.at(0); {
	case first.is("update") && identifier(ts[1:]) == table, first.is("set") && ts.at(1).qualifier == "new":
		return writes(ts.clauses("set"))
	case first.qualifier == "new":
		_, value, _ := ts.cut("=")
		return []Write{{first.text, expression(value)}}
	}
	return nil
}

func isUpdateTime(column string) bool {
	return strings.Contains(column, "update") || strings.Contains(column, "modif")
}
