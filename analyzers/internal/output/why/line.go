package why

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A Line is the line that the user asks about, with the syntax around it.
type Line struct {
	finding.Position

	statement lines // the innermost that holds it and no block; or the line itself
	function  lines
	funcName  string // "" outside any function
	read      string // a call on it that looks like a read at Stripe
}

// lines is a range of a file's lines, both ends included.
type lines struct{ first, last int }

var argument = regexp.MustCompile(`^(.+?):(\d+)(:\d+)?:?$`)

// ReadLine finds the line that FILE:LINE names. A column may follow, as in a
// report. absolute resolves the file's name.
func ReadLine(arg string, absolute func(string) string) (*Line, error) {
	parts := argument.FindStringSubmatch(arg)
	if parts == nil {
		return nil, fmt.Errorf("why: want FILE:LINE, as in billing/pay.go:42, not %q", arg)
	}
	file := filepath.Clean(absolute(parts[1]))
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("why: cannot read %s: %w", parts[1], unwrapPath(err))
	}
	count := len(slices.Collect(bytes.Lines(text)))
	n, err := strconv.Atoi(parts[2])
	if err != nil || n < 1 || n > count {
		return nil, fmt.Errorf("why: %s has no line %s; its last is %d", parts[1], parts[2], count)
	}
	l := &Line{Position: finding.Position{File: file, Line: n}, statement: lines{n, n}}
	if strings.HasSuffix(file, ".go") {
		l.parse(text)
	} else {
		l.statement = sqlStatement(text, n)
	}
	return l, nil
}

func unwrapPath(err error) error {
	if bad, ok := errors.AsType[*fs.PathError](err); ok {
		return bad.Err
	}
	return err
}

// respell gives l's file the name that the analysis knows it by, which differs
// if a symbolic link leads to either.
func (l *Line) respell(files []string) {
	own, err := os.Stat(l.File)
	if err != nil || slices.Contains(files, l.File) {
		return
	}
	for _, file := range files {
		if other, err := os.Stat(file); err == nil && os.SameFile(own, other) {
			l.File = file
		}
	}
}

// sqlStatement returns the lines around n up to the nearest semicolons.
func sqlStatement(text []byte, n int) lines {
	all := slices.Collect(bytes.Lines(text))
	ends := func(n int) bool { return bytes.ContainsRune(all[n-1], ';') }
	around := lines{n, n}
	for around.first > 1 && !ends(around.first-1) {
		around.first--
	}
	for around.last < len(all) && !ends(around.last) {
		around.last++
	}
	return around
}

// parse reads as much of a Go file as has no syntax error.
func (l *Line) parse(text []byte) {
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, "", text, parser.SkipObjectResolution)
	usesStripe := slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		return catalog.IsStripe(strings.Trim(spec.Path.Value, `"`))
	})
	ast.Inspect(file, func(n ast.Node) bool {
		if n == nil {
			return false
		}
		around := lines{fset.Position(n.Pos()).Line, fset.Position(n.End()).Line}
		if l.Line < around.first || around.last < l.Line {
			return false
		}
		switch n := n.(type) {
		case *ast.FuncDecl:
			l.function, l.funcName = around, n.Name.Name
		case *ast.AssignStmt, *ast.ExprStmt, *ast.ReturnStmt, *ast.ValueSpec:
			l.statement = around
		case *ast.BlockStmt:
			l.statement = lines{l.Line, l.Line}
		case *ast.CallExpr:
			if fun, ok := n.Fun.(*ast.SelectorExpr); ok && usesStripe && isRead(fun.Sel.Name) {
				l.read = types.ExprString(fun)
			}
		}
		return true
	})
}

// isRead reports whether stripe-go gives a name to calls that only read.
func isRead(name string) bool {
	return slices.Contains([]string{"Get", "Retrieve", "Search"}, name) || strings.HasPrefix(name, "List")
}

// through returns the flows of which some part is within a range of l's file.
func (l *Line) through(flows []*payment.Flow, within lines) []*payment.Flow {
	holds := func(p finding.Position) bool {
		return p.File == l.File && within.first <= p.Line && p.Line <= within.last
	}
	var found []*payment.Flow
	for _, f := range flows {
		if slices.ContainsFunc(places(f), holds) {
			found = append(found, f)
		}
	}
	return found
}

// places returns every place that a flow's evidence cites.
func places(f *payment.Flow) []finding.Position {
	all := slices.Concat([]finding.Position{f.Trigger.Position, f.Call.Position}, f.Forks, f.Key.Places)
	steps := slices.Concat(f.Route, f.Notes)
	for _, s := range f.Scopes {
		all = append(all, s.Position, s.At)
	}
	for _, part := range f.Key.Ingredients {
		all, steps = append(all, part.Position, part.At), append(steps, part.Route...)
	}
	if m := f.Key.Missing; m != nil {
		all = append(all, m.At, m.Cause.Position)
	}
	for _, d := range f.Defences {
		all = append(append(all, d.Position, d.Source, d.Index), d.Via...)
	}
	for _, m := range f.Misses {
		all = append(append(all, m.Position, m.Source, m.Index), m.Via...)
	}
	for _, d := range f.Doubts {
		all = append(all, d.Position)
	}
	for _, step := range steps {
		all = append(all, step.Position)
	}
	return all
}
