package catalog

import (
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// ent generates a builder for each table into the user's own module. No row can
// name those, so they get their roles from the names that the generator gives them.

// The packages that ent's generated code calls.
const (
	EntSQL   = "entgo.io/ent/dialect/sql"
	EntGraph = EntSQL + "/sqlgraph"
)

func ent() Library {
	return library("ent",
		in(EntGraph, top("IsConstraintError IsUniqueConstraintError", Duplicate{})),
		in(EntSQL,
			top("ConflictColumns", adds("ON CONFLICT (%s)").as(AsNames)),
			top("ConflictConstraint", adds("ON CONFLICT ON CONSTRAINT %s")),
			top("DoNothing", Clause{Template: doNothing}),
			top("ResolveWith ResolveWithIgnore ResolveWithNewValues", Clause{Template: doUpdate}),
			top("UpdateWhere", Clause{Template: "WHERE _x_"}),
		),
	)
}

// An Entity is what ent's generated code shows of one table.
type Entity struct {
	Table   string
	Columns map[string]string // by the name that follows "Set" in a builder's method
	// OnCreate and OnUpdate are what the builders fill in, as in "updated_at = now()".
	OnCreate, OnUpdate []string
}

// EntBuilders returns what ent adds to an entity's name to name its types.
func EntBuilders() []string {
	return []string{"Client", "Create", "UpsertOne", "Update", "UpdateOne", "Delete", "DeleteOne", "Query", ""}
}

// Role returns the role of a method of one of the EntBuilders, or nil. chains
// says that it returns a builder.
func (e *Entity) Role(builder, method string, chains bool) Role {
	if chains {
		return e.clause(builder, method)
	}
	if statement, ok := e.statement(builder, method); ok {
		return statement
	}
	// A method that ends in X panics instead of failing. Its loser is only seen if it is counted.
	statement, ok := e.statement(builder, strings.TrimSuffix(method, "X"))
	if ok && (statement.Answer != OneRow || strings.HasPrefix(statement.Template, "SELECT")) {
		return statement
	}
	return nil
}

func (e *Entity) statement(builder, method string) (Statement, bool) {
	table := `"` + e.Table + `"`
	inserts := Statement{Template: "INSERT INTO " + table, Answer: OneRow, Defaults: strings.Join(e.OnCreate, ", ")}
	updates := Statement{Template: strings.Join(append([]string{"UPDATE " + table}, e.OnUpdate...), " SET ")}
	deletes := Statement{Template: "DELETE FROM " + table}
	selects := Statement{Template: "SELECT * FROM " + table}
	answers := func(s Statement, answer Answer, returns string) (Statement, bool) {
		s.Answer, s.Returns = answer, returns
		return s, true
	}
	switch builder + "." + method {
	case "Create.Save":
		return answers(inserts, OneRow, "*")
	case "Create.Exec", "UpsertOne.Exec": // DO NOTHING returns no ID, which is an error
		return answers(inserts, OneRow, "")
	case "UpsertOne.ID":
		return answers(inserts, OneRow, "id")
	case "Update.Save":
		return answers(updates, Count, "")
	case "Update.Exec":
		return answers(updates, Later, "")
	case "UpdateOne.Save":
		return answers(updates, OneRow, "*")
	case "UpdateOne.Exec":
		return answers(updates, OneRow, "")
	case "Delete.Exec":
		return answers(deletes, Count, "")
	case "DeleteOne.Exec":
		return answers(deletes, OneRow, "")
	case "Client.Get":
		selects.Template += " WHERE id = ?"
		return answers(selects, OneRow, "*")
	case "Query.First", "Query.Only":
		return answers(selects, OneRow, "*")
	case "Query.FirstID", "Query.OnlyID":
		return answers(selects, OneRow, "id")
	case "Query.All":
		return answers(selects, Rows, "*")
	case "Query.IDs":
		return answers(selects, Rows, "id")
	case "Query.Count", "Query.Exist":
		return answers(selects, Count, "")
	}
	return Statement{}, false
}

func (e *Entity) clause(builder, method string) Clause {
	switch method {
	case "Where":
		return adds("WHERE %s")
	case "UpdateOneID", "DeleteOneID":
		return Clause{Template: "WHERE id = ?"}
	case "ForUpdate":
		return Clause{Template: "FOR UPDATE"}
	case "OnConflict":
		return adds("%s")
	case "OnConflictColumns":
		return adds("ON CONFLICT (%s)").as(AsNames)
	case "DoNothing":
		return Clause{Template: doNothing}
	}
	if builder == "UpsertOne" {
		return Clause{Template: doUpdate}
	}
	for _, change := range [][2]string{{"SetNillable", "?"}, {"Set", "?"}, {"Add", "%s + ?"}, {"Clear", "NULL"}} {
		field, ok := strings.CutPrefix(method, change[0])
		column := e.Columns[field]
		switch {
		case !ok || column == "":
		case builder == "Create":
			return Clause{Template: column, Text: Arg(0), As: AsCell}
		default:
			return Clause{Template: strings.ReplaceAll("SET %s = "+change[1], "%s", `"`+column+`"`)}
		}
	}
	return Clause{}
}

// EntRoles returns the roles of what ent generates once for all tables.
func EntRoles(owner, name string) []Role {
	switch owner + "." + name {
	case "Client.Tx", "Client.BeginTx":
		return []Role{Begin{}}
	case "Tx.Commit":
		return []Role{End{Commit: true}}
	case "Tx.Rollback":
		return []Role{End{}}
	case "Tx.Client":
		return []Role{Copy{From: Receiver}}
	case ".Tx":
		return []Role{Handle{Transaction}}
	case ".IsConstraintError", ".ConstraintError":
		return []Role{Duplicate{}}
	}
	return nil
}

// EntPredicate returns the role of a generated function that does nothing but
// call one of ent's own for a column, as in sql.FieldEQ(FieldStatus, v).
func EntPredicate(calls digest.Symbol, column string) (Clause, bool) {
	if calls.Package() != EntSQL {
		return Clause{}, false
	}
	switch calls.Name() {
	case "AndPredicates":
		return Clause{Template: "AND", Text: Arg(0), As: AsList}, true
	case "OrPredicates":
		return Clause{Template: "OR", Text: Arg(0), As: AsList}, true
	case "NotPredicates":
		return takes(AsNegation), true
	case "FieldIn":
		return adds(`"` + column + `" IN (%s)`).as(AsValues), true
	case "FieldNotIn":
		return adds(`"` + column + `" NOT IN (%s)`).as(AsValues), true
	}
	test, ok := map[string]string{
		"FieldEQ": "= ?", "FieldNEQ": "<> ?", "FieldLT": "< ?", "FieldLTE": "<= ?", "FieldGT": "> ?", "FieldGTE": ">= ?",
		"FieldIsNull": "IS NULL", "FieldNotNull": "IS NOT NULL",
	}[calls.Name()]
	return Clause{Template: `"` + column + `" ` + test}, ok
}
