package sqltext

import (
	"regexp"
	"slices"
	"strings"
)

// Classify tells what text does. Of several statements it describes the one that
// is nearest to being a guard. It accepts any text, in time linear in its length.
//
// The text may be put together from a builder's calls: its clauses may come in
// any order and more than once, and Gap stands for a piece that is not known.
func Classify(text string) Statement { return Build([]string{text}, nil) }

var queryName = regexp.MustCompile(`(?:--|/\*|#) *name: *(\w+)`)

// stronger prefers a unless b is nearer to being a guard.
func stronger(a, b Statement) Statement {
	order := []Kind{
		Other, Select, Begin, Commit, Rollback, Delete, Update, Upsert,
		Unlock, Insert, LockRows, WaitLock, TryLock, UpdateOnce, InsertOnce,
	}
	if slices.Index(order, b.Kind) > slices.Index(order, a.Kind) {
		return b
	}
	return a
}

func classify(ts tokens, with views) Statement {
	if ts.at(0).kind == group { // (SELECT ...) UNION ...
		return classify(ts[0].inner, with)
	}
	switch first := ts.at(0); {
	case first.is("with"):
		return classifyWith(ts, with)
	case first.is("select"):
		return classifySelect(ts, with)
	case first.is("do"): // MySQL's SELECT with no result
		s, _ := advisory(ts)
		s.Returns, s.Flag = false, false
		return s
	case first.is("insert", "replace"):
		return classifyInsert(ts, with)
	case first.is("merge"):
		return classifyMerge(ts)
	case first.is("update"):
		return classifyUpdate(ts, with)
	case first.is("delete"):
		return classifyDelete(ts, with)
	case ts.startsWith("lock", "table") && (!ts.has("mode") || ts.has("exclusive") && !ts.has("in", "row")):
		return about(LockRows, "LOCK TABLE", ts[2:])
	case first.is("begin"), ts.startsWith("start", "transaction"):
		return Statement{Kind: Begin, Name: "BEGIN"}
	case first.is("commit", "end"):
		return Statement{Kind: Commit, Name: "COMMIT"}
	case first.is("rollback", "abort") && !ts.has("to"):
		return Statement{Kind: Rollback, Name: "ROLLBACK"}
	}
	return Statement{}
}

// about returns a statement on the table that ts starts with, modifiers apart.
func about(kind Kind, verb string, ts tokens) Statement {
	for ts.at(0).is("into", "from", "only", "or", "ignore", "replace", "abort", "fail", "rollback",
		"low_priority", "high_priority", "delayed", "quick") {
		ts = ts[1:]
	}
	if t := ts.at(0); t.isKnownName() {
		return Statement{Kind: kind, Table: t.text, Name: verb + " " + t.text}
	}
	verb, _, _ = strings.Cut(verb, " ")
	return Statement{Kind: kind, Name: verb}
}

// advisory describes the first call of a lock function in a SELECT. The _shared
// locks do not exclude one another, so they are not guards.
func advisory(ts tokens) (Statement, bool) {
	for rest := range ts.suffixes() {
		function, args := rest[0], rest.at(1)
		if !function.isName() || args.kind != group {
			continue
		}
		s := Statement{Name: function.text, Returns: true, Session: !strings.Contains(function.text, "_xact_")}
		key := args.inner
		switch function.text {
		case "pg_try_advisory_lock", "pg_try_advisory_xact_lock":
			s.Kind = TryLock
		case "pg_advisory_lock", "pg_advisory_xact_lock":
			s.Kind = WaitLock
		case "pg_advisory_unlock", "pg_advisory_unlock_all":
			s.Kind = Unlock
		case "get_lock":
			s.Kind, s.Name = TryLock, "GET_LOCK"
			var timeout tokens
			if key, timeout, _ = key.cut(","); strings.HasPrefix(timeout.at(0).text, "-") {
				s.Kind = WaitLock
			}
		case "release_lock", "release_all_locks":
			s.Kind, s.Name = Unlock, strings.ToUpper(function.text)
		default:
			if strings.Contains(function.text, "_advisory_") && strings.HasSuffix(function.text, "_shared") {
				return Statement{Name: function.text, Returns: true}, true
			}
			continue
		}
		// In a WHERE clause, a try-lock picks the rows instead.
		s.Flag = s.Kind == TryLock && ts.until(",", "from", "where").mentions(function.text)
		s.Identity, s.Generated = key.boundValues(), generated(key)
		return s, true
	}
	return Statement{}, false
}
