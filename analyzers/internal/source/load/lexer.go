package load

import (
	"bytes"
	"unicode/utf8"
)

// A lexer knows just enough of Go to find where declarations end and which
// names they mention. It allocates nothing and validates nothing, and so passes
// over a function body many times faster than go/scanner.
type lexer struct {
	src        []byte
	start, end int // of the last token
}

// A lexeme is one of these, or else a byte of punctuation. A line break is '\n'.
type lexeme int

const (
	eof     lexeme = -1 - iota
	word           // an identifier or keyword
	literal        // a number, rune or string
	ellipsis
)

func (l *lexer) text() []byte { return l.src[l.start:l.end] }

func (l *lexer) next() lexeme {
	for l.end < len(l.src) {
		l.start = l.end
		l.end++
		switch c := l.src[l.start]; {
		case c == ' ' || c == '\t' || c == '\r':
		case isLetter(c):
			for l.end < len(l.src) && (isLetter(l.src[l.end]) || isDigit(l.src[l.end])) {
				l.end++
			}
			return word
		case isDigit(c):
			for l.end < len(l.src) && (isLetter(l.src[l.end]) || isDigit(l.src[l.end]) || l.src[l.end] == '.') {
				l.end++
			}
			return literal
		case c == '"' || c == '\'' || c == '`':
			l.skipQuoted(c)
			return literal
		case c == '/' && l.skipComment():
			if l.src[l.start+1] == '*' && bytes.IndexByte(l.text(), '\n') >= 0 {
				return '\n'
			}
		case c == '.' && bytes.HasPrefix(l.src[l.end:], []byte("..")):
			l.end += 2
			return ellipsis
		default:
			return lexeme(c)
		}
	}
	l.start = l.end
	return eof
}

// nextOnAnyLine is next, less line breaks.
func (l *lexer) nextOnAnyLine() lexeme {
	for {
		if t := l.next(); t != '\n' {
			return t
		}
	}
}

// skipBrackets moves past the bracket that closes the one just read, and reports
// whether there is one. Other kinds are not counted, so a stray parenthesis in a body
// spoils nothing outside it.
func (l *lexer) skipBrackets(open, shut byte) bool {
	depth := 1
	for depth > 0 && l.end < len(l.src) {
		c := l.src[l.end]
		l.end++
		switch c {
		case open:
			depth++
		case shut:
			depth--
		case '"', '\'', '`':
			l.skipQuoted(c)
		case '/':
			l.skipComment()
		}
	}
	return depth == 0
}

// skipQuoted moves past the literal whose opening quote was just read.
func (l *lexer) skipQuoted(quote byte) {
	if quote == '`' {
		l.skipPast("`")
		return
	}
	for l.end < len(l.src) && l.src[l.end] != '\n' {
		c := l.src[l.end]
		l.end++
		if c == quote {
			return
		}
		if c == '\\' && l.end < len(l.src) {
			l.end++
		}
	}
}

// skipComment reports whether the slash just read opens a comment, and if so
// moves to its end.
func (l *lexer) skipComment() bool {
	switch rest := l.src[l.end:]; {
	case len(rest) > 0 && rest[0] == '/':
		if l.skipPast("\n") {
			l.end--
		}
	case len(rest) > 0 && rest[0] == '*':
		l.end++
		l.skipPast("*/")
	default:
		return false
	}
	return true
}

// skipPast moves past the next mark and reports true, or else to the end.
func (l *lexer) skipPast(mark string) bool {
	_, rest, found := bytes.Cut(l.src[l.end:], []byte(mark))
	l.end = len(l.src) - len(rest)
	return found
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= utf8.RuneSelf }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
