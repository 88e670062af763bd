package schema

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

// entEdits reads the tables in the migrate/schema.go that ent generates:
//
//	TollsColumns = []*schema.Column{{Name: "crossing", Unique: true}}
//	TollsTable   = &schema.Table{Name: "tolls", Columns: TollsColumns, Indexes: ...}
func entEdits(text string) []sqltext.Edit {
	if !strings.Contains(text, "/dialect/sql/schema") {
		return nil
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	r := entReader{file: file, variables: map[string]ast.Expr{}}
	var tables []ast.Expr
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 1 {
			r.variables[spec.Names[0].Name] = spec.Values[0]
			if field(spec.Values[0], "Columns") != nil {
				tables = append(tables, spec.Values[0])
			}
		}
	}
	var all []sqltext.Edit
	for _, table := range tables {
		all = append(all, r.table(table)...)
	}
	return all
}

type entReader struct {
	file      *ast.File
	variables map[string]ast.Expr
}

func (r entReader) table(table ast.Expr) []sqltext.Edit {
	name := strings.ToLower(constant(field(table, "Name")))
	all := []sqltext.Edit{{Op: sqltext.CreateTable, Table: name, Offset: r.offset(table)}}
	addIndex := func(at ast.Expr, columns []ast.Expr, condition string) *sqltext.Edit {
		var keys []string
		for _, column := range columns {
			keys = append(keys, strconv.Quote(constant(field(r.resolve(column), "Name"))))
		}
		e := sqltext.UniqueIndex(keys, condition)
		e.Table, e.Offset = name, r.offset(at)
		all = append(all, e)
		return &all[len(all)-1]
	}

	if key := field(table, "PrimaryKey"); key != nil {
		addIndex(key, elements(key), "").Primary = true
	}
	for _, column := range elements(r.resolve(field(table, "Columns"))) {
		e := sqltext.Edit{Op: sqltext.AddColumn, Name: strings.ToLower(constant(field(column, "Name")))}
		if constant(field(column, "Increment")) == "true" {
			e.Default.Kind = sqltext.Generated
		} else if value := constant(field(column, "Default")); value != "" {
			e.Default = sqltext.Expr{Kind: sqltext.Literal, Text: value}
		} else {
			e.Null = constant(field(column, "Nullable")) == "true"
		}
		all[0].Parts = append(all[0].Parts, e)
		if constant(field(column, "Unique")) == "true" {
			addIndex(column, []ast.Expr{column}, "").Constraint = true
		}
	}
	for _, index := range elements(field(table, "Indexes")) {
		if constant(field(index, "Unique")) == "true" {
			condition := constant(field(field(index, "Annotation"), "Where"))
			addIndex(index, elements(field(index, "Columns")),
				condition).Name = strings.ToLower(constant(field(index, "Name")))
		}
	}
	return all
}

func (r entReader) offset(node ast.Node) int { return int(node.Pos() - r.file.FileStart) }

// resolve returns the literal that TollsColumns or TollsColumns[1] stands for.
func (r entReader) resolve(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.Ident:
		return r.variables[e.Name]
	case *ast.IndexExpr:
		list := elements(r.resolve(e.X))
		if i, err := strconv.Atoi(constant(e.Index)); err == nil && i >= 0 && i < len(list) {
			return list[i]
		}
	}
	return e
}

func elements(e ast.Expr) []ast.Expr {
	if address, ok := e.(*ast.UnaryExpr); ok {
		e = address.X
	}
	if literal, ok := e.(*ast.CompositeLit); ok {
		return literal.Elts
	}
	return nil
}

// field returns what a struct literal gives to a field, or nil.
func field(literal ast.Expr, name string) ast.Expr {
	for _, element := range elements(literal) {
		if pair, ok := element.(*ast.KeyValueExpr); ok && constant(pair.Key) == name {
			return pair.Value
		}
	}
	return nil
}

// constant returns the text of a literal or an identifier, or "".
func constant(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.BasicLit:
		return unquote(e.Value)
	}
	return ""
}
