package fix

import (
	"cmp"
	"go/ast"
	"go/format"
	"go/token"
	"slices"
	"strings"
)

// A splice replaces the bytes from start to end.
type splice struct {
	start, end int
	text       string
}

func (s *source) replace(at span, text string) splice {
	return splice{s.lines.Offset(at.start), s.lines.Offset(at.end), text}
}

func (s *source) insert(at token.Pos, text string) splice { return s.replace(span{at, at}, text) }

// applySplices applies splices that do not overlap.
func applySplices(text string, splices []splice) string {
	slices.SortFunc(splices, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var b strings.Builder
	done := 0
	for _, sp := range splices {
		b.WriteString(text[done:sp.start])
		b.WriteString(sp.text)
		done = sp.end
	}
	return b.String() + text[done:]
}

// edit folds splices, and the realignment that they call for, into one edit.
func (s *source) edit(splices []splice) (Edit, bool) {
	before, after := s.text, applySplices(s.text, splices)
	formatted, err := gofmt(after)
	if err != nil {
		return Edit{}, false
	}
	if clean, _ := gofmt(before); clean == before {
		after = formatted
	}

	old, fixed := strings.SplitAfter(before, "\n"), strings.SplitAfter(after, "\n")
	edit := Edit{End: len(before)}
	for len(old) > 0 && len(fixed) > 0 && old[0] == fixed[0] {
		edit.Start += len(old[0])
		old, fixed = old[1:], fixed[1:]
	}
	for len(old) > 0 && len(fixed) > 0 && old[len(old)-1] == fixed[len(fixed)-1] {
		edit.End -= len(old[len(old)-1])
		old, fixed = old[:len(old)-1], fixed[:len(fixed)-1]
	}
	edit.Text = strings.Join(fixed, "")
	return edit, true
}

// gofmt formats a file, but keeps its byte-order mark and CRLF line endings.
func gofmt(text string) (string, error) {
	const mark = "\ufeff"
	formatted, err := format.Source([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
	result := string(formatted)
	if strings.Contains(text, "\r\n") {
		result = strings.ReplaceAll(result, "\n", "\r\n")
	}
	if strings.HasPrefix(text, mark) {
		result = mark + result
	}
	return result, err
}

// moveLines moves a statement, with its comments, to the start of a line next
// to the statement beside. It returns nil if either shares a line with other
// code, or if indenting would change a raw string.
func (s *source) moveLines(stmt, beside cursor, to token.Pos) []splice {
	hasLongString := some(stmt.Preorder((*ast.BasicLit)(nil)), func(c cursor) bool {
		return strings.Contains(c.Node().(*ast.BasicLit).Value, "\n")
	})
	if hasLongString || !s.ownsLines(stmt) || !s.ownsLines(beside) {
		return nil
	}
	lines := span{s.linesAbove(stmt), s.nextLine(stmt.Node().End())}
	oldIndent, newIndent := s.indent(stmt.Node().Pos()), s.indent(beside.Node().Pos())
	var moved strings.Builder
	for line := range strings.Lines(s.between(lines)) {
		if code, ok := strings.CutPrefix(line, oldIndent); ok {
			line = newIndent + code
		}
		moved.WriteString(line)
	}

	// Leave no blank line doubled, or at the edge of a block.
	above, below := span{s.lineStart(lines.start - 1), lines.start}, span{lines.end, s.nextLine(lines.end)}
	_, hasPrevious := stmt.PrevSibling()
	_, hasNext := stmt.NextSibling()
	switch {
	case s.isBlank(above) && (s.isBlank(below) || !hasNext):
		lines.start = above.start
	case s.isBlank(below) && !hasPrevious:
		lines.end = below.end
	}
	return []splice{s.insert(to, moved.String()), s.replace(lines, "")}
}

// ownsLines reports whether a statement shares its lines with nothing but a
// comment at the end.
func (s *source) ownsLines(stmt cursor) bool {
	end := stmt.Node().End()
	tail := strings.TrimSpace(s.between(span{end, s.nextLine(end)}))
	return s.startsLine(stmt.Node().Pos()) && (tail == "" || strings.HasPrefix(tail, "//"))
}

// linesAbove returns the start of a statement's first line, or of the comment
// directly above it. That may be a directive, which must stay with it.
func (s *source) linesAbove(stmt cursor) token.Pos {
	start := s.lineStart(stmt.Node().Pos())
	for _, comment := range s.file.Comments {
		if s.nextLine(comment.End()) == start && s.startsLine(comment.Pos()) && s.isBlank(span{comment.End(), start}) {
			return s.lineStart(comment.Pos())
		}
	}
	return start
}

func (s *source) between(at span) string {
	return s.text[s.lines.Offset(at.start):s.lines.Offset(at.end)]
}

func (s *source) code(n ast.Node) string { return s.between(span{n.Pos(), n.End()}) }

func (s *source) isBlank(at span) bool { return strings.TrimSpace(s.between(at)) == "" }

func (s *source) startsLine(pos token.Pos) bool { return s.isBlank(span{s.lineStart(pos), pos}) }

func (s *source) lineStart(pos token.Pos) token.Pos { return s.lines.LineStart(s.lines.Line(pos)) }

// nextLine returns the start of the line after pos's, or the end of the file.
func (s *source) nextLine(pos token.Pos) token.Pos {
	if line := s.lines.Line(pos); line < s.lines.LineCount() {
		return s.lines.LineStart(line + 1)
	}
	return s.file.FileEnd
}

// indent returns the space that pos's line starts with.
func (s *source) indent(pos token.Pos) string {
	line := s.between(span{s.lineStart(pos), s.nextLine(pos)})
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// lineBreak returns what pos's line ends with.
func (s *source) lineBreak(pos token.Pos) string {
	if strings.HasSuffix(s.between(span{pos, s.nextLine(pos)}), "\r\n") {
		return "\r\n"
	}
	return "\n"
}
