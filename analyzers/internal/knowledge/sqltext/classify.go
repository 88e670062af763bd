package sqltext

import (
	"slices"
	"strings"
)

// Classify tells what text does. Of several statements it describes the one that
// is nearest to being a guard. It accepts any text, in time linear in its length.
//
// The text may be put together from a builder's calls: its clauses may come in
// any order and more than once, and _x_ stands for a piece that is not known.
func Classify(text string) Statement {
	var best Statement
	for _, ts := range lex(text).split(";") {
		best = stronger(best, classify(ts))
	}
	slices.Sort(best.Identity)
	best.Identity = slices.Compact(best.Identity)
	return best
}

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

func classify(ts tokens) Statement {
	if ts.at(0).kind == group { // (SELECT ...) UNION ...
		return classify(ts[0].inner)
	}
	switch first := ts.at(0); {
	case first.is("with"):
		return classifyWith(ts)
	case first.is("select"):
		return classifySelect(ts)
	case first.is("do"): // MySQL's SELECT with no result
		s, _ := advisory(ts)
		s.Returns, s.Flag = false, false
		return s
	case first.is("insert", "replace"):
		return classifyInsert(ts)
	case first.is("merge"):
		return classifyMerge(ts)
	case first.is("update"):
		return classifyUpdate(ts, nil)
	case first.is("delete"):
		return classifyDelete(ts, nil)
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
	if t := ts.at(0); t.isName() && t.text != unknown && t.text != "" {
		return Statement{Kind: kind, Table: t.text, Name: verb + " " + t.text}
	}
	verb, _, _ = strings.Cut(verb, " ")
	return Statement{Kind: kind, Name: verb}
}

// classifyWith describes the strongest of a statement and its common table
// expressions. What it returns is always the statement's own.
func classifyWith(ts tokens) Statement {
	head := ts.until("select", "insert", "update", "delete", "merge")
	body := ts[len(head):]
	var s Statement
	switch {
	case body.startsWith("update"):
		s = classifyUpdate(body, head)
	case body.startsWith("delete"):
		s = classifyDelete(body, head)
	default:
		s = classify(body)
	}
	returns := s.Returns
	for i, t := range head {
		if t.kind != group || !head.at(i-1).is("as", "materialized") {
			continue
		}
		s = stronger(s, classify(t.inner))
	}
	s.Returns = returns
	if body.startsWith("select") && (s.Kind == InsertOnce || s.Kind == UpdateOnce) {
		first := body[1:].until(",", "from")
		s.Flag = s.Flag || first.mentions("exists", "count", "true") && !first.startsWith("not")
		if body.has("union") && !s.Flag {
			// It inserts or else reads, and gives winner and loser the same row.
			s.Kind = Upsert
		}
	}
	return s
}

func classifySelect(ts tokens) Statement {
	if s, ok := advisory(ts); ok {
		return s
	}
	var from tokens
	if _, after, ok := ts.cut("from"); ok && after.at(0).isName() {
		from = after
	} else {
		for rest := range ts.suffixes() {
			if rest.startsWith("from") && rest.at(1).isName() {
				from = rest[1:]
				break
			}
		}
	}
	s := about(Select, "SELECT FROM", from)
	s.Returns = true
	if ts.holds("for", "update") || ts.holds("for", "no", "key", "update") {
		s.Kind, s.Name = LockRows, s.Name+" FOR UPDATE"
		s.Identity = equalities(ts.clauses("where"))
		for _, condition := range ts.clauses("where") {
			for rest := range condition.suffixes() {
				if rest[0].isName() {
					s.Columns = append(s.Columns, rest[0].text)
				}
			}
		}
	}
	return s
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

// generated reports whether an expression has a new value each time it is run.
// A clock that may be cut to a period is taken to have been.
func generated(ts tokens) bool {
	random := ts.mentions("gen_random_uuid", "uuid_generate_v1", "uuid_generate_v1mc", "uuid_generate_v4", "uuid_generate_v7",
		"uuidv4", "uuidv7", "uuid_short", "random", "rand", "randomblob", "gen_random_bytes", "nextval", "pg_backend_pid")
	for rest := range ts.suffixes() {
		random = random || rest.startsWith("uuid") && rest.at(1).kind == group
	}
	return random || readsClock(ts) &&
		!ts.mentions("date", "current_date", "date_trunc", "date_bin", "date_part", "date_format", "to_char", "strftime", "extract", "year", "month")
}

func readsClock(ts tokens) bool {
	return ts.mentions("now", "current_timestamp", "current_date", "localtimestamp", "clock_timestamp", "statement_timestamp",
		"transaction_timestamp", "utc_timestamp", "unix_timestamp", "sysdate")
}
