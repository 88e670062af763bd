package cause

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/diff"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// An outline is what the search needs of a file's syntax.
type outline struct {
	generated bool
	current   bool   // it is of the working tree
	decls     []span // the declarations, but for imports
	texts     []span // the string constants of a Go file, or the statements of an SQL file
}

// A span is a run of lines, counted from zero. It includes its last.
type span struct{ first, last int }

func (s span) holds(index int) bool { return s.first <= index && index <= s.last }

func (f *Finder) outline(file *diff.File) *outline {
	o := f.outlines[file]
	if o != nil {
		return o
	}
	if filepath.Ext(file.Name) == ".go" {
		o = outlineGo(file)
	} else {
		o = &outline{texts: statements(file)}
		o.decls = o.texts
	}
	o.current = slices.Contains(f.diff.New, file)
	f.outlines[file] = o
	return o
}

func outlineGo(file *diff.File) *outline {
	fset := token.NewFileSet()
	const mode = parser.ParseComments | parser.SkipObjectResolution
	tree, _ := parser.ParseFile(fset, "", strings.Join(file.Lines, "\n"), mode) // a part of it will do
	spanOf := func(n ast.Node) span {
		index := func(pos token.Pos) int { return fset.PositionFor(pos, false).Line - 1 }
		return span{max(index(n.Pos()), 0), index(n.End())}
	}
	o := &outline{generated: ast.IsGenerated(tree)}
	for _, decl := range tree.Decls {
		if gen, ok := decl.(*ast.GenDecl); ok && gen.Tok == token.IMPORT {
			continue
		}
		o.decls = append(o.decls, spanOf(decl))
		for node := range ast.Preorder(decl) {
			if isText(node) {
				o.texts = append(o.texts, spanOf(node))
			}
		}
	}
	return o
}

// isText reports whether a node is a string literal, or a sum that ends in one.
func isText(node ast.Node) bool {
	if sum, ok := node.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		node = sum.Y
	}
	literal, ok := node.(*ast.BasicLit)
	return ok && literal.Kind == token.STRING
}

// edited returns where the line at a position of either tree shows in the diff.
func (f *Finder) edited(p finding.Position) finding.Position {
	if line, ok := f.diff.Line(p); ok && line.Changed() {
		return f.show(line)
	}
	return finding.Position{}
}

// show returns the line of the working tree to annotate for an edit. Generated
// code has none, since its cause is in what it is generated from.
func (f *Finder) show(line diff.Line) finding.Position {
	o := f.outline(line.File)
	if o.generated || !line.IsCode() {
		return finding.Position{}
	}
	if o.current {
		return line.Position()
	}
	if scar, ok := f.diff.Scar(line); ok {
		return scar.Position()
	}
	return finding.Position{}
}

// near returns the edit that is nearest to a position in the same declaration.
// If statements have only changed places, it returns the nearest of those.
func (f *Finder) near(p finding.Position) finding.Position {
	line, ok := f.diff.Line(p)
	if !ok {
		return finding.Position{}
	}
	found, ok := f.nearby[p]
	if ok {
		return found
	}
	decls := f.outline(line.File).decls
	if i := slices.IndexFunc(decls, func(s span) bool { return s.holds(line.Index) }); i >= 0 {
		found = f.nearest(line, decls[i], diff.Line.Changed)
		declMoved := diff.Line{File: line.File, Index: decls[i].first}.Moved()
		if found.File == "" && !declMoved {
			found = f.nearest(line, decls[i], diff.Line.Moved)
		}
	}
	f.nearby[p] = found
	return found
}

// inFile returns the edit that is nearest to a position in any declaration of its
// file, such as that of a constant.
func (f *Finder) inFile(p finding.Position) finding.Position {
	line, ok := f.diff.Line(p)
	if !ok {
		return finding.Position{}
	}
	decls := f.outline(line.File).decls
	if len(decls) == 0 {
		return finding.Position{}
	}
	return f.nearest(line, span{decls[0].first, decls[len(decls)-1].last}, diff.Line.Changed)
}

func (f *Finder) nearest(from diff.Line, within span, edited func(diff.Line) bool) finding.Position {
	for distance := 0; distance <= max(from.Index-within.first, within.last-from.Index); distance++ {
		for _, index := range []int{from.Index + distance, from.Index - distance} {
			if line := (diff.Line{File: from.File, Index: index}); within.holds(index) && edited(line) {
				if p := f.show(line); p.File != "" {
					return p
				}
			}
		}
	}
	return finding.Position{}
}
