package sqltext

import (
	"iter"
	"slices"
	"strings"
)

type tokenKind uint8

const (
	word    tokenKind = iota // a keyword or a bare name, in lower case
	name                     // a quoted or qualified name: its last part, in lower case
	literal                  // a string without its quotes, or a number
	bound                    // a placeholder
	symbol                   // an operator or punctuation
	group                    // what a pair of parentheses or brackets holds
)

type token struct {
	kind      tokenKind
	text      string
	qualifier string // the part of a name before its last
	index     int    // of a bound value; negative if it is named
	offset    int    // where it starts in the text, in bytes
	quoted    bool   // a literal that is a string
	inner     tokens
}

// is reports whether t is one of the keywords or symbols.
func (t token) is(texts ...string) bool {
	return (t.kind == word || t.kind == symbol) && slices.Contains(texts, t.text)
}

func (t token) isName() bool { return t.kind == word || t.kind == name }

// isKnownName reports whether t is a name with no Gap in it.
func (t token) isKnownName() bool {
	return t.isName() && t.text != "" && !strings.Contains(t.text, Gap)
}

// isQuery reports whether t is a subquery in parentheses.
func (t token) isQuery() bool { return t.inner.bare().at(0).is("select", "with") }

// tokens is a stretch of SQL at one level of nesting.
type tokens []token

// at returns the token at i, or an empty symbol if there is none.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{kind: symbol}
	}
	return ts[i]
}

// from returns the tokens from i on, of which there may be none.
func (ts tokens) from(i int) tokens { return ts[min(i, len(ts)):] }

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
			startsFrom := t.is("from") && !body.at(j-1).is("distinct")
			if startsFrom || t.is("set", "where", "returning", "group", "having", "order", "limit", "for", "on", "do",
				"union") {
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

// isKeyword reports whether t is a word that an expression can hold and that names nothing.
func (t token) isKeyword() bool {
	return t.kind == word && t.is("select", "where", "and", "or", "not", "is", "in", "like", "between", "as", "from",
		"case", "when", "then", "else", "end", "default", "interval", "limit", "collate", "null", "true", "false",
		"distinct", "returning", "asc", "desc")
}
