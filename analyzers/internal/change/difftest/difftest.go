// Package difftest makes diffs from text, for tests.
package difftest

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/diff"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// Trees are two temporary folders and the diff between them.
type Trees struct {
	*diff.Diff
	tb               testing.TB
	oldRoot, newRoot string
}

// Parse reads a txtar archive in which a line that starts with "<" is only in the
// base, and one that starts with ">" only in the working tree.
func Parse(tb testing.TB, text string) Trees {
	tb.Helper()
	t := Trees{tb: tb, oldRoot: tb.TempDir(), newRoot: tb.TempDir()}
	var names []string
	for _, file := range txtar.Parse([]byte(text)).Files {
		names = append(names, file.Name)
		t.write(t.oldRoot, file, "<", ">")
		t.write(t.newRoot, file, ">", "<")
	}
	t.Diff = diff.Trees(t.oldRoot, t.newRoot, names)
	return t
}

func (t Trees) write(root string, file txtar.File, own, other string) {
	var text strings.Builder
	for line := range strings.Lines(string(file.Data)) {
		if !strings.HasPrefix(line, other) {
			text.WriteString(strings.TrimPrefix(line, own))
		}
	}
	name := filepath.Join(root, file.Name)
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		t.tb.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text.String()), 0o600); err != nil {
		t.tb.Fatal(err)
	}
}

// Before returns the first line of a file of the base that holds a text.
func (t Trees) Before(file, text string) finding.Position { return t.find(t.oldRoot, file, text) }

// After is Before for the working tree.
func (t Trees) After(file, text string) finding.Position { return t.find(t.newRoot, file, text) }

func (t Trees) find(root, file, text string) finding.Position {
	name := filepath.Join(root, file)
	data, _ := os.ReadFile(name)
	above, _, ok := strings.Cut(string(data), text)
	if !ok {
		t.tb.Fatalf("%s has no %q", name, text)
	}
	return finding.Position{File: name, Line: strings.Count(above, "\n") + 1, Column: 1}
}

// Name returns a position of the working tree as "file:line", or "" for none.
func (t Trees) Name(p finding.Position) string {
	if p.File == "" {
		return ""
	}
	name, _ := filepath.Rel(t.newRoot, p.File)
	return filepath.ToSlash(name) + ":" + strconv.Itoa(p.Line)
}
