package schema_test

import (
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sourcetest"
)

const mappers = `
-- gorm.io/gorm/gorm.go --
type DB struct{}
type Model struct{ ID uint }
func (*DB) AutoMigrate(...any) error
-- github.com/uptrace/bun/bun.go --
type DB struct{}
type BaseModel struct{}
func (*DB) NewCreateTable() *DB
func (*DB) NewCreateIndex() *DB
func (*DB) Model(any) *DB
`

func load(t *testing.T, text string) (*schema.Schema, string) {
	t.Helper()
	dir, pkgs := sourcetest.Load(t, text+mappers)
	return schema.New(schema.Find(dir), pkgs), dir
}

func TestModels(t *testing.T) {
	const migrate = "\nfunc Migrate(db *gorm.DB) { db.AutoMigrate(&TollEntry{}) }\n"
	const tagged = "type TollEntry struct { ID uint; OrderID string `gorm:\"uniqueIndex\"` }"
	for name, c := range map[string]struct{ text, table, want string }{
		"migrated":     {tagged + migrate, "toll_entries", "id+ order_id (id) (order_id)"},
		"not migrated": {tagged, "toll_entries", "id+ order_id (id) (order_id) partial"},
		"another is migrated": {
			tagged + "\ntype Other struct{ ID int }\nfunc Migrate(db *gorm.DB) { db.AutoMigrate(&Other{}) }",
			"toll_entries", "id+ order_id (id) (order_id) partial",
		},
		"migrated from a list": {
			tagged + "\nvar all = []any{&TollEntry{}}\nfunc Migrate(db *gorm.DB) { db.AutoMigrate(all...) }",
			"toll_entries", "id+ order_id (id) (order_id)",
		},
		"no tags": {"type TollEntry struct { gorm.Model; Name string }" + migrate, "toll_entries", "id+ created_at@ updated_at@~ deleted_at name (id)"},
		"options": {
			"type Base struct { Ref string `gorm:\"primaryKey;default:gen_random_uuid()\"`; Seen int64 `gorm:\"autoUpdateTime:milli\"` }\n" +
				"type Money struct { Cents int `gorm:\"not null\"` }\n" +
				"type TollEntry struct { Base\n" +
				"A string `gorm:\"column:first;index:ab,unique,where:state = 'paid'\"`\n" +
				"B string `gorm:\"index:ab\"`\n" +
				"State string `gorm:\"index;default:new\"`\n" +
				"C string `gorm:\"not null;unique_index\"`\n" +
				"Fee Money `gorm:\"embedded;embeddedPrefix:fee_\"`\n" +
				"Parts []Money\nNote string `gorm:\"-\"` }\n" +
				`func (*TollEntry) TableName() string { return "billing.Tolls" }` + migrate,
			"tolls", "ref+ seen@~ first b state=new c fee_cents (ref) (first b if state = paid) (c)",
		},
		"a computed name": {
			tagged + "\nvar prefix string\nfunc (TollEntry) TableName() string { return prefix + `tolls` }" + migrate,
			"toll_entries", "id+ order_id (id) (order_id) partial",
		},
		"migrations have the index": {
			"type TollEntry struct { ID uint; OrderID string `gorm:\"size:9\"` }\n-- m/1.sql --\nCREATE TABLE toll_entries (order_id text UNIQUE, id serial);",
			"toll_entries", "order_id id+ (order_id)",
		},
		"migrations lack the tag's index": {
			tagged + "\n-- m/1.sql --\nCREATE TABLE toll_entries (id serial, order_id text);", "toll_entries", "id+ order_id partial",
		},
		"a migration has dropped it": {
			tagged + "\n-- m/1.sql --\nCREATE TABLE toll_entries (id serial, order_id text UNIQUE); DROP INDEX toll_entries_order_id_key;",
			"toll_entries", "id+ order_id",
		},
		"bun": {
			"type TollEntry struct { bun.BaseModel `bun:\"table:tolls,alias:t\"`\nID int64 `bun:\",pk,autoincrement\"`\n" +
				"A string `bun:\"first,notnull,unique:ab\"`\nB string `bun:\",unique:ab\"`\nUpdatedAt int }\n" +
				"func Migrate(db *bun.DB) { db.NewCreateTable().Model((*TollEntry)(nil)) }",
			"tolls", "id+ first b updated_at (id) (first b)",
		},
		"bun with an index from a call": {
			"type TollEntry struct { A string `bun:\",notnull\"` }\n" +
				"func Migrate(db *bun.DB) { db.NewCreateTable().Model((*TollEntry)(nil)); db.NewCreateIndex().Model((*TollEntry)(nil)) }",
			"toll_entries", "a partial",
		},
	} {
		t.Run(name, func(t *testing.T) {
			tables, dir := load(t, c.text)
			model := tables.Model(sourcetest.Module + ":TollEntry")
			if got := show(model); got != c.want || model.Name != c.table {
				t.Errorf("the model is %s: %s\nwant %s: %s", model.Name, got, c.table, c.want)
			}
			if got := show(tables.Table(c.table, dir)); got != c.want {
				t.Errorf("the table is %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestPlainStructIsAModelOnlyWhenAsked(t *testing.T) {
	tables, dir := load(t, "type Toll struct { OrderID string }\ntype Fee struct { ID int }\n-- schema.sql --\nCREATE TABLE toll (order_id text UNIQUE);")
	if model := tables.Model(sourcetest.Module + ":Toll"); model.Name != "toll" || model.Column(model.ColumnOf("OrderID")) == nil {
		t.Errorf("got %+v", model)
	}
	if tables.Table("fees", dir) != nil || tables.Model("example.com/other:Toll") != nil {
		t.Error("got a table that nothing declares")
	}
}

func TestSQLInStrings(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"a constant": {"const ddl = `\nCREATE TABLE t (a int);\nCREATE UNIQUE INDEX i ON t (a);`\nfunc Open(db *sql.DB) { db.Exec(ddl) }", "a (a)"},
		"steps": {`var steps = []string{
			"create table t (a int, b int unique)",
			"create unique index i on t (a)",
			"drop index i",
		}`, "a b (b)"},
		"errors and clean-ups": {`func Open(db *sql.DB) error {
			_, err := db.Exec("CREATE TABLE t (a int)")
			return fmt.Errorf("create table t: %w", err)
		}
		func Wipe(db *sql.DB) { db.Exec("DROP TABLE t") }`, "a"},
		"a computed table": {`func Open(db *sql.DB, name string) {
			db.Exec("CREATE TABLE t (a int)")
			db.Exec(fmt.Sprintf("CREATE UNIQUE INDEX i ON %s (a)", name))
		}`, "a partial"},
		"a Down field": {`type migration struct{ Up, Down []string }
		var all = []migration{
			{Up: []string{"CREATE TABLE t (a int)", "CREATE UNIQUE INDEX i ON t (a)"},
			Down: []string{"DROP INDEX i"}},
		}`, "a (a)"},
		"Go among numbered files": {`
-- migrations/1_t.sql --
CREATE TABLE t (a int UNIQUE, b int);
-- migrations/2_move.go --
func add(up, down func(*sql.Tx)) {}
func init() {
	add(func(tx *sql.Tx) { tx.Exec("ALTER TABLE t DROP CONSTRAINT t_a_key, ADD UNIQUE (b)") },
		func(tx *sql.Tx) { tx.Exec("ALTER TABLE t DROP CONSTRAINT t_b_key") })
}
func downMove(tx *sql.Tx) { tx.Exec("DROP TABLE t") }`, "a b (b)"},
	} {
		t.Run(name, func(t *testing.T) {
			tables, dir := load(t, c.text)
			if got := show(tables.Table("t", dir)); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}
