package load

import (
	"bytes"
	"go/parser"
	"go/token"
	"regexp"
)

// declarationStart matches where gofmt starts a top-level declaration.
var declarationStart = regexp.MustCompile(`(?m)^(func|type|var|const|import)\b`)

// mend returns text with each declaration that does not parse blanked out, and all
// else on its line and column. The parser's own recovery would lose the declarations
// after it too. A function keeps its signature, if that parses, and gets an empty
// body, at one of the offsets that are returned.
func mend(text []byte) (mended []byte, emptied []int) {
	mended = bytes.Clone(text)
	starts := declarationStart.FindAllIndex(text, -1)
	for i, at := range starts {
		end := len(text)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		decl := mended[at[0]:end]
		if parses(decl) {
			continue
		}
		if body := bodyStart(decl); body > 0 && body+1 < len(decl) {
			blank(decl[body+1:])
			if closer := bytes.IndexByte(decl[body:], ' '); closer > 0 {
				decl[body+closer] = '}'
			}
			if parses(decl) {
				emptied = append(emptied, at[0]+body)
				continue
			}
		}
		blank(decl)
	}
	return mended, emptied
}

// bodyStart returns the offset of the brace that opens a function's body, or zero.
func bodyStart(decl []byte) int {
	l := newLexer(decl)
	if l.next() != token.FUNC {
		return 0
	}
	if _, last := l.statement(l.next(), true); last != token.LBRACE {
		return 0
	}
	return l.start
}

func parses(decl []byte) bool {
	_, err := parser.ParseFile(token.NewFileSet(), "", append([]byte("package p;"), decl...),
		parser.SkipObjectResolution)
	return err == nil
}

func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}
