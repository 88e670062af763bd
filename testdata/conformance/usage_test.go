package conformance

import (
	"encoding/json"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestUsage runs the command on code that uses the libraries, to show that their
// rows mean to the engine what they are meant to.
func TestUsage(t *testing.T) {
	dir, err := filepath.Abs(".")
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "go", "run", "./cmd/chargeonce", "-C", dir, "-format", "json", "-fail-on", "never", "./testdata/usage")
	cmd.Dir = "../.."
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		t.Fatalf("%v\n%s", err, exit.Stderr)
	} else if err != nil {
		t.Fatal(err)
	}
	var report struct {
		Findings []struct {
			Rule, File, Message string
			Line                int
		}
	}
	if err := json.Unmarshal(out, &report); err != nil {
		t.Fatal(err)
	}

	names, err := filepath.Glob("testdata/usage/*.go")
	if err != nil || len(names) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	fset := token.NewFileSet()
	for _, name := range names {
		file, err := parser.ParseFile(fset, name, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			f, ok := decl.(*ast.FuncDecl)
			if !ok {
				continue
			}
			var got, messages []string
			for _, found := range report.Findings {
				if found.File == filepath.ToSlash(name) && fset.Position(f.Pos()).Line <= found.Line && found.Line <= fset.Position(f.End()).Line {
					got, messages = append(got, found.Rule), append(messages, found.Message)
				}
			}
			slices.Sort(got)
			if want := strings.Fields(strings.TrimPrefix(f.Doc.Text(), "want")); !slices.Equal(got, want) {
				t.Errorf("%s: got %v, want %v\n%s", f.Name, got, want, strings.Join(messages, "\n"))
			}
		}
	}
}
