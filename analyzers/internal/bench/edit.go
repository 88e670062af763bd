package main

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"slices"
	"strings"
)

// An edit adds a statement to the start of a function, a new one each time.
type edit struct {
	file, function string
	text           []byte // before any edit
	offset         int
	count          int
}

func (e *edit) apply() error {
	e.count++
	statement := fmt.Appendf(nil, "\n\tprintln(%d);", e.count)
	return os.WriteFile(e.file, slices.Concat(e.text[:e.offset], statement, e.text[e.offset:]), 0o666)
}

func (e *edit) undo() error { return os.WriteFile(e.file, e.text, 0o666) }

// chooseEdit picks the longest function in a file that imports stripe-go: the
// kind of edit that chargeonce is there to check.
func (b *bench) chooseEdit(ctx context.Context) (*edit, error) {
	const eachFile = `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`
	out, err := b.command(ctx, b.subject, "go", "list", "-e", "-f", eachFile, "./...").Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	return longestFunction(strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' }))
}

func longestFunction(names []string) (*edit, error) {
	var best *edit
	var longest token.Pos
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(file.Imports, func(s *ast.ImportSpec) bool { return strings.Contains(s.Path.Value, "stripe/stripe-go") }) {
			continue
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil && f.End()-f.Pos() > longest {
				longest = f.End() - f.Pos()
				best = &edit{file: name, function: f.Name.Name, text: text, offset: int(f.Body.Lbrace-file.FileStart) + 1}
			}
		}
	}
	if best == nil {
		return nil, errors.New("no function is in a file that imports stripe-go")
	}
	return best, nil
}
