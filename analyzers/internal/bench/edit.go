package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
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

// chooseEdit picks the function that makes the audit's first payment call: the kind of
// edit that chargeonce is there to check.
func (b *bench) chooseEdit(ctx context.Context) (*edit, error) {
	var audit struct {
		Flows []struct {
			Payment bool
			Call    struct {
				File string
				Line int
			}
		}
	}
	out, failure := b.command(ctx, b.subject, b.executable(), "audit", "-format=json").Output()
	if err := json.Unmarshal(out, &audit); err != nil {
		return nil, fmt.Errorf("chargeonce audit: %w", errors.Join(failure, err))
	}
	for _, flow := range audit.Flows {
		if flow.Payment {
			return editAt(filepath.Join(b.subject, flow.Call.File), flow.Call.Line)
		}
	}
	return nil, errors.New("the module makes no payment call")
}

// editAt returns an edit of the function that holds a line.
func editAt(name string, line int) (*edit, error) {
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil && fset.Position(f.End()).Line >= line {
			return &edit{
				file: name, function: f.Name.Name, text: text, offset: int(f.Body.Lbrace-file.FileStart) + 1,
			}, nil
		}
	}
	return nil, fmt.Errorf("%s:%d is in no function", name, line)
}
