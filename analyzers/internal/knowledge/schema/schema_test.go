package schema_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/tools/txtar"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

// show describes a table: its columns, then its unique indexes. A column is
// followed by + if it is generated, @ if it starts as the clock, and ~ if it moves.
func show(t *schema.Table) string {
	if t == nil {
		return "none"
	}
	var parts []string
	for _, c := range t.Columns {
		text := c.Name + map[sqltext.ExprKind]string{
			sqltext.Generated: "+", sqltext.Clock: "@", sqltext.Literal: "=" + c.Default.Text,
		}[c.Default.Kind]
		if c.Moving {
			text += "~"
		}
		parts = append(parts, text)
	}
	for _, index := range t.Unique {
		text := "(" + strings.Join(index.Columns, " ")
		for _, test := range index.Where {
			text += " if " + test.Column + " " + test.Operator
			for _, value := range test.Values {
				text += " " + value.Text
			}
		}
		parts = append(parts, text+")")
	}
	if t.Partial {
		parts = append(parts, "partial")
	}
	return strings.ToLower(strings.Join(parts, " "))
}

// write puts an archive in a new folder. Text with no file name is a first migration.
func write(tb testing.TB, text string, save func(string) []byte) string {
	tb.Helper()
	dir, archive := tb.TempDir(), txtar.Parse([]byte(text))
	if strings.TrimSpace(string(archive.Comment)) != "" {
		archive.Files = append(archive.Files, txtar.File{Name: "migrations/1_start.sql", Data: archive.Comment})
	}
	for _, file := range archive.Files {
		name := filepath.Join(dir, file.Name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(name, save(string(file.Data)), 0o666); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}

func plain(text string) []byte { return []byte(text) }

func tableOf(tb testing.TB, text string) *schema.Table {
	tb.Helper()
	dir := write(tb, text, plain)
	return schema.New(schema.Find(dir), nil).Table("t", dir)
}

func wide(order binary.AppendByteOrder) func(string) []byte {
	return func(text string) []byte {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
			data = order.AppendUint16(data, unit)
		}
		return data
	}
}

// Each case in testdata holds scripts, and says first what they make of the table t.
func TestScripts(t *testing.T) {
	savings := map[string]func(string) []byte{
		"plain":            plain,
		"CRLF":             func(s string) []byte { return []byte(strings.ReplaceAll(s, "\n", "\r\n")) },
		"CR":               func(s string) []byte { return []byte(strings.ReplaceAll(s, "\n", "\r")) },
		"byte-order mark":  func(s string) []byte { return []byte("\ufeff" + s) },
		"no final newline": func(s string) []byte { return []byte(strings.TrimSpace(s)) },
		"Latin-1":          func(s string) []byte { return []byte(strings.ReplaceAll(s, "é", "\xe9")) },
		"UTF-16LE":         wide(binary.LittleEndian),
		"UTF-16BE":         wide(binary.BigEndian),
		"lower case":       func(s string) []byte { return []byte(strings.ToLower(s)) },
		"upper case":       func(s string) []byte { return []byte(strings.ToUpper(s)) },
	}
	for _, c := range cases(t) {
		for name, save := range savings {
			if strings.HasSuffix(name, "case") && (strings.Contains(c.text, ".hcl") || strings.Contains(c.text, ".go --")) {
				continue
			}
			dir := write(t, c.text, save)
			if got := show(schema.New(schema.Find(dir), nil).Table("t", filepath.Join(dir, "internal", "billing"))); got != c.want {
				t.Errorf("%s, %s:\n got %s\nwant %s", c.name, name, got, c.want)
				break
			}
		}
	}
}

type scriptCase struct{ name, want, text string }

func cases(tb testing.TB) []scriptCase {
	tb.Helper()
	files, _ := filepath.Glob("testdata/*.txt")
	var all []scriptCase
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		for _, text := range strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "=== ")[1:] {
			lines := strings.SplitN(text, "\n", 3)
			all = append(all, scriptCase{lines[0], strings.TrimPrefix(lines[1], "want "), lines[2]})
		}
	}
	if len(all) == 0 {
		tb.Fatal("no cases")
	}
	return all
}

func TestRefusing(t *testing.T) {
	table := tableOf(t, `
CREATE TABLE t (
	id bigserial PRIMARY KEY, a text, b text NOT NULL, at timestamptz DEFAULT now(),
	status text DEFAULT 'new', deleted_at timestamptz, intent text,
	CONSTRAINT by_intent UNIQUE (intent), CONSTRAINT by_time UNIQUE (a, at));
CREATE UNIQUE INDEX paid ON t (a) WHERE status IN ('paid', 'sent');
CREATE UNIQUE INDEX live ON t (b) WHERE deleted_at IS NULL AND status <> 'failed';`)
	for insert, want := range map[string]string{
		"INSERT INTO t (a) VALUES ($1) ON CONFLICT (a) DO NOTHING":                                  "",
		"INSERT INTO t (a, b) VALUES ($1, gen_random_uuid())":                                       "",
		"INSERT INTO t (a, b, status) VALUES ($1, $2, 'failed')":                                    "",
		"INSERT INTO t (a, b, deleted_at) VALUES ($1, $2, now())":                                   "",
		"INSERT INTO t (a, b) VALUES ($1, $2)":                                                      "live",
		"INSERT INTO t (a, b, status) VALUES ($1, $2, 'sent')":                                      "paid live",
		"INSERT INTO t (a, b, status) VALUES ($1, $2, $3) ON CONFLICT (a) DO NOTHING":               "paid",
		"INSERT INTO t (id, b, intent) VALUES ($1, $2, $3)":                                         "t_pkey by_intent live",
		"INSERT INTO t (id, intent) VALUES ($1, $2) ON CONFLICT ON CONSTRAINT by_intent DO NOTHING": "by_intent",
		"INSERT INTO t VALUES (DEFAULT, ?, ?, now(), 'paid', NULL, NULL)":                           "paid live",
		"INSERT INTO _x_ VALUES (?)":                                                                "by_intent by_time paid live",
	} {
		var names []string
		for _, index := range table.Refusing(sqltext.Classify(insert)) {
			names = append(names, index.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: refused by %q, want %q", insert, got, want)
		}
	}
	if !table.Has(sqltext.Classify("INSERT INTO t (a) VALUES (1)")) || table.Has(sqltext.Classify("INSERT INTO t (z) VALUES (1)")) {
		t.Error("Has does not tell the table's columns from others")
	}
}

func TestPositions(t *testing.T) {
	table := tableOf(t, `-- +goose Up
CREATE TABLE t (a text, b text);
DO $$
BEGIN
  CREATE UNIQUE INDEX t_a ON t (a);
END $$;
CREATE UNIQUE INDEX t_b ON t (b);
-- migrations/2_drop.sql --
DROP INDEX other;

  DROP INDEX t_b;`)
	var got []string
	for _, at := range append(table.Edits, table.Unique[0].Position) {
		got = append(got, fmt.Sprintf("%s:%d:%d", filepath.Base(at.File), at.Line, at.Column))
	}
	want := "1_start.sql:2:1 1_start.sql:5:3 1_start.sql:7:1 2_drop.sql:3:3 1_start.sql:5:3"
	if strings.Join(got, " ") != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSeveralServices(t *testing.T) {
	dir := write(t, `
-- services/a/db/migrations/1.sql --
CREATE TABLE t (a int UNIQUE);
-- services/b/internal/store/schema.sql --
CREATE TABLE t (a int);
-- services/c/go.mod --
-- services/c/schema.sql --
CREATE TABLE u (a int);
-- testdata/schema.sql --
CREATE TABLE t (named int);`, plain)
	tables := schema.New(schema.Find(dir), nil)
	for _, c := range [][3]string{
		{"t", "services/a/billing", "a (a)"}, {"t", "services/b", "a"}, {"t", "lib", "a partial"},
		{"u", "services/c/billing", "a"}, {"u", "services/a", "a partial"}, {"v", "services/a", "none"},
	} {
		if got := show(tables.Table(c[0], filepath.Join(dir, c[1]))); got != c[2] {
			t.Errorf("%s from %s: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
	tables = schema.New(schema.Find(dir, filepath.Join(dir, "testdata")), nil)
	if got := show(tables.Table("t", filepath.Join(dir, "services/a"))); got != "named" {
		t.Errorf("a named folder gives %s", got)
	}
	if none := (*schema.Schema)(nil); none.Table("t", dir) != nil || none.Model("a:B") != nil {
		t.Error("the nil Schema has a table")
	}
}

func TestRoot(t *testing.T) {
	dir := write(t, `
-- repo/.git --
-- repo/backend/go.mod --
-- repo/testdata/case/go.mod --
-- copy/go.work --
-- copy/api/go.mod --
-- lone/go.mod --`, plain)
	for from, want := range map[string]string{
		"repo/backend/billing": "repo", "repo/testdata/case/x": "repo/testdata/case", "copy/api/x": "copy", "lone/x/y": "lone",
	} {
		if got := schema.Root(filepath.Join(dir, from)); got != filepath.Join(dir, want) {
			t.Errorf("Root(%s) = %s, want %s", from, got, want)
		}
	}
}

func TestStampFollowsMigrationsAlone(t *testing.T) {
	dir := write(t, "CREATE TABLE t (a int);", plain)
	before := schema.Find(dir).Stamp()
	for _, c := range []struct {
		file, text string
		changes    bool
	}{
		{"queries.sql", "SELECT created_at FROM t;", false},
		{"main.hcl", `job "a" {}`, false},
		{"migrations/1_start.sql", "CREATE TABLE t (a int UNIQUE);", true},
		{"migrations/2_more.sql", "DROP INDEX t_a_key;", true},
	} {
		if err := os.WriteFile(filepath.Join(dir, c.file), []byte(c.text), 0o666); err != nil {
			t.Fatal(err)
		}
		after := schema.Find(dir).Stamp()
		if (after != before) != c.changes {
			t.Errorf("writing %s: the stamp changes: %t", c.file, !c.changes)
		}
		before = after
	}
}

func TestMigrationPastTheSizeLimit(t *testing.T) {
	text := "CREATE TABLE t (a int);\n-- migrations/2_data.sql --\n" + strings.Repeat(" ", 8<<20+1)
	if got := show(tableOf(t, text)); got != "a partial" {
		t.Errorf("got %s", got)
	}
}

// A script that is cut short anywhere is read without a fault.
func TestEveryPrefix(t *testing.T) {
	for _, c := range cases(t) {
		for end := range len(c.text) {
			for _, e := range sqltext.Edits(c.text[:end]) {
				if e.Offset < 0 || e.Offset > end {
					t.Fatalf("%s cut at %d: an edit at %d", c.name, end, e.Offset)
				}
			}
		}
	}
}

func BenchmarkThousandMigrations(b *testing.B) {
	var text strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&text, `-- migrations/%d_t.up.sql --
CREATE TABLE "t%[1]d" ("id" bigserial PRIMARY KEY, "a" text NOT NULL, "at" timestamptz DEFAULT now());
CREATE UNIQUE INDEX "t%[1]d_a" ON "t%[1]d" ("a") WHERE ("at" IS NULL);
DROP INDEX "t%d_a";
`, i, i/2)
	}
	dir := write(b, text.String(), plain)
	for b.Loop() {
		if schema.New(schema.Find(dir), nil).Table("t999", dir) == nil {
			b.Fatal("no table")
		}
	}
}
