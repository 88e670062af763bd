package load

import (
	"bytes"
	"go/scanner"
	"go/token"
)

// A lexer is a go/scanner that tells which bytes each token takes. It passes over
// errors and comments, and gives a semicolon where a line break stands for one.
type lexer struct {
	src        []byte
	start, end int // of the last token

	scanner scanner.Scanner
	offset  int // where the scanner began
}

func newLexer(src []byte) *lexer {
	l := &lexer{src: src}
	l.seek(0)
	return l
}

func (l *lexer) seek(offset int) {
	rest := l.src[offset:]
	l.offset, l.start, l.end = offset, offset, offset
	l.scanner.Init(token.NewFileSet().AddFile("", 1, len(rest)), rest, nil, 0)
}

func (l *lexer) text() []byte { return l.src[l.start:l.end] }

func (l *lexer) next() token.Token {
	pos, t, text := l.scanner.Scan()
	l.start = l.offset + int(pos) - 1
	size := len(text)
	switch {
	case t == token.EOF:
	case text == "":
		size = len(t.String())
	case text[0] == '`': // the scanner has dropped its carriage returns
		size = bytes.IndexByte(l.src[l.start+1:], '`') + 2
	}
	l.end = min(l.start+size, len(l.src))
	return t
}

// skipBrackets moves past the bracket that closes the one just read, and reports
// whether there is one. Other kinds are not counted, so a stray parenthesis in a body
// spoils nothing outside it.
func (l *lexer) skipBrackets(open, shut token.Token) bool {
	for depth := 1; depth > 0; {
		switch l.next() {
		case open:
			depth++
		case shut:
			depth--
		case token.EOF:
			return false
		}
	}
	return true
}
