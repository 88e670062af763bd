package load

import (
	"bytes"
	"go/token"
	"strconv"
)

// An outline is a file cut into its top-level declarations. Of a file that does
// not parse, it holds those that can be made out.
type outline struct {
	imports []importSpec
	decls   []decl
}

type importSpec struct{ name, path string } // the name is "" if none is given

// A decl is the smallest part of a file that can be type-checked without the
// rest: a spec, a group of constants, or a function less its body.
type decl struct {
	keyword string
	text    []byte   // what follows the keyword
	names   [][]byte // what it declares; for a method, the receiver's type
	method  bool
	alias   bool
}

func outlineOf(src []byte) outline {
	var o outline
	l := &lexer{src: bytes.TrimPrefix(src, []byte("\uFEFF"))}
	for l.next() != eof {
		switch string(l.text()) {
		case "import":
			l.specs(func(text []byte) { o.imports = append(o.imports, importOf(text)) })
		case "func":
			o.decls = append(o.decls, l.function())
		case "type":
			l.specs(func(text []byte) {
				names, next := leadingNames(nil, text)
				o.decls = append(o.decls, decl{keyword: "type", text: text, names: names, alias: next == '='})
			})
		case "var":
			l.specs(func(text []byte) {
				names, _ := leadingNames(nil, text)
				o.decls = append(o.decls, decl{keyword: "var", text: text, names: names})
			})
		case "const":
			// A constant may take its value from its place in the group.
			d, start := decl{keyword: "const"}, l.end
			l.specs(func(text []byte) { d.names, _ = leadingNames(d.names, text) })
			d.text = l.src[start:l.end]
			o.decls = append(o.decls, d)
		}
	}
	return o
}

// specs yields the text of each spec that follows a keyword.
func (l *lexer) specs(yield func([]byte)) {
	if t := l.nextOnAnyLine(); t != '(' {
		text, _ := l.statement(t, false)
		yield(text)
		return
	}
	for t := l.nextOnAnyLine(); t != ')' && t != eof; t = l.nextOnAnyLine() {
		text, last := l.statement(t, false)
		yield(text)
		if last == ')' {
			return
		}
	}
}

// function reads what follows the keyword func.
func (l *lexer) function() decl {
	first := l.nextOnAnyLine()
	text, last := l.statement(first, true)
	if last == '{' {
		l.skipBody()
	}
	d := decl{keyword: "func", text: text, method: first == '('}
	if !d.method {
		d.names, _ = leadingNames(nil, text)
		return d
	}
	receiver := lexer{src: text}
	d.names = make([][]byte, 1)
	for t := receiver.next(); t != '[' && t != ')' && t != eof; t = receiver.next() {
		if t == word {
			d.names[0] = receiver.text()
		}
	}
	return d
}

// skipBody moves past a function's body. If that is never closed, it goes on at the
// next declaration, so that importers still see the rest of the file.
func (l *lexer) skipBody() {
	start := l.end
	if !l.skipBrackets('{', '}') {
		if next := declarationStart.FindIndex(l.src[start:]); next != nil {
			l.end = start + next[0]
		}
	}
}

// statement reads on from the token t to the end of a spec or, in a signature,
// to the start of the body. It returns the text and the token that ended it.
func (l *lexer) statement(t lexeme, signature bool) ([]byte, lexeme) {
	start, end := l.start, l.start
	var lastWord []byte // if the last token was one
	complete := false
	for ; ; t = l.next() {
		switch t {
		case eof, ';', ')':
			return l.src[start:end], t
		case '\n':
			if complete && !token.IsKeyword(string(lastWord)) {
				return l.src[start:end], t
			}
			continue
		case '(':
			l.skipBrackets('(', ')')
		case '[':
			l.skipBrackets('[', ']')
		case '{':
			if signature && string(lastWord) != "struct" && string(lastWord) != "interface" {
				return l.src[start:end], t
			}
			l.skipBrackets('{', '}')
		}
		end, lastWord = l.end, nil
		if t == word {
			lastWord = l.text()
		}
		complete = t == word || t == literal || t == '(' || t == '[' || t == '{'
	}
}

// leadingNames appends the list of names that starts text, and returns the
// token after it. It leaves out those that nothing can refer to.
func leadingNames(names [][]byte, text []byte) ([][]byte, lexeme) {
	l := lexer{src: text}
	t := lexeme(',')
	for t == ',' && l.nextOnAnyLine() == word {
		if name := l.text(); string(name) != "_" && string(name) != "init" {
			names = append(names, name)
		}
		t = l.next()
	}
	return names, t
}

func importOf(text []byte) importSpec {
	var spec importSpec
	l := lexer{src: text}
	for t := l.next(); t != eof; t = l.next() {
		switch t {
		case word, '.':
			spec.name = string(l.text())
		case literal:
			spec.path, _ = strconv.Unquote(string(l.text())) // go list reports a bad one
		}
	}
	return spec
}

// appendTo appends d as source without comments, indentation or blank lines.
func (d *decl) appendTo(out []byte) []byte {
	out = append(append(out, d.keyword...), ' ')
	l := lexer{src: d.text}
	end := 0
	for t := l.next(); t != eof; t = l.next() {
		switch atLineStart := out[len(out)-1] == '\n'; {
		case t != '\n':
			if l.start > end && !atLineStart {
				out = append(out, ' ')
			}
			out = append(out, l.text()...)
		case !atLineStart:
			out = append(out, '\n')
		}
		end = l.end
	}
	return append(out, '\n')
}
