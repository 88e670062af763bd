package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
)

func TestSchemaFiles(t *testing.T) {
	top := t.TempDir()
	for name, text := range map[string]string{
		"work/.git":            "",
		"work/api/go.mod":      "",
		"work/db/found.sql":    "CREATE TABLE found (today int);",
		"work/testdata/a.sql":  "CREATE TABLE named (today int);",
		"work/testdata/b.dump": "CREATE TABLE dumped (today int);",
		"copy/api/go.mod":      "",
		"copy/db/found.sql":    "CREATE TABLE found (before int);",
		"copy/testdata/a.sql":  "CREATE TABLE named (before int);",
	} {
		name = filepath.Join(top, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	columns := func(c *Config) string {
		t.Helper()
		files, err := SchemaFiles(c, c.Dir)
		if err != nil {
			return err.Error()
		}
		var names []string
		for _, name := range []string{"found", "named", "dumped"} {
			if table := schema.New(files, nil).Table(name, c.Dir); table != nil {
				names = append(names, name+"."+table.Columns[0].Name)
			}
		}
		return strings.Join(names, " ")
	}

	work := filepath.Join(top, "work")
	c := &Config{Dir: filepath.Join(work, "api"), Schema: []string{"../testdata/*.sql", "../testdata/b.dump"}}
	if got, want := columns(c), "found.today named.today dumped.today"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	got := columns(&Config{Dir: c.Dir, Schema: []string{"db"}})
	if want := `schema: no file or folder matches "db"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	Relocate(c, c.Dir, func(name string) string { return filepath.Join(top, "copy", strings.TrimPrefix(name, work)) })
	if got, want := columns(c), "found.before named.before"; got != want {
		t.Errorf("in a copy: got %s, want %s", got, want)
	}
}
