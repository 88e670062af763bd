package extract

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// directiveStart also matches the spellings that a hand or gofmt slips into.
var directiveStart = regexp.MustCompile(`^/[/*]\s*(?i:chargeonce)\s*:`)

// directiveText returns what follows the prefix of a directive, in any spelling. A
// sentence that only starts with the tool's name and a colon is no directive.
func directiveText(comment string) (string, bool) {
	prefix := directiveStart.FindString(comment)
	if prefix == "" {
		return "", false
	}
	rest := comment[len(prefix):]
	if prefix[1] == '*' {
		rest = strings.TrimSuffix(rest, "*/")
	}
	words := strings.Fields(rest)
	if prefix != "//chargeonce:" {
		isSentence := len(words) > 1 && !strings.HasPrefix(rest, words[0]) && !strings.EqualFold(words[0], "ignore")
		if len(words) == 0 || isSentence {
			return "", false
		}
	}
	return strings.TrimSpace(rest), true
}

// directives records the file's //chargeonce: comments, uninterpreted.
func (x *extractor) directives(file *ast.File, info *types.Info) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			text, ok := directiveText(comment.Text)
			if !ok {
				continue
			}
			at := x.fset.Position(comment.Pos())
			d := digest.Directive{Text: text, File: at.Filename, Line: at.Line, Column: at.Column}
			if name, decl := documented(file, group); decl != nil {
				d.First, d.Last = x.line(decl.Pos()), x.line(decl.End())
				if obj, ok := info.Defs[name].(*types.Func); ok {
					d.Target = x.methodSymbol(obj)
				}
			} else if x.trailsCode(file, comment) {
				d.First, d.Last = at.Line, at.Line
			} else {
				// The reason may run on, and other directives may follow.
				d.First = x.line(group.End()) + 1
				d.Last = d.First
			}
			x.out.Directives = append(x.out.Directives, d)
		}
	}
}

func (x *extractor) line(pos token.Pos) int { return x.fset.Position(pos).Line }

// documented returns the function or interface method that a comment belongs to.
func documented(file *ast.File, group *ast.CommentGroup) (*ast.Ident, ast.Node) {
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Doc == group {
				return node.Name, node
			}
		case *ast.InterfaceType:
			for _, method := range node.Methods.List {
				if len(method.Names) == 1 && (method.Doc == group || method.Comment == group) {
					return method.Names[0], method
				}
			}
		}
	}
	return nil, nil
}

func (x *extractor) trailsCode(file *ast.File, comment *ast.Comment) bool {
	line := x.line(comment.Pos())
	for node := range ast.Preorder(file) {
		switch node.(type) {
		case *ast.Comment, *ast.CommentGroup:
			continue
		}
		for _, edge := range []token.Pos{node.Pos(), node.End() - 1} {
			if edge < comment.Pos() && x.line(edge) == line {
				return true
			}
		}
	}
	return false
}
