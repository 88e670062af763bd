package fix

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"path"
	"regexp"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

type cursor = inspector.Cursor

// A source is one file, type-checked alone. That resolves every local name.
// What other files and packages declare is unknown.
type source struct {
	text  string
	lines *token.File
	file  *ast.File
	root  cursor
	pkg   *types.Package
	info  *types.Info
}

func parse(text []byte) (*source, bool) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, false
	}
	if end := file.FileEnd; fset.Position(end) != fset.PositionFor(end, false) {
		return nil, false // after a //line directive, findings name other lines
	}
	files := []*ast.File{file}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}}
	config := types.Config{Importer: emptyImporter{}, Error: func(error) {}}
	pkg, _ := config.Check("", fset, files, info) // errors are certain
	return &source{
		text: string(text), lines: fset.File(file.Pos()), file: file,
		root: inspector.New(files).Root(), pkg: pkg, info: info,
	}, true
}

// An emptyImporter guesses a package's name from its path. After a wrong
// guess the name passes for a variable of another file, which forbids more.
type emptyImporter struct{}

var decoration = regexp.MustCompile(`(-go)?([/.]v\d+)?$`)

func (emptyImporter) Import(importPath string) (*types.Package, error) {
	name := path.Base(decoration.ReplaceAllString(importPath, ""))
	pkg := types.NewPackage(importPath, strings.TrimPrefix(name, "go-"))
	pkg.MarkComplete()
	return pkg, nil
}

// lookup returns what name means at pos, or nil if this file does not say.
func (s *source) lookup(name string, pos token.Pos) types.Object {
	_, obj := s.pkg.Scope().Innermost(pos).LookupParent(name, pos)
	return obj
}

// declaration returns the statement, field or function that declares obj.
func (s *source) declaration(obj types.Object) cursor {
	name, _ := s.root.FindByPos(obj.Pos(), obj.Pos()+1)
	return name.Parent()
}

// A site is a position of a repair, with the syntax around it.
type site struct {
	pos  token.Pos
	stmt cursor // the innermost statement that stands in a list of them
	decl cursor // the top-level declaration
}

func (s *source) site(p finding.Position) (site, bool) {
	if p.Line < 1 || p.Line > s.lines.LineCount() {
		return site{}, false
	}
	// A position without a column means the first thing on the line.
	start := s.lines.LineStart(p.Line)
	pos := start + token.Pos(max(p.Column-1, len(s.indent(start))))
	at, ok := s.root.FindByPos(pos, pos+1)
	if !ok {
		return site{}, false
	}
	stmt, ok := statement(at)
	if !ok {
		return site{}, false
	}
	decl, _ := first(stmt.Enclosing(), func(c cursor) bool { return c.ParentEdgeKind() == edge.File_Decls })
	return site{pos: pos, stmt: stmt, decl: decl}, true
}

// statement returns the innermost statement around c that stands in a list,
// so that another can be put before it.
func statement(c cursor) (cursor, bool) { return first(c.Enclosing(), inList) }

func inList(c cursor) bool {
	switch c.ParentEdgeKind() {
	case edge.BlockStmt_List:
		return !is[*ast.CaseClause](c) && !is[*ast.CommClause](c)
	case edge.CaseClause_Body, edge.CommClause_Body:
		return true
	}
	return false
}

// callAt returns the call that starts at a site or, failing that, the innermost
// one around it.
func callAt(at site) (cursor, bool) {
	var found cursor
	for c := range at.stmt.Preorder((*ast.CallExpr)(nil)) {
		if c.Node().Pos() == at.pos {
			return c, true
		}
		if spanOf(c).holds(at.pos) {
			found = c
		}
	}
	return found, found != cursor{}
}

// sibling returns the statement in stmt's own list that holds c.
func sibling(stmt, c cursor) (cursor, bool) {
	return first(c.Enclosing(), func(c cursor) bool {
		return c.ParentEdgeKind() == stmt.ParentEdgeKind() && c.Parent() == stmt.Parent()
	})
}

// repeater returns the innermost loop or function literal around c: the code
// that may run c any number of times.
func repeater(c cursor) (cursor, bool) {
	return first(c.Parent().Enclosing(), func(c cursor) bool { return isLoop(c) || is[*ast.FuncLit](c) })
}

// runsWith reports whether c runs at most once each time that stmt, or a
// statement of the same list, does.
func runsWith(stmt, c cursor) bool {
	a, _ := repeater(stmt)
	b, _ := repeater(c)
	return a == b
}

func isLoop(c cursor) bool { return is[*ast.ForStmt](c) || is[*ast.RangeStmt](c) }

func hasGoto(decl cursor) bool {
	return some(decl.Preorder((*ast.BranchStmt)(nil)), func(c cursor) bool {
		return c.Node().(*ast.BranchStmt).Tok == token.GOTO
	})
}

// A span is a stretch of the file.
type span struct{ start, end token.Pos }

func spanOf(c cursor) span { return span{c.Node().Pos(), c.Node().End()} }

func (s span) holds(pos token.Pos) bool { return s.start <= pos && pos < s.end }

func is[N ast.Node](c cursor) bool {
	_, ok := c.Node().(N)
	return ok
}

func first[T any](seq iter.Seq[T], match func(T) bool) (T, bool) {
	for v := range seq {
		if match(v) {
			return v, true
		}
	}
	return *new(T), false
}

func some[T any](seq iter.Seq[T], match func(T) bool) bool {
	_, ok := first(seq, match)
	return ok
}
