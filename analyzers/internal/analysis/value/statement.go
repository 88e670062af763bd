package value

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Statements returns the SQL that e may run in f's context, and whether no bound
// has hidden any of it.
func (t *Tracer) Statements(f *Frame, e *ir.Edge) (all []sqltext.Statement, complete bool) {
	role, _ := ir.Role[catalog.Statement](e)
	texts, complete := []string{""}, true
	if role.Text != 0 || role.Template != "" {
		texts, complete = t.fill(f, e, cmp.Or(role.Template, "%s"), role.Text)
	}
	var clauses []string
	if receiver := e.Receiver(); receiver.Valid() && (role.Text == 0 || role.Template != "") {
		t.BuiltFrom(f, receiver, e.Site, &clauses)
	}
	for _, text := range texts {
		statement := t.classify(strings.Join(append([]string{text}, clauses...), " "))
		if len(clauses) > 0 || role.Template != "" {
			statement.Identity = nil // a builder binds its values in its own way
		}
		all = append(all, statement)
	}
	return all, complete
}

// ConstantStatement returns the SQL of a call that spells it out.
func (t *Tracer) ConstantStatement(e *ir.Edge) (sqltext.Statement, bool) {
	role, _ := ir.Role[catalog.Statement](e)
	if text := e.Operand(role.Text); role.Template == "" && text.Valid() && text.Op == digest.Const {
		return t.classify(text.Text()), true
	}
	return sqltext.Statement{}, false
}

func (t *Tracer) classify(text string) sqltext.Statement {
	statement, ok := t.statements[text]
	if !ok {
		statement = sqltext.Classify(text)
		t.statements[text] = statement
	}
	return statement
}

// BuiltFrom returns the origins of a builder's handle, and adds the clauses that
// were chained onto it.
func (t *Tracer) BuiltFrom(f *Frame, v, at ir.Instr, clauses *[]string) []Origin {
	var handles []Origin
	seen := map[ir.Instr]bool{}
	var visit func([]Origin)
	visit = func(origins []Origin) {
		for _, o := range origins {
			call := o.Instr.Library()
			role, ok := ir.Role[catalog.Clause](call)
			if !ok {
				handles = append(handles, o)
			} else if !seen[o.Instr] {
				seen[o.Instr] = true
				visit(t.Trace(o.Context(), call.Receiver(), nil, o.Instr, 0))
				if clauses != nil {
					texts, _ := t.fill(o.Context(), call, role.Template, role.Text)
					*clauses = append(*clauses, texts[0])
				}
			}
		}
	}
	visit(t.Trace(f, v, nil, at, 0))
	return handles
}

// fill returns a template with each text that an operand may have in place of "%s".
func (t *Tracer) fill(f *Frame, e *ir.Edge, template string, operand catalog.Operand) (texts []string, complete bool) {
	v := e.Operand(operand)
	if !v.Valid() || !strings.Contains(template, "%s") {
		return []string{strings.Replace(template, "%s", sqltext.Gap, 1)}, true
	}
	complete = true
	if v.Unboxed().Class == digest.Text {
		for _, text := range t.Texts(f, v, nil, e.Site) {
			complete = complete && text.Complete()
			texts = append(texts, text.Render(func(gap Piece) string { return t.built(*gap.Hole) }))
		}
	} else {
		var parts []string
		for _, option := range e.From(operand) {
			for _, o := range t.Trace(f, option, nil, e.Site, 0) {
				parts = append(parts, t.literal(o, strings.Contains(template, "SET"))...)
			}
		}
		texts = []string{strings.Join(parts, " ")}
	}
	if len(texts) == 0 || texts[0] == "" {
		texts = []string{sqltext.Gap}
	}
	for i, text := range texts {
		texts[i] = strings.Replace(template, "%s", text, 1)
	}
	return texts, complete
}

// built returns the text of a statement that a builder made, or sqltext.Gap.
func (t *Tracer) built(o Origin) string {
	if !ir.Is[catalog.Clause](o.Instr.Library()) {
		return sqltext.Gap
	}
	var clauses []string
	t.BuiltFrom(o.Context(), o.Instr, o.Instr, &clauses)
	return strings.Join(clauses, " ")
}

// literal renders a map or struct literal: as the clauses that the catalog has
// for its type and fields, or else as the columns that it sets or tests.
func (t *Tracer) literal(o Origin, assigns bool) []string {
	made := o.Instr
	var clauses, columns []string
	if role, ok := catalog.Find[catalog.Clause](t.Program.Catalog, made.Type()); ok {
		clauses = append(clauses, role.Template)
	}
	for _, part := range made.Users() {
		cleared := slices.ContainsFunc(part.Users(), func(u ir.Instr) bool { return u.Op == digest.Store && u.Arg(1).IsZero() })
		switch {
		case part.Op == digest.Element && part.Arg(1).Op == digest.Const:
			columns = append(columns, part.Arg(1).Text()+" = ?")
		case part.Op != digest.Field || cleared:
		case t.Program.Owns(part.Symbol()):
			columns = append(columns, schema.ColumnName(part.Symbol().Name())+" = ?")
		default:
			if role, ok := catalog.Find[catalog.Clause](t.Program.Catalog, part.Symbol()); ok {
				clause := role.Template
				if before, after, gap := strings.Cut(clause, "%s"); gap {
					clause = before + t.namesIn(o.Context(), part) + after
				}
				clauses = append(clauses, clause)
			}
		}
	}
	// A condition on a conflict comes after what it conditions.
	slices.SortStableFunc(clauses, cmp.Compare)
	if assigns {
		return append(clauses, strings.Join(columns, ", "))
	}
	return append(clauses, strings.Join(columns, " AND "))
}

// namesIn lists the string constants in what a literal gives to one of its fields.
func (t *Tracer) namesIn(f *Frame, field ir.Instr) string {
	var names []string
	for _, store := range field.Users() {
		if store.Op != digest.Store {
			continue
		}
		for _, o := range t.Trace(f, store.Arg(1), nil, store, Deep) {
			if o.Kind == Literal && o.Instr.Class == digest.Text {
				names = append(names, o.Instr.Text())
			}
		}
	}
	return cmp.Or(strings.Join(names, ", "), sqltext.Gap)
}
