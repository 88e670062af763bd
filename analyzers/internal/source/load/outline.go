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
	keyword token.Token
	text    []byte   // what follows the keyword
	names   [][]byte // what it declares; for a method, the receiver's type
	method  bool
	alias   bool
}

func outlineOf(src []byte) outline {
	var o outline
	l := newLexer(src)
	for {
		switch keyword := l.next(); keyword {
		case token.EOF:
			return o
		case token.IMPORT:
			l.specs(func(text []byte) { o.imports = append(o.imports, importOf(text)) })
		case token.FUNC:
			o.decls = append(o.decls, l.function())
		case token.TYPE, token.VAR:
			l.specs(func(text []byte) {
				names, next := leadingNames(nil, text)
				alias := keyword == token.TYPE && next == token.ASSIGN
				o.decls = append(o.decls, decl{keyword: keyword, text: text, names: names, alias: alias})
			})
		case token.CONST:
			// A constant may take its value from its place in the group.
			d, start := decl{keyword: keyword}, l.end
			l.specs(func(text []byte) { d.names, _ = leadingNames(d.names, text) })
			d.text = l.src[start:l.end]
			o.decls = append(o.decls, d)
		}
	}
}

// specs yields the text of each spec that follows a keyword.
func (l *lexer) specs(yield func([]byte)) {
	if t := l.next(); t != token.LPAREN {
		text, _ := l.statement(t, false)
		yield(text)
		return
	}
	for t := l.next(); t != token.RPAREN && t != token.EOF; t = l.next() {
		text, last := l.statement(t, false)
		yield(text)
		if last == token.RPAREN {
			return
		}
	}
}

// function reads what follows the keyword func.
func (l *lexer) function() decl {
	first := l.next()
	text, last := l.statement(first, true)
	if last == token.LBRACE {
		l.skipBody()
	}
	d := decl{keyword: token.FUNC, text: text, method: first == token.LPAREN}
	if !d.method {
		d.names, _ = leadingNames(nil, text)
		return d
	}
	receiver := newLexer(text)
	d.names = make([][]byte, 1)
	for t := receiver.next(); t != token.LBRACK && t != token.RPAREN && t != token.EOF; t = receiver.next() {
		if t == token.IDENT {
			d.names[0] = receiver.text()
		}
	}
	return d
}

// skipBody moves past a function's body. If that is never closed, it goes on at the
// next declaration, so that importers still see the rest of the file.
func (l *lexer) skipBody() {
	start := l.end
	if !l.skipBrackets(token.LBRACE, token.RBRACE) {
		if next := declarationStart.FindIndex(l.src[start:]); next != nil {
			l.seek(start + next[0])
		}
	}
}

// statement reads on from the token t to the end of a spec or, in a signature,
// to the start of the body. It returns the text and the token that ended it.
func (l *lexer) statement(t token.Token, signature bool) ([]byte, token.Token) {
	start, end := l.start, l.start
	for last := token.ILLEGAL; ; last, t = t, l.next() {
		switch t {
		case token.EOF, token.SEMICOLON, token.RPAREN:
			return l.src[start:end], t
		case token.LPAREN:
			l.skipBrackets(t, token.RPAREN)
		case token.LBRACK:
			l.skipBrackets(t, token.RBRACK)
		case token.LBRACE:
			if signature && last != token.STRUCT && last != token.INTERFACE {
				return l.src[start:end], t
			}
			l.skipBrackets(t, token.RBRACE)
		}
		end = l.end
	}
}

// leadingNames appends the list of names that starts text, and returns the
// token after it. It leaves out those that nothing can refer to.
func leadingNames(names [][]byte, text []byte) ([][]byte, token.Token) {
	l := newLexer(text)
	t := token.COMMA
	for t == token.COMMA && l.next() == token.IDENT {
		if name := l.text(); string(name) != "_" && string(name) != "init" {
			names = append(names, name)
		}
		t = l.next()
	}
	return names, t
}

func importOf(text []byte) importSpec {
	var spec importSpec
	l := newLexer(text)
	for t := l.next(); t != token.EOF; t = l.next() {
		switch t {
		case token.IDENT, token.PERIOD:
			spec.name = string(l.text())
		case token.STRING:
			spec.path, _ = strconv.Unquote(string(l.text())) // go list reports a bad one
		}
	}
	return spec
}

// appendTo appends d as source without comments, indentation or blank lines.
func (d *decl) appendTo(out []byte) []byte {
	out = append(append(out, d.keyword.String()...), ' ')
	l := newLexer(d.text)
	end := 0
	for t := l.next(); t != token.EOF; t = l.next() {
		if t == token.SEMICOLON && string(l.text()) != ";" {
			out = append(out, '\n')
			continue
		}
		if last := out[len(out)-1]; l.start > end && last != '\n' && last != ' ' {
			out = append(out, ' ')
		}
		out, end = append(out, l.text()...), l.end
	}
	return append(bytes.TrimSuffix(out, []byte("\n")), '\n')
}
