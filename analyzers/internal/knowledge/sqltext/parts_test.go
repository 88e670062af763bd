package sqltext_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

func showExpr(e sqltext.Expr) string {
	text := map[sqltext.ExprKind]string{
		sqltext.Opaque: "?", sqltext.Literal: "'" + e.Text + "'", sqltext.Bound: fmt.Sprint("$", e.Index, e.Text),
		sqltext.Column: e.Text, sqltext.Step: "step:" + e.Text, sqltext.Clock: "clock", sqltext.Date: "date",
		sqltext.Generated: "new",
	}[e.Kind]
	if e.Offset != 0 {
		text += fmt.Sprintf("[%v]", e.Offset)
	}
	if e.Vague {
		text += fmt.Sprintf("[$%d*%v]", e.Index, e.Unit)
	}
	return text
}

func showTests(tests []sqltext.Test) []string {
	var parts []string
	for _, test := range tests {
		part := map[bool]string{false: "if ", true: "or "}[test.Optional] + test.Table + "." + test.Column + " " + test.Operator
		for _, v := range test.Values {
			part += " " + showExpr(v)
		}
		parts = append(parts, part)
	}
	return parts
}

func showParts(s sqltext.Statement) string {
	var parts []string
	for _, w := range s.Writes {
		parts = append(parts, w.Column+"="+showExpr(w.Value))
	}
	if s.Conflict != nil || s.Constraint != "" {
		parts = append(parts, "on "+strings.Join(s.Conflict, "+")+s.Constraint)
	}
	for _, w := range s.OnRepeat {
		parts = append(parts, "again "+w.Column+"="+showExpr(w.Value))
	}
	parts = append(parts, showTests(s.Tests)...)
	for _, r := range s.Results {
		parts = append(parts, fmt.Sprintf("get %s %s.%s", r.Name, r.Table, showExpr(r.Value)))
	}
	for _, flag := range []struct {
		set  bool
		text string
	}{
		{s.Query != "", s.Query}, {s.Touch, "touch"}, {s.Checked, "checked"},
		{s.Flag, fmt.Sprint("flag ", s.FlagAt)}, {s.FlagsLoser, "loser"},
	} {
		if flag.set {
			parts = append(parts, flag.text)
		}
	}
	return strings.Join(parts, "; ")
}

func TestExpressions(t *testing.T) {
	for want, texts := range map[string][]string{
		"$0":       {"$1", "?", "?1", "?0", "$1::uuid", "CAST(? AS CHAR)", "COALESCE($1, a)", "(lower($1))", "NULLIF($1, '')::text"},
		"$-1key":   {":key", "@key", "$key", "sqlc.arg(key)", "sqlc.narg('key')::text", "?key"},
		"'a b'":    {"'a b'", "'a b'::character varying", "E'a b'", "$$a b$$"},
		"'-1'":     {"-1"},
		"b":        {"b", `t."b"`, "[b]", "COALESCE(b, gen_random_uuid())"},
		"step:a":   {"a + 1", "a+1", "1 + t.a", "COALESCE(a, 0) + 1", "a-1"},
		"new":      {"gen_random_uuid()", "UUID()", "'ch_' || uuid_generate_v4()::text", "nextval('s')", "lower(hex(randomblob(16)))"},
		"?":        {"_x_", "'_x_'", "$_x_", "CASE WHEN a < now() THEN 1 ELSE 2 END", "a * 2", "$1 + 1", "DEFAULT", "a < now()"},
		"date":     {"current_date", "CURDATE()", "now()::date", "date_trunc('month', now())", "date('now')", "to_char(now(), 'YYYY-MM')"},
		"clock":    {"now()", "NOW(6)", "CURRENT_TIMESTAMP", "now() AT TIME ZONE 'utc'", "datetime('now')", "date_trunc('hour', now())"},
		"$0[5m0s]": {"$1::timestamptz + interval '5 min'"},
		"clock[-23h0m0s]": {
			"now() - interval '23 hours'", "NOW() - INTERVAL 23 HOUR", "DATE_SUB(NOW(), INTERVAL 23 HOUR)", "now()-'23h'::interval",
			"datetime('now', '-23 hours')", "now() - interval '23' hour", "unixepoch() - 82800", "strftime('%s','now') - 82800",
			"now() - make_interval(hours => 23)", "now() - 23 * interval '1 hour'", "TIMESTAMPADD(HOUR, -23, NOW())",
			"now() - '22:60:00'::interval", "(now() at time zone 'utc') - interval '1 day' + interval '1 hour'",
			"extract(epoch from now())::bigint - 82800", "DATE_ADD(NOW(), INTERVAL -23 HOUR)", "now() - '23 hours'",
		},
		"clock[$0*1s]": {
			"now() + $1 * interval '1 second'", "now() + ($1 || ' seconds')::interval", "now() + make_interval(secs => $1)",
			"DATE_ADD(NOW(), INTERVAL ? SECOND)", "datetime('now', '+' || ? || ' seconds')", "now() + interval '1s' * $1::int",
		},
		"clock[$0*-1ns]":   {"now() - $1::interval", "now() - $1"},
		"clock[$-1*0s]":    {"now() + interval '_x_ minutes'", "now() + ttl"},
		"date[-48h0m0s]":   {"current_date - 2", "date('now', '-2 days')"},
		"step:a[720h0m0s]": {"a + interval '1 month'", "DATE_ADD(a, INTERVAL 1 MONTH)", "datetime(a, '+1 month')"},
		"step:a[$0*0s]":    {"a - $1"},
	} {
		for _, text := range texts {
			if got := showParts(sqltext.Classify("UPDATE t SET a = " + text)); got != "a="+want {
				t.Errorf("%s: got %s, want a=%s", text, got, want)
			}
		}
	}
}

func TestConditions(t *testing.T) {
	for want, texts := range map[string][]string{
		"if t.a > clock[-23h0m0s]": {
			"a > now() - interval '23 hours'", "now() - interval '23 hours' < a", "a + interval '23 hours' > now()",
			"now() - a < interval '23 hours'", "TIMESTAMPDIFF(HOUR, a, NOW()) < 23", "NOT (a <= now() - interval '23 hours')",
			"extract(epoch from now() - a) < 82800", "datetime(a) > datetime('now', '-23 hours')",
		},
		"if t.a = 'false'": {"NOT a", "a = false", "a IS NOT TRUE", "a IS FALSE", "a <> true"},
		"if t.a = 'true'":  {"a", "t.a IS TRUE", "?TableAlias.a"},
		"if t.a in 'x' 'y'": {
			"a IN ('x', 'y')", "a = ANY(ARRAY['x','y'])",
			"((a)::text = ANY ((ARRAY['x'::character varying, 'y'::character varying])::text[]))",
		},
		"if t.a in $0":                   {"a IN ?", "a IN (?)", "a = ANY($1::text[])"},
		"if t.a not in 'x'":              {"a NOT IN ('x')", "a <> ALL(ARRAY['x'])"},
		"if t.a <> $0":                   {"a!=?", "a<>$1", "a IS DISTINCT FROM $1", "NOT (a = ?)"},
		"if t.a > $-1b":                  {"a>@b", "a>:b"},
		"if t.a is not null":             {"a IS NOT NULL", "a NOTNULL", "a IS NOT NULL AND b LIKE 'x' AND _x_"},
		"if t.a >= $0; if t.a <= $1":     {"a BETWEEN ? AND ?", "a >= ? WHERE a <= ?"},
		"or t.a is null; or t.a < clock": {"a IS NULL OR a < now()", "(a IS NULL OR a < now()) ORDER BY a LIMIT 1"},
		"if u.b = '1'":                   {"id IN (SELECT id FROM u WHERE b = 1)", "EXISTS (SELECT 1 FROM u x WHERE x.b = 1)"},
		"":                               {"NOT EXISTS (SELECT 1 FROM u WHERE b = 1)", "id NOT IN (SELECT id FROM u WHERE b = 1)"},
	} {
		for _, text := range texts {
			if got := showParts(sqltext.Classify("DELETE FROM t WHERE " + text)); got != want {
				t.Errorf("%s:\n got %s\nwant %s", text, got, want)
			}
		}
	}
}

func TestParts(t *testing.T) {
	for _, c := range [][2]string{
		{
			"-- name: Claim :one\nINSERT INTO t (id, a, b) VALUES (DEFAULT, $2, now()) ON CONFLICT (a) DO NOTHING RETURNING id, b AS made",
			"a=$1; b=clock; on a; get id t.id; get made t.b; Claim",
		},
		{
			"INSERT INTO t AS x (a, k) VALUES ($1, $2) ON CONFLICT (lower(a)) WHERE live DO UPDATE SET k = EXCLUDED.k, n = x.n + 1 WHERE x.until < now() RETURNING *",
			"a=$0; k=$1; on a; again k=$1; again n=step:n; if t.until < clock; get * t.?",
		},
		{
			"INSERT INTO t (a) VALUES ($1) ON CONFLICT ON CONSTRAINT t_a DO UPDATE SET a = t.a RETURNING id, (xmax = 0) AS new",
			"a=$0; on t_a; again a=a; get id t.id; get new .?; flag 1",
		},
		{"INSERT INTO t VALUES (?) ON CONFLICT (a) DO UPDATE SET a = 1 RETURNING xmax <> 0", "=$0; on a; again a='1'; get  .?; flag 0; loser"},
		{"INSERT INTO `t` (`a`) VALUES (?) ON DUPLICATE KEY UPDATE id = id", "a=$0; again id=id; touch"},
		{"INSERT INTO t SET a = ?, b = ? ON DUPLICATE KEY UPDATE b = VALUES(b)", "a=$0; b=$1; again b=$1"},
		{"INSERT INTO t (a) VALUES (?) AS new ON DUPLICATE KEY UPDATE a = new.a", "a=$0; again a=$0"},
		{"INSERT INTO t (a, b) SELECT $1, 'x' WHERE NOT EXISTS (SELECT 1 FROM t WHERE a = $1)", "a=$0; b='x'; checked"},
		{"INSERT INTO t (a, n) SELECT $1, COALESCE(MAX(n), 0) + 1 FROM t WHERE a = $1", "a=$0; n=new; if t.a = $0"},
		{"INSERT INTO _x_ SET n = ? WHERE s = ? ON CONFLICT DO UPDATE ON CONFLICT (a, b)", "on a+b; again n=$0; if .s = $1"},
		{"UPDATE _x_ WHERE a = ? SET b = ? WHERE c = ? SET _x_", "b=$1; _x_=?; if .a = $0; if .c = $2"},
		{"UPDATE t SET (a, b) = (?2, ?)", "a=$1; b=$2"},
		{
			"WITH due AS (SELECT id FROM t WHERE s = 'a' FOR UPDATE SKIP LOCKED) UPDATE t p SET s = 'b' FROM due WHERE p.id = due.id RETURNING p.id, k",
			"s='b'; if t.id = id; if t.s = 'a'; get id t.id; get k t.k",
		},
		{
			"WITH i AS (INSERT INTO t (a) VALUES ($1) ON CONFLICT DO NOTHING RETURNING id AS n) SELECT n, true FROM i UNION ALL SELECT id, false FROM t",
			"a=$0; get n t.id; get  .'true'; flag 1",
		},
		{
			"SELECT o.id, c.updated_at seen, x, c.* FROM orders o JOIN app.customers AS c ON c.live LEFT JOIN u ON u.a = 1 WHERE o.id = $1",
			"if orders.id = $0; if customers.live = 'true'; get id orders.id; get seen customers.updated_at; get x .x; get * customers.?",
		},
		{"SELECT * FROM (SELECT a AS b FROM t WHERE c = 1) x", "if t.c = '1'; get b t.a"},
		{"SELECT EXISTS (SELECT 1 FROM t WHERE a = $1 AND meta ? 'k')", "if t.a = $0; get  .?; flag 0"},
	} {
		for _, text := range []string{c[0], "\ufeff" + betweenWords(c[0], "\r\n")} {
			if got := showParts(sqltext.Classify(text)); got != c[1] {
				t.Errorf("%q:\n got %s\nwant %s", text, got, c[1])
			}
		}
	}
}
