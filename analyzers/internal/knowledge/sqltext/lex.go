package sqltext

import (
	"strconv"
	"strings"

	"github.com/DataDog/go-sqllexer"
)

// maxDepth bounds the nesting that is kept, and with it how often a token is
// looked at. Parentheses deeper than this are dropped.
const maxDepth = 32

// lex returns the tokens of text without spaces and comments, nested.
func lex(text string) tokens { return nest(number(flatten(text).flat)) }

// flatten reads text as PostgreSQL does, unless it meets something that only MySQL allows.
func flatten(text string) scanner {
	s := scan(text, sqllexer.DBMSPostgres)
	if s.mysql || s.unclosed {
		return scan(text, sqllexer.DBMSMySQL)
	}
	return s
}

// A scanner turns the lexer's tokens, which are cut for hiding the values in
// logged statements, into those of SQL's grammar.
type scanner struct {
	flat   tokens
	offset int  // of the lexer's current token
	joined bool // no space or comment comes before it

	mysql    bool // the text has something that only MySQL allows
	unclosed bool // it ends inside a string, a quoted name or a comment
}

func scan(text string, dialect sqllexer.DBMSType) scanner {
	var s scanner
	if strings.HasPrefix(text, "\ufeff") {
		s.offset = len("\ufeff")
	}
	lexer := sqllexer.New(text[s.offset:], sqllexer.WithDBMS(dialect))
	for t := lexer.Scan(); t.Type != sqllexer.EOF && t.Value != ""; t = lexer.Scan() {
		value, count := t.Value, len(s.flat)
		s.mysql = s.mysql || value == "`" || strings.Trim(value, "#") == ""
		s.unclosed = s.unclosed || t.Type == sqllexer.INCOMPLETE_STRING || t.Type == sqllexer.ERROR
		again := false
		switch t.Type {
		case sqllexer.SPACE, sqllexer.COMMENT, sqllexer.MULTILINE_COMMENT, sqllexer.ERROR, sqllexer.UNKNOWN:
		case sqllexer.STRING, sqllexer.INCOMPLETE_STRING:
			s.add(token{kind: literal, text: strings.TrimSuffix(value[1:], value[:1]), quoted: true})
		case sqllexer.DOLLAR_QUOTED_STRING, sqllexer.DOLLAR_QUOTED_FUNCTION:
			tag := strings.IndexByte(value[1:], '$') + 2
			s.add(token{kind: literal, text: value[tag : len(value)-tag], quoted: true})
			s.flat[count].offset += tag - 1
		case sqllexer.NUMBER:
			s.number(value)
		case sqllexer.POSITIONAL_PARAMETER, sqllexer.BIND_PARAMETER:
			s.add(token{kind: bound, text: strings.ToLower(value)})
		case sqllexer.PUNCTUATION, sqllexer.WILDCARD:
			s.add(token{kind: symbol, text: value})
		case sqllexer.OPERATOR, sqllexer.JSON_OP:
			value, again = beforeComment(text[s.offset:], value)
			s.operators(value)
		default:
			value, again = beforeComment(text[s.offset:], value)
			if i := strings.IndexAny(value, "/?"); i > 0 && !strings.ContainsAny(value, "\"`") {
				value, again = value[:i], true // the lexer allows these in a name
			}
			s.name(value)
		}
		// MySQL's lexer drops the spaces in "a . b", and the offsets must not drift.
		if !again && !strings.HasPrefix(text[s.offset:], value) {
			s.offset = skipSpaced(text, s.offset, value)
		} else {
			s.offset += len(value)
		}
		s.joined = t.Type != sqllexer.SPACE && t.Type != sqllexer.COMMENT && t.Type != sqllexer.MULTILINE_COMMENT
		if again {
			lexer = sqllexer.New(text[s.offset:], sqllexer.WithDBMS(dialect))
		}
	}
	return s
}

// beforeComment cuts from the token that text starts with a comment that touches
// it, which the lexer takes for more of the token.
func beforeComment(text, value string) (before string, cut bool) {
	if strings.ContainsAny(value, "\"`") {
		return value, false
	}
	ahead := text[:min(len(value)+1, len(text))]
	for _, opening := range []string{"/*", "--"} {
		if i := strings.Index(ahead, opening); i > 0 && i < len(value) {
			value, cut = value[:i], true
		}
	}
	return value, cut
}

// skipSpaced returns the offset after value, which text has at offset with spaces in it.
func skipSpaced(text string, offset int, value string) int {
	for ; value != "" && offset < len(text); offset++ {
		if text[offset] == value[0] {
			value = value[1:]
		}
	}
	return offset
}

func (s *scanner) add(t token) {
	t.offset = s.offset
	s.flat = append(s.flat, t)
}

func (s *scanner) last() token { return s.flat.at(len(s.flat) - 1) }

// touches reports whether the current token follows one of the symbols with no space between.
func (s *scanner) touches(symbols ...string) bool { return s.joined && s.last().is(symbols...) }

func (s *scanner) number(text string) {
	last := s.last()
	afterOperand := last.is(")", "?") || last.kind != symbol && !last.isKeyword()
	switch signed := text[0] == '+' || text[0] == '-'; {
	case signed && afterOperand: // n+1
		s.add(token{kind: symbol, text: text[:1]})
		s.add(token{kind: literal, text: text[1:]})
	case s.touches("?"): // SQLite's ?1 and bun's ?0
		s.flat[len(s.flat)-1].kind, s.flat[len(s.flat)-1].text = bound, "?"+text
	default:
		s.add(token{kind: literal, text: text})
	}
}

// operators splits a run such as "<>?" or "=:", which the lexer keeps whole.
func (s *scanner) operators(run string) {
	for run != "" {
		end := strings.IndexAny(run, "?:@")
		switch {
		case end < 0:
			end = len(run)
		case strings.HasPrefix(run, "::"):
			end = 2
		case end == 0:
			end = 1
		}
		if run[:end] == "=" && s.last().is("!") {
			s.flat[len(s.flat)-1].text = "!="
		} else {
			s.add(token{kind: symbol, text: run[:end]})
		}
		run = run[end:]
	}
}

func (s *scanner) name(text string) {
	// The lexer counts the first half of "!=" as part of a name before it.
	text, bang := strings.CutSuffix(strings.ToLower(text), "!")
	t := token{kind: word, text: text}
	if strings.ContainsAny(text, ".\"`") {
		parts := strings.Split(strings.ReplaceAll(strings.ReplaceAll(text, `"`, ""), "`", ""), ".")
		t = token{kind: name, text: parts[len(parts)-1]}
		if len(parts) > 1 {
			t.qualifier = parts[len(parts)-2]
		}
	}
	switch {
	case s.touches("?") && t.qualifier != "": // bun's ?TableAlias.id
		s.flat = s.flat[:len(s.flat)-1]
		t.qualifier = ""
	case s.touches(":", "@", "?"):
		t = token{kind: bound, text: s.last().text + text}
		s.flat = s.flat[:len(s.flat)-1]
	case strings.HasPrefix(text, "$"):
		t = token{kind: bound, text: text}
	}
	s.add(t)
	if bang {
		s.add(token{kind: symbol, text: "!"})
	}
}

// number gives each placeholder the index of its value.
func number(flat tokens) tokens {
	dollars, first := false, 1
	for _, t := range flat {
		dollars = dollars || t.kind == bound && t.text == "$1"
		if t.kind == bound && t.text == "?0" {
			first = 0
		}
	}
	next := 0
	for i := range flat {
		switch t := &flat[i]; {
		case t.is("?") && !dollars: // beside $1 it is an operator on JSON
			t.kind, t.text, t.index = bound, "$"+strconv.Itoa(next+1), next
			next++
		case t.kind == bound:
			t.index = -1
			if n, err := strconv.Atoi(t.text[1:]); err == nil && n >= first && n < clauseStride {
				t.index = n - first
				if t.text[0] == '?' {
					next = max(next, t.index+1)
				}
			}
		}
	}
	return flat
}

// nest makes a group of each pair of parentheses or brackets, and closes those left open.
func nest(flat tokens) tokens {
	stack := []token{{}}
	pop := func() {
		top := len(stack) - 1
		t, outer := stack[top], &stack[top-1]
		before := outer.inner.at(len(outer.inner) - 1)
		if t.text == "[" && len(t.inner) == 1 && t.inner[0].kind == word && !before.is("array") {
			t = token{kind: name, text: t.inner[0].text, offset: t.offset} // as SQLite may quote it
		}
		outer.inner, stack = append(outer.inner, t), stack[:top]
	}
	dropped := 0
	for _, t := range flat {
		opens, closes := t.is("(", "["), t.is(")", "]")
		switch {
		case opens && len(stack) > maxDepth:
			dropped++
		case opens:
			stack = append(stack, token{kind: group, text: t.text, offset: t.offset})
		case closes && dropped > 0:
			dropped--
		case closes && len(stack) > 1:
			pop()
		case !closes:
			stack[len(stack)-1].inner = append(stack[len(stack)-1].inner, t)
		}
	}
	for len(stack) > 1 {
		pop()
	}
	return stack[0].inner
}
