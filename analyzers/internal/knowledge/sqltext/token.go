package sqltext

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/DataDog/go-sqllexer"
)

// unknown is the identifier that stands for text which is not a constant.
const unknown = "_x_"

// maxDepth bounds the nesting that is kept, and with it how often a token is
// looked at. Parentheses deeper than this are dropped.
const maxDepth = 32

type tokenKind uint8

const (
	word    tokenKind = iota // a keyword or a bare name, in lower case
	name                     // a quoted or qualified name: its last part, in lower case
	literal                  // a string without its quotes, or a number
	bound                    // a placeholder
	symbol                   // an operator or punctuation
	group                    // what a pair of parentheses holds
)

type token struct {
	kind  tokenKind
	text  string
	index int // of a bound value; negative if it is named
	inner tokens
}

// is reports whether t is one of the keywords or symbols.
func (t token) is(texts ...string) bool {
	return (t.kind == word || t.kind == symbol) && slices.Contains(texts, t.text)
}

func (t token) isName() bool { return t.kind == word || t.kind == name }

// tokens is a stretch of SQL at one level of nesting.
type tokens []token

// lex returns the tokens of text without spaces and comments. It reads the text
// as PostgreSQL does, unless it meets something that only MySQL allows.
func lex(text string) tokens {
	text = strings.TrimPrefix(text, "\ufeff")
	// The lexer misses a comment that touches the name before it.
	text = strings.NewReplacer("*/", "*/", "/*", " /*").Replace(text)
	flat, mysql := scan(text, sqllexer.DBMSPostgres)
	if mysql {
		flat, _ = scan(text, sqllexer.DBMSMySQL)
	}
	return nest(number(flat))
}

func scan(text string, dialect sqllexer.DBMSType) (flat tokens, mysql bool) {
	lexer := sqllexer.New(text, sqllexer.WithDBMS(dialect))
	lineStart := true
	for t := lexer.Scan(); t.Type != sqllexer.EOF && t.Value != ""; t = lexer.Scan() {
		mysql = mysql || t.Value == "`" || t.Type == sqllexer.INCOMPLETE_STRING || lineStart && t.Value[0] == '#'
		lineStart = t.Type == sqllexer.SPACE && (lineStart || strings.Contains(t.Value, "\n"))
		switch t.Type {
		case sqllexer.SPACE, sqllexer.COMMENT, sqllexer.MULTILINE_COMMENT, sqllexer.ERROR, sqllexer.UNKNOWN:
		case sqllexer.STRING, sqllexer.INCOMPLETE_STRING, sqllexer.NUMBER,
			sqllexer.DOLLAR_QUOTED_STRING, sqllexer.DOLLAR_QUOTED_FUNCTION:
			flat = append(flat, token{kind: literal, text: strings.Trim(t.Value, `'"`)})
		case sqllexer.POSITIONAL_PARAMETER, sqllexer.BIND_PARAMETER:
			flat = append(flat, token{kind: bound, text: t.Value})
		case sqllexer.OPERATOR:
			flat = appendOperators(flat, t.Value)
		case sqllexer.PUNCTUATION, sqllexer.WILDCARD, sqllexer.JSON_OP:
			flat = append(flat, token{kind: symbol, text: t.Value})
		default:
			flat = appendName(flat, t.Value)
		}
	}
	return flat, mysql
}

// appendOperators splits a run such as "<>?" or "=:", which the lexer keeps whole.
func appendOperators(flat tokens, run string) tokens {
	for run != "" {
		end := strings.IndexAny(run, "?:")
		switch {
		case end < 0:
			end = len(run)
		case strings.HasPrefix(run, "::"):
			end = 2
		case end == 0:
			end = 1
		}
		if last := len(flat) - 1; run[:end] == "=" && last >= 0 && flat[last].is("!") {
			flat[last].text = "!="
		} else {
			flat = append(flat, token{kind: symbol, text: run[:end]})
		}
		run = run[end:]
	}
	return flat
}

func appendName(flat tokens, text string) tokens {
	// The lexer counts the first half of "!=" as part of a name before it.
	text, bang := strings.CutSuffix(strings.ToLower(text), "!")
	t := token{kind: word, text: text}
	if strings.ContainsAny(text, ".\"`") {
		t = token{kind: name, text: strings.Trim(text[strings.LastIndexByte(text, '.')+1:], "\"`")}
	}
	if last := len(flat) - 1; last >= 0 && flat[last].is(":") {
		flat, t = flat[:last], token{kind: bound, text: ":" + text}
	}
	flat = append(flat, t)
	if bang {
		flat = append(flat, token{kind: symbol, text: "!"})
	}
	return flat
}

// number gives each placeholder the index of its value.
func number(flat tokens) tokens {
	next := 0
	for i := range flat {
		switch t := &flat[i]; {
		case t.is("?"):
			*t = token{kind: bound, text: "$" + strconv.Itoa(next+1), index: next}
			next++
		case t.kind == bound:
			t.index = -1
			if n, err := strconv.Atoi(strings.TrimPrefix(t.text, "$")); err == nil {
				t.index = n - 1
			}
		}
	}
	return flat
}

// nest makes a group of each pair of parentheses, and closes those left open.
func nest(flat tokens) tokens {
	stack := []tokens{nil}
	pop := func() {
		top := len(stack) - 1
		stack[top-1] = append(stack[top-1], token{kind: group, inner: stack[top]})
		stack = stack[:top]
	}
	dropped := 0
	for _, t := range flat {
		switch {
		case t.is("(") && len(stack) > maxDepth:
			dropped++
		case t.is("("):
			stack = append(stack, nil)
		case t.is(")") && dropped > 0:
			dropped--
		case t.is(")") && len(stack) > 1:
			pop()
		case !t.is(")"):
			stack[len(stack)-1] = append(stack[len(stack)-1], t)
		}
	}
	for len(stack) > 1 {
		pop()
	}
	return stack[0]
}

// at returns the token at i, or an empty symbol if there is none.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{kind: symbol}
	}
	return ts[i]
}

// startsWith reports whether ts starts with the keywords.
func (ts tokens) startsWith(phrase ...string) bool {
	for i, text := range phrase {
		if !ts.at(i).is(text) {
			return false
		}
	}
	return true
}

// cut slices ts around the first run of the keywords at its own level.
func (ts tokens) cut(phrase ...string) (before, after tokens, found bool) {
	for i := range ts {
		if ts[i:].startsWith(phrase...) {
			return ts[:i], ts[i+len(phrase):], true
		}
	}
	return ts, nil, false
}

func (ts tokens) has(phrase ...string) bool {
	_, _, found := ts.cut(phrase...)
	return found
}

// split slices ts at each separator at its own level.
func (ts tokens) split(separator string) []tokens {
	var parts []tokens
	for found := true; found; {
		var part tokens
		part, ts, found = ts.cut(separator)
		parts = append(parts, part)
	}
	return parts
}

// until returns ts up to the first of the keywords.
func (ts tokens) until(keywords ...string) tokens {
	if i := slices.IndexFunc(ts, func(t token) bool { return t.is(keywords...) }); i >= 0 {
		return ts[:i]
	}
	return ts
}

// clauses returns the body of each clause that starts with the keyword. Text
// that is put together from a builder's calls may have several, in any order.
func (ts tokens) clauses(keyword string) []tokens {
	bodies := ts.split(keyword)[1:]
	for i, body := range bodies {
		for j, t := range body {
			if t.is("set", "where", "returning", "order", "limit", "for", "on") || t.is("from") && !body.at(j-1).is("distinct") {
				bodies[i] = body[:j]
				break
			}
		}
	}
	return bodies
}

// bare returns ts without the parentheses around all of it.
func (ts tokens) bare() tokens {
	for len(ts) == 1 && ts[0].kind == group {
		ts = ts[0].inner
	}
	return ts
}

// suffixes yields what remains of its level at each token, at every depth.
func (ts tokens) suffixes() iter.Seq[tokens] {
	return func(yield func(tokens) bool) { ts.walk(yield) }
}

func (ts tokens) walk(yield func(tokens) bool) bool {
	for i, t := range ts {
		if !yield(ts[i:]) || !t.inner.walk(yield) {
			return false
		}
	}
	return true
}

// holds is like has, at any depth.
func (ts tokens) holds(phrase ...string) bool {
	return !ts.walk(func(rest tokens) bool { return !rest.startsWith(phrase...) })
}

// mentions reports whether ts has one of the names at any depth.
func (ts tokens) mentions(names ...string) bool {
	return !ts.walk(func(rest tokens) bool { return !rest[0].isName() || !slices.Contains(names, rest[0].text) })
}

// boundValues returns the indexes of the placeholders at any depth.
func (ts tokens) boundValues() []int {
	var indexes []int
	for rest := range ts.suffixes() {
		if t := rest[0]; t.kind == bound && t.index >= 0 {
			indexes = append(indexes, t.index)
		}
	}
	return indexes
}
