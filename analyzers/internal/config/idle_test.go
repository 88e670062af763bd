package config

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

func TestCheckDeclared(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", `package queue
type Queue interface { Subscribe(); Publish() }
type Both interface { Queue; Close() }
type Local struct { Clock func() }
func (*Local) Drain() {}
type Wrapped struct { *Local }
type Alias = Local
func Open() {}`, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("q", fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for symbol, hint := range map[digest.Symbol]string{
		"q:Open": "", "q:Queue.Subscribe": "", "q:Local.Drain": "", "q:Local.Clock": "",
		"q:open":             "the nearest is q:Open",
		"q:Queue.Subscibe":   "the nearest is q:Queue.Subscribe",
		"q:Broker.Subscribe": "the nearest is q:Queue.Subscribe",
		"q:Subscribe":        "the nearest is q:Queue.Subscribe",
		"q:Both.Publish":     "write q:Queue.Publish",
		"q:Wrapped.Drain":    "write q:Local.Drain",
		"q:Alias.Drain":      "write q:Local.Drain",
	} {
		err := CheckDeclared(symbol, pkg)
		if (err == nil) != (hint == "") || err != nil && !strings.HasSuffix(err.Error(), hint) {
			t.Errorf("%s: got %v, want %q", symbol, err, hint)
		}
	}
}

func touch(t *testing.T, names ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range names {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestIdleExcludes(t *testing.T) {
	idle := []string{"legacy", "*_mock.go", "**/absent", "internal/legacy/a_mock.go/x"}
	used := []string{"internal/legacy", "**/*_mock.go", "internal/**", "*/legacy/", "**/legacy/**/*.go"}
	c := &Config{Dir: touch(t, "internal/legacy/a_mock.go"), Exclude: slices.Concat(used, idle)}
	if got := IdleExcludes(c); !slices.Equal(got, idle) {
		t.Errorf("got %q, want %q", got, idle)
	}
}

func TestUnread(t *testing.T) {
	unread := []string{
		".charge-once.yml", ".chargeonce.json", ".chargeonce.yaml", "app/chargeonce.yml", "lib/.chargeonce.yml",
	}
	others := []string{Name, "chargeonce", "chargeonce.json", ".chargeonce-baseline", "other/chargeonce.yml"}
	dir := touch(t, slices.Concat(others, unread)...)
	for i, name := range unread {
		unread[i] = filepath.Join(dir, name)
	}
	got := Unread(filepath.Join(dir, Name), filepath.Join(dir, "app"), filepath.Join(dir, "lib"))
	if !slices.Equal(got, unread) {
		t.Errorf("got %q, want %q", got, unread)
	}
}
