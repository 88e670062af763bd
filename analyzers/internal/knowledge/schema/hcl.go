package schema

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

// A block is a part of an HCL file, such as `column "id" { type = int }`.
type block struct {
	kind, label string
	offset      int
	attributes  map[string][]string // each value's tokens
	blocks      []*block
}

var hclToken = regexp.MustCompile(`(?s)#[^\n]*|//[^\n]*|/\*.*?\*/|<<-?\w+\n.*?\n\s*[A-Z]+\b *(?:\n|$)|"(?:[^"\\\n]|\\.)*"|[\w-]+|[^ \t]`)

// parseHCL reads as much of HCL as Atlas's schemas use: blocks, and attributes that are not evaluated.
func parseHCL(text string) (root *block, whole bool) {
	stack := []*block{{attributes: map[string][]string{}}}
	var line []string
	start, open := 0, 0
	for _, span := range hclToken.FindAllStringIndex(text+"\n", -1) {
		token, top := "\n", stack[len(stack)-1]
		if span[1] <= len(text) {
			token = text[span[0]:span[1]]
		}
		isAttribute := len(line) > 1 && line[1] == "="
		switch {
		case token[0] == '#' || strings.HasPrefix(token, "//") || strings.HasPrefix(token, "/*"):
		case token == "{" && !isAttribute && len(line) > 0:
			b := &block{
				kind: line[0], label: unquote(line[len(line)-1]), offset: start, attributes: map[string][]string{},
			}
			if len(line) == 1 {
				b.label = ""
			}
			top.blocks, stack, line = append(top.blocks, b), append(stack, b), nil
		case open == 0 && (token == "\n" || token == "}" || strings.HasPrefix(token, "<<")):
			if isAttribute {
				top.attributes[line[0]] = line[2:]
			}
			if line = nil; token == "}" && len(stack) > 1 {
				stack = stack[:len(stack)-1]
			}
		default:
			if len(line) == 0 {
				start = span[0]
			}
			line = append(line, token)
			open += count(token == "(" || token == "[" || token == "{") - count(token == ")" || token == "]" ||
				token == "}")
		}
	}
	return stack[0], len(stack) == 1 && open == 0
}

func unquote(token string) string {
	if text, err := strconv.Unquote(token); err == nil {
		return text
	}
	return token
}

func (b *block) isSet(attribute string) bool {
	return slices.Equal(b.attributes[attribute], []string{"true"})
}

func (b *block) has(kind string) bool {
	return slices.ContainsFunc(b.blocks, func(inner *block) bool { return inner.kind == kind })
}

// text returns the first string in an attribute, as in `sql("now()")`.
func (b *block) text(attribute string) string {
	for _, token := range b.attributes[attribute] {
		if token[0] == '"' {
			return unquote(token)
		}
	}
	return ""
}

// hclEdits reads the tables of an Atlas schema.
func hclEdits(text string) []sqltext.Edit {
	root, whole := parseHCL(text)
	var all []sqltext.Edit
	for _, table := range root.blocks {
		if table.kind != "table" || !table.has("column") {
			continue
		}
		e := sqltext.Edit{Op: sqltext.CreateTable, Table: strings.ToLower(table.label), Offset: table.offset}
		var indexes []sqltext.Edit
		for _, b := range table.blocks {
			switch {
			case b.kind == "column":
				e.Parts = append(e.Parts, hclColumn(b))
			case b.kind == "primary_key", b.kind == "unique", b.kind == "exclude", b.kind == "index" &&
				b.isSet("unique"):
				index := hclIndex(b)
				index.Table = e.Table
				indexes = append(indexes, index)
			case b.kind == "dynamic", b.kind == "index" && len(b.attributes["unique"]) > 1:
				e.Parts = append(e.Parts, sqltext.Edit{Op: sqltext.Unread})
			}
		}
		all = append(append(all, e), indexes...)
	}
	if !whole && len(all) > 0 {
		all = append(all, sqltext.Edit{Op: sqltext.Unread, Table: sqltext.Gap})
	}
	return all
}

func hclColumn(b *block) sqltext.Edit {
	e := sqltext.Edit{Op: sqltext.AddColumn, Name: strings.ToLower(b.label), Moving: b.attributes["on_update"] != nil}
	switch value := b.attributes["default"]; {
	case b.isSet("auto_increment"), b.has("identity"),
		strings.HasSuffix(strings.Join(b.attributes["type"], ""), "serial"):
		e.Default.Kind = sqltext.Generated
	case len(value) == 1:
		e.Default = sqltext.Expr{Kind: sqltext.Literal, Text: unquote(value[0])}
	case len(value) > 1:
		e.Default = sqltext.Value(b.text("default"))
	default:
		e.Null = b.isSet("null") && !b.has("as") && b.attributes["as"] == nil
	}
	return e
}

func hclIndex(b *block) sqltext.Edit {
	var keys []string
	for _, part := range append([]*block{b}, b.blocks...) {
		// A column is written column.id or column["id"].
		references := slices.Concat(part.attributes["columns"], part.attributes["column"])
		for i, token := range references {
			if i > 1 && references[i-2] == "column" && token != "," {
				keys = append(keys, strconv.Quote(unquote(token)))
			}
		}
		if expression := part.text("expr"); expression != "" {
			keys = append(keys, "("+expression+")")
		}
	}
	e := sqltext.UniqueIndex(keys, b.text("where"))
	e.Name, e.Primary, e.Offset = strings.ToLower(b.label), b.kind == "primary_key", b.offset
	e.NullsEqual = slices.Equal(b.attributes["nulls_distinct"], []string{"false"})
	return e
}
