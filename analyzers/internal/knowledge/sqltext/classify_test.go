package sqltext_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

// kinds lists texts by the kind that they have.
func kinds() map[sqltext.Kind][]string {
	return map[sqltext.Kind][]string{
		sqltext.Other: {
			"", " ", "_x_", "CREATE TABLE t (id int)", "-- INSERT INTO t VALUES (1)", "ROLLBACK TO SAVEPOINT a",
			"SELECT pg_try_advisory_lock_shared($1)", "SELECT pg_advisory_xact_lock_shared(1)",
			"LOCK TABLE t IN SHARE MODE", "LOCK TABLE t IN ROW EXCLUSIVE MODE",
		},
		sqltext.Select: {
			"SELECT 1 FROM t WHERE id = $1", "SELECT * FROM t FOR SHARE", "SELECT * FROM t FOR KEY SHARE",
			"SELECT 'FOR UPDATE', 'pg_try_advisory_lock(1)' FROM t", "SELECT * FROM t /* FOR UPDATE */",
			"SELECT $q$ FOR UPDATE $q$", `SELECT "for" "update" FROM t`, "WITH a AS (SELECT 1) SELECT * FROM a",
			"(SELECT 1) UNION (SELECT 2)", "SELECT 'a; DELETE FROM t'",
		},
		sqltext.Insert: {
			"INSERT INTO t (a) VALUES ($1)", "INSERT INTO t (a) VALUES ('ON CONFLICT DO NOTHING')",
			"INSERT INTO t (a) SELECT $1 WHERE NOT EXISTS (SELECT 1 FROM t WHERE a = $1)",
			"INSERT INTO t (a) VALUES (1) -- ON CONFLICT DO NOTHING", "INSERT INTO t SET a = ?",
			"INSERT INTO t (a) VALUES (replace($1, 'a', 'b'))", "INSERT INTO _x_ VALUES (?)",
		},
		sqltext.InsertOnce: {
			"INSERT INTO t (a) VALUES ($1) ON CONFLICT DO NOTHING", "INSERT INTO t(a) VALUES($1) ON CONFLICT(a)DO NOTHING",
			"INSERT INTO t (a) VALUES ($1) ON CONFLICT ON CONSTRAINT t_a DO NOTHING",
			"INSERT INTO t (a) VALUES ($1) ON CONFLICT (a) WHERE live DO NOTHING",
			"INSERT IGNORE INTO `t` (`a`) VALUES (?)", "INSERT OR IGNORE INTO t VALUES (?)",
			"# it's once\nINSERT IGNORE t VALUES (?)", `INSERT INTO t VALUES ('it\'s') ON DUPLICATE KEY UPDATE id = id`,
			`INSERT INTO t VALUES ('\') ON CONFLICT DO NOTHING`,
			"INSERT INTO t (id) VALUES (?) ON DUPLICATE KEY UPDATE t.id=t.id",
			"INSERT INTO t (a) VALUES (?) ON DUPLICATE KEY UPDATE id = LAST_INSERT_ID(id)",
			"INSERT INTO t (a) VALUES ($1) ON CONFLICT (a) DO UPDATE SET s = 'p' WHERE t.s = 'failed'",
			"INSERT INTO t (a) VALUES ($1) ON CONFLICT (a) DO UPDATE SET a = $1 RETURNING xmax = 0",
			"WITH i AS (INSERT INTO t VALUES ($1) ON CONFLICT DO NOTHING RETURNING a) SELECT a FROM i",
			"BEGIN; INSERT INTO t VALUES (1) ON CONFLICT DO NOTHING; COMMIT",
			"MERGE INTO t USING (SELECT $1 a) s ON t.a = s.a WHEN NOT MATCHED THEN INSERT (a) VALUES (s.a)",
			"INSERT INTO t ON CONFLICT DO NOTHING", "INSERT INTO _x_ WHERE _x_ ON CONFLICT DO UPDATE SET _x_ = _x_",
			"INSERT INTO _x_ ON DUPLICATE KEY UPDATE SET id = id",
		},
		sqltext.Upsert: {
			"INSERT INTO t (a) VALUES ($1) ON CONFLICT (a) DO UPDATE SET a = excluded.a",
			"INSERT INTO t (a) VALUES ($1) ON CONFLICT (a) WHERE live DO UPDATE SET a = t.a",
			"INSERT INTO t (a) SELECT a FROM u WHERE b ON CONFLICT (a) DO UPDATE SET n = 1",
			"INSERT INTO t (a) VALUES (?) ON DUPLICATE KEY UPDATE id = id, n = n + 1",
			"INSERT INTO t (a) VALUES (?) ON DUPLICATE KEY UPDATE a = VALUES(a)",
			"REPLACE INTO t VALUES (?)", "INSERT OR REPLACE INTO t VALUES (?)",
			"MERGE INTO t USING s ON t.a = s.a WHEN MATCHED THEN UPDATE SET n = 1 WHEN NOT MATCHED THEN INSERT VALUES (1)",
			"WITH i AS (INSERT INTO t VALUES ($1) ON CONFLICT DO NOTHING RETURNING a) SELECT a FROM i UNION ALL SELECT a FROM t",
		},
		sqltext.Update: {
			"UPDATE t SET s = 'paid' WHERE id = $1", "UPDATE t SET s = 'paid'",
			"UPDATE t SET balance = balance - $1 WHERE balance >= $1", "UPDATE t SET n = n+1 WHERE id = ? AND n < 5",
			"UPDATE t SET id = id WHERE id = $1", "UPDATE t SET id = $1, n = 2 WHERE id = $1",
			"UPDATE t SET s = 'a' WHERE s = 'a'", "UPDATE t SET s = 'b' WHERE s IN ('a', 'b')",
			"UPDATE t SET s = 'charging' WHERE s <> 'paid'", "UPDATE t SET s = 'charging' WHERE s NOT IN ('paid')",
			"UPDATE t SET at = now() WHERE at IS NOT NULL", "UPDATE t SET s = 'b' WHERE s = 'a' OR id = $1",
			"UPDATE t SET s = 'b' WHERE note = 's'", "UPDATE t SET s = 'b' WHERE id = $1 RETURNING s",
			"UPDATE t SET s = 'b' WHERE id = (SELECT max(id) FROM t)", "UPDATE t SET s = 'b' WHERE id = ? ORDER BY s",
			"UPDATE _x_ SET _x_ WHERE id = ?", "UPDATE _x_ SET s = ? WHERE _x_",
			"MERGE INTO t USING s ON t.a = s.a WHEN MATCHED THEN UPDATE SET n = 1",
		},
		sqltext.UpdateOnce: {
			"UPDATE t SET s = 'b' WHERE id = $1 AND s = 'a'", `UPDATE "app"."t" x SET "s"=$2 WHERE x."s"=$3`,
			"UPDATE `t` SET `s`=? WHERE `t`.`s`<>?", "UPDATE t SET s='b' WHERE s!='b'", "UPDATE t SET s=:new WHERE s=:old",
			"UPDATE t SET s = @new WHERE s = @old", "UPDATE t SET s = 'b'::state WHERE 'a' = s",
			"UPDATE t SET s = 'b' WHERE s NOT IN ('b', 'c')", "UPDATE t SET s = $1 WHERE s IS DISTINCT FROM $1",
			"UPDATE t SET at = now() WHERE at IS NULL", "UPDATE t SET at = NULL WHERE at IS NOT NULL",
			"UPDATE t SET paid = true WHERE NOT paid", "UPDATE t SET v = v + 1 WHERE id = $1 AND v = $2",
			"UPDATE t SET due = due + interval '1 month' WHERE due <= now()", "UPDATE t SET period = $2 WHERE period < $2",
			"UPDATE t SET until = $2 WHERE id = $1 AND (until IS NULL OR until < now())",
			"UPDATE t SET s = 'b', at = now() WHERE s = 'a' OR (s = 'b' AND at < $1)",
			"UPDATE t SET owner = $1 WHERE id IN (SELECT id FROM t FOR UPDATE SKIP LOCKED) RETURNING id",
			"WITH n AS (SELECT id FROM t FOR UPDATE SKIP LOCKED) UPDATE t SET o = 1 FROM n WHERE t.id = n.id",
			"UPDATE t SET s = 'b' WHERE id = (SELECT id FROM t WHERE s = 'a' LIMIT 1 FOR UPDATE)",
			"WITH x AS (UPDATE t SET s = 'b' WHERE s = 'a' RETURNING id) SELECT id FROM x",
			"DELETE FROM t WHERE id = $1 RETURNING amount",
			"UPDATE t SET state = ? WHERE id = ? WHERE state = ?", "UPDATE _x_ WHERE s = ? SET n = ? SET s = ?",
			"UPDATE _x_ SET _x_ WHERE id = ? AND s = ?",
			"MERGE INTO t USING s ON t.a = s.a WHEN MATCHED AND t.n = 0 THEN UPDATE SET n = 1",
		},
		sqltext.Delete: {"DELETE FROM t WHERE id = $1"},
		sqltext.LockRows: {
			"SELECT * FROM t FOR UPDATE", "SELECT * FROM t FOR NO KEY UPDATE", "SELECT * FROM t FOR UPDATE OF t SKIP LOCKED",
			"SELECT * FROM _x_ FOR UPDATE WHERE id = ?", "WITH a AS (SELECT * FROM t FOR UPDATE) SELECT * FROM a",
			"LOCK TABLE t", "LOCK TABLE t IN EXCLUSIVE MODE",
		},
		sqltext.TryLock:  {"SELECT pg_try_advisory_lock($1)", "SELECT pg_catalog.pg_try_advisory_xact_lock (1, 2)", "SELECT GET_LOCK(?, 0)"},
		sqltext.WaitLock: {"SELECT pg_advisory_lock(1)", "SET lock_timeout = 5; SELECT pg_advisory_xact_lock(1)", "SELECT GET_LOCK('a', -1)"},
		sqltext.Unlock:   {"SELECT pg_advisory_unlock($1)", "SELECT pg_advisory_unlock_all()", "SELECT RELEASE_LOCK(?)", "DO RELEASE_LOCK(?)"},
		sqltext.Begin:    {"BEGIN", "BEGIN IMMEDIATE;", "START TRANSACTION"},
		sqltext.Commit:   {"COMMIT"},
		sqltext.Rollback: {"ROLLBACK"},
	}
}

func TestKind(t *testing.T) {
	spellings := map[string]func(string) string{
		"as it is":        func(s string) string { return s },
		"lower case":      strings.ToLower,
		"upper case":      strings.ToUpper,
		"byte-order mark": func(s string) string { return "\ufeff" + s },
		"sqlc's header":   func(s string) string { return "-- name: Claim :one `x`\r\n" + s + "\r\n" },
		"CRLF":            func(s string) string { return betweenWords(s, "\r\n\t") },
		"comments":        func(s string) string { return betweenWords(s, "/* do nothing */") },
	}
	for want, texts := range kinds() {
		for _, text := range texts {
			for name, spell := range spellings {
				if got := sqltext.Classify(spell(text)).Kind; got != want {
					t.Errorf("%s: %q has kind %d, want %d", name, spell(text), got, want)
				}
			}
		}
	}
}

// betweenWords replaces the spaces of a text that has no line comment.
func betweenWords(text, gap string) string {
	if strings.Contains(text, "--") || strings.Contains(text, "#") || strings.Contains(text, "/*") {
		return text
	}
	return strings.ReplaceAll(text, " ", gap)
}

func TestStatement(t *testing.T) {
	type S = sqltext.Statement
	const once, into = sqltext.InsertOnce, "INSERT INTO t"
	for text, want := range map[string]S{
		`INSERT INTO app."T" (id, a, b) VALUES ($1, lower($3), $2) ON CONFLICT (a) DO NOTHING RETURNING id`: {
			Kind: once, Table: "t", Name: into, Identity: []int{2}, Returns: true,
		},
		"INSERT INTO t (a, b, c) VALUES (?,'?',?) ON CONFLICT (c, a) DO NOTHING": {Kind: once, Table: "t", Name: into, Identity: []int{0, 1}},
		"INSERT INTO t (a, b) SELECT $2, $1 ON CONFLICT (a) DO NOTHING":          {Kind: once, Table: "t", Name: into, Identity: []int{1}},
		"INSERT INTO t (a, b) VALUES (:a, @b) ON CONFLICT (a, b) DO NOTHING":     {Kind: once, Table: "t", Name: into, Named: []string{"a", "b"}},
		"INSERT INTO t (a, b) VALUES (?, now()) ON CONFLICT DO NOTHING":          {Kind: once, Table: "t", Name: into, Identity: []int{0}, Guessed: true},
		"INSERT IGNORE INTO t (a, b) VALUES (UUID(), now())":                     {Kind: once, Table: "t", Name: into, Guessed: true, Generated: true},
		"INSERT INTO t (a) VALUES ($1) ON CONFLICT (id) DO NOTHING":              {Kind: once, Table: "t", Name: into, Generated: true},
		"INSERT INTO t (a, b) VALUES (gen_random_uuid(), $1) ON CONFLICT (a) DO NOTHING": {
			Kind: once, Table: "t", Name: into, Generated: true,
		},
		"INSERT INTO t (a, b) VALUES ($1::uuid, date_trunc('month', now())) ON CONFLICT (a, b) DO NOTHING": {
			Kind: once, Table: "t", Name: into, Identity: []int{0},
		},
		"WITH i AS (INSERT INTO t (a) VALUES ($1) ON CONFLICT (a) DO NOTHING RETURNING a) SELECT EXISTS (SELECT 1 FROM i)": {
			Kind: once, Table: "t", Name: into, Identity: []int{0}, Returns: true, Flag: true,
		},
		"INSERT INTO _x_ VALUES (?)": {Kind: sqltext.Insert, Name: "INSERT", Identity: []int{0}, Guessed: true},
		"UPDATE t SET s = 'b', note = 'x', at = ? WHERE id = ? AND s IN ('a', 'c') AND n > ?": {
			Kind: sqltext.UpdateOnce, Table: "t", Name: "UPDATE t", Identity: []int{1},
			Columns: []string{"at", "note", "s"},
		},
		"UPDATE t SET s = 'a', at = NULL WHERE id = $1": {
			Kind: sqltext.Update, Table: "t", Name: "UPDATE t", Identity: []int{0}, Columns: []string{"at", "s"},
		},
		"DELETE FROM t WHERE a = $2":                  {Kind: sqltext.Delete, Table: "t", Name: "DELETE FROM t", Identity: []int{1}},
		"SELECT EXISTS(SELECT 1 FROM t WHERE a = $1)": {Kind: sqltext.Select, Table: "t", Name: "SELECT FROM t", Returns: true, Flag: true},
		"SELECT a FROM t WHERE id = $1 FOR UPDATE": {
			Kind: sqltext.LockRows, Table: "t", Name: "SELECT FROM t FOR UPDATE", Identity: []int{0}, Returns: true, Columns: []string{"id"},
		},
		"SELECT pg_try_advisory_lock(hashtext($1))": {
			Kind: sqltext.TryLock, Name: "pg_try_advisory_lock", Identity: []int{0}, Returns: true, Flag: true, Session: true,
		},
		"SELECT id FROM t WHERE pg_try_advisory_xact_lock(id)": {Kind: sqltext.TryLock, Name: "pg_try_advisory_xact_lock", Returns: true},
		"select get_lock(?, ?)": {
			Kind: sqltext.TryLock, Name: "GET_LOCK", Identity: []int{0}, Returns: true, Flag: true, Session: true,
		},
	} {
		got := sqltext.Classify(text)
		got.Writes, got.Conflict, got.Results, got.Tests = nil, nil, nil, nil // TestParts has these
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s\n got %+v\nwant %+v", text, got, want)
		}
	}
}

// huge returns statements of about size bytes, in shapes that invite a second
// pass for each token, and the kind of each.
func huge(size int) map[string]struct {
	text string
	kind sqltext.Kind
} {
	fill := func(s string) string { return strings.Repeat(s, size/len(s)) }
	return map[string]struct {
		text string
		kind sqltext.Kind
	}{
		"rows":       {"INSERT INTO t (a) VALUES " + fill("(?),") + "(?) ON CONFLICT DO NOTHING", sqltext.InsertOnce},
		"columns":    {"INSERT INTO t (" + fill("a,") + "a) VALUES (" + fill("?,") + "?) ON CONFLICT (" + fill("a,") + "a) DO NOTHING", sqltext.InsertOnce},
		"tests":      {"UPDATE t SET " + fill("a = 1, ") + "s = 2 WHERE " + fill("b = ? AND ") + "s = 1", sqltext.UpdateOnce},
		"clauses":    {"UPDATE t SET s = 2 " + fill("WHERE b = ? "), sqltext.Update},
		"nesting":    {"UPDATE t SET s = 2 WHERE " + fill("(a AND ") + "s = 1", sqltext.UpdateOnce},
		"withs":      {fill("WITH a AS (") + "SELECT 1", sqltext.Select},
		"views":      {"WITH " + fill("a AS (SELECT *, * FROM a, a WHERE b = 1), ") + "b AS (SELECT 1) SELECT * FROM a", sqltext.Select},
		"sums":       {"UPDATE t SET a = " + fill("(1 + coalesce(a::int, ") + "1", sqltext.Update},
		"subqueries": {"SELECT " + fill("(SELECT ") + "1", sqltext.Select},
		"statements": {fill("SELECT 1;") + "COMMIT", sqltext.Commit},
	}
}

func TestHuge(t *testing.T) {
	for name, c := range huge(1 << 15) {
		if got := sqltext.Classify(c.text).Kind; got != c.kind {
			t.Errorf("%s: kind %d, want %d", name, got, c.kind)
		}
	}
}

func BenchmarkHuge(b *testing.B) {
	for label, size := range map[string]int{"100kB": 1e5, "1MB": 1e6} {
		for name, c := range huge(size) {
			b.Run(name+"/"+label, func(b *testing.B) {
				b.SetBytes(int64(len(c.text)))
				for b.Loop() {
					sqltext.Classify(c.text)
				}
			})
		}
	}
}

func FuzzClassify(f *testing.F) {
	for _, texts := range kinds() {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := sqltext.Classify(text)
		if !slices.IsSorted(s.Identity) || len(s.Identity) > 0 && s.Identity[0] < 0 {
			t.Errorf("identity %v", s.Identity)
		}
		if s.Kind != sqltext.Other && s.Name == "" {
			t.Errorf("kind %d has no name", s.Kind)
		}
		if strings.HasPrefix(text, "\ufeff") {
			return
		}
		if commented := sqltext.Classify("-- DELETE FROM t;\n" + text); !reflect.DeepEqual(commented, s) {
			t.Errorf("a comment changes %+v to %+v", s, commented)
		}
	})
}

func FuzzEdits(f *testing.F) {
	f.Add("CREATE TABLE t (a int DEFAULT 1 UNIQUE, KEY k (a)); ALTER TABLE t CHANGE a b int, DROP INDEX k, RENAME TO u")
	f.Add("DO $$ BEGIN EXECUTE 'CREATE UNIQUE INDEX i ON ' || t || ' (a) WHERE a IN (1)'; END $$; DROP INDEX i ON t")
	f.Add("CREATE TRIGGER a AFTER UPDATE ON t BEGIN UPDATE t SET a = now() - interval '1h'; END; RENAME TABLE t TO u")
	f.Fuzz(func(t *testing.T, text string) {
		for _, e := range sqltext.Edits(text) {
			if e.Offset < 0 || e.Offset > len(text) || e.Op == sqltext.AddIndex && len(e.Columns) == 0 {
				t.Errorf("%+v", e)
			}
		}
	})
}

// Statements are put together at random from the words of real ones, which gets further into the readers than random bytes do.
func TestShuffledWords(t *testing.T) {
	words := strings.Fields(`CREATE TABLE ALTER ADD DROP RENAME TO UNIQUE INDEX KEY PRIMARY CONSTRAINT DEFAULT COLUMN MODIFY CHANGE
		TRIGGER FUNCTION EXECUTE BEGIN END IF USING INTERVAL '1h' 'now' - + * || :: date datetime ( ) ( ) , ; [ ] CAST AS BETWEEN
		EXISTS NOT coalesce extract epoch DISTINCT ON JOIN WITH excluded.a new.a t.* ?1 OVERRIDING strftime make_interval =>`)
	var texts []string
	for kind := range sqltext.Rollback {
		texts = append(texts, kinds()[kind]...)
	}
	texts = append(texts, "ALTER TABLE t ADD a int", "CREATE TABLE t ( a int , b int )", "CREATE TRIGGER a BEFORE UPDATE ON t")
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		parts := strings.Fields(texts[random.IntN(len(texts))])
		for range random.IntN(6) {
			at := random.IntN(len(parts) + 1)
			parts = slices.Replace(parts, at, min(at+random.IntN(3), len(parts)), words[random.IntN(len(words))])
		}
		text := strings.Join(parts, " ")
		if s := sqltext.Classify(text); s.Kind != sqltext.Other && s.Name == "" {
			t.Fatalf("%s has no name", text)
		}
		sqltext.Edits(text)
	}
}
