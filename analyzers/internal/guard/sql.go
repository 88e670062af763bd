package guard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// unknownSQL stands for a part of a statement that only the running program knows.
const unknownSQL = "_x_"

// classify puts together the SQL that e runs. Where the code has several texts
// for it, the first that can be a guard is taken, which errs towards silence.
func (s *Simulator) classify(f *flow.Frame, e *program.Edge, role catalog.Statement) sqltext.Statement {
	texts := []string{""}
	if role.Text != 0 || role.Template != "" {
		texts = s.fill(f, e, cmp.Or(role.Template, "%s"), role.Text)
	}
	var clauses []string
	if receiver := e.Receiver(); receiver.Valid() && (role.Text == 0 || role.Template != "") {
		s.builtFrom(f, receiver, e.Site, &clauses)
	}
	var found sqltext.Statement
	for _, text := range texts {
		text = strings.Join(append([]string{text}, clauses...), " ")
		statement, ok := s.statements[text]
		if !ok {
			statement = sqltext.Classify(text)
			s.statements[text] = statement
		}
		if found.Kind <= sqltext.Select {
			found = statement
		}
	}
	if len(clauses) > 0 || role.Template != "" {
		found.Identity = nil // a builder binds its values in its own way
	}
	return found
}

// builtFrom returns the origins of a builder's handle, and adds the clauses that
// were chained onto it.
func (s *Simulator) builtFrom(f *flow.Frame, v, at program.Instr, clauses *[]string) []flow.Origin {
	var handles []flow.Origin
	seen := map[program.Instr]bool{}
	var visit func([]flow.Origin)
	visit = func(origins []flow.Origin) {
		for _, o := range origins {
			call := o.Instr.Library()
			role, ok := program.Role[catalog.Clause](call)
			if !ok {
				handles = append(handles, o)
			} else if !seen[o.Instr] {
				seen[o.Instr] = true
				visit(s.Trace(o.Context(), call.Receiver(), nil, o.Instr, 0))
				if clauses != nil {
					*clauses = append(*clauses, s.fill(o.Context(), call, role.Template, role.Text)[0])
				}
			}
		}
	}
	visit(s.Trace(f, v, nil, at, 0))
	return handles
}

// fill returns a template with each text that an operand may have in place of "%s".
func (s *Simulator) fill(f *flow.Frame, e *program.Edge, template string, operand catalog.Operand) []string {
	v := e.Operand(operand)
	if !v.Valid() || !strings.Contains(template, "%s") {
		return []string{strings.Replace(template, "%s", unknownSQL, 1)}
	}
	var texts []string
	if v.Unboxed().Class == digest.Text {
		for _, text := range s.Texts(f, v, nil, e.Site) {
			texts = append(texts, text.Render(func(gap flow.Piece) string { return s.built(*gap.Hole) }))
		}
	} else {
		var parts []string
		for _, option := range e.From(operand) {
			for _, o := range s.Trace(f, option, nil, e.Site, 0) {
				parts = append(parts, s.literal(o, strings.Contains(template, "SET"))...)
			}
		}
		texts = []string{strings.Join(parts, " ")}
	}
	if len(texts) == 0 || texts[0] == "" {
		texts = []string{unknownSQL}
	}
	for i, text := range texts {
		texts[i] = strings.Replace(template, "%s", text, 1)
	}
	return texts
}

// built returns the text of a statement that a builder made, or unknownSQL.
func (s *Simulator) built(o flow.Origin) string {
	if !program.Is[catalog.Clause](o.Instr.Library()) {
		return unknownSQL
	}
	var clauses []string
	s.builtFrom(o.Context(), o.Instr, o.Instr, &clauses)
	return strings.Join(clauses, " ")
}

// literal renders a map or struct literal: as the clauses that the catalog has
// for its type and fields, or else as the columns that it sets or tests.
func (s *Simulator) literal(o flow.Origin, assigns bool) []string {
	made := o.Instr
	var clauses, columns []string
	if role, ok := catalog.Find[catalog.Clause](s.Program.Catalog, made.Type()); ok {
		clauses = append(clauses, role.Template)
	}
	for _, part := range made.Users() {
		cleared := slices.ContainsFunc(part.Users(), func(u program.Instr) bool { return u.Op == digest.Store && u.Arg(1).IsZero() })
		switch {
		case part.Op == digest.Element && part.Arg(1).Op == digest.Const:
			columns = append(columns, part.Arg(1).Text()+" = ?")
		case part.Op != digest.Field || cleared:
		case s.Program.Owns(part.Symbol()):
			columns = append(columns, snakeCase(part.Symbol().Name())+" = ?")
		default:
			if role, ok := catalog.Find[catalog.Clause](s.Program.Catalog, part.Symbol()); ok {
				clause := role.Template
				if before, after, gap := strings.Cut(clause, "%s"); gap {
					clause = before + s.namesIn(o.Context(), part) + after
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
func (s *Simulator) namesIn(f *flow.Frame, field program.Instr) string {
	var names []string
	for _, store := range field.Users() {
		if store.Op != digest.Store {
			continue
		}
		for _, o := range s.Trace(f, store.Arg(1), nil, store, flow.Deep) {
			if o.Kind == flow.Literal && o.Instr.Class == digest.Text {
				names = append(names, o.Instr.Text())
			}
		}
	}
	return cmp.Or(strings.Join(names, ", "), unknownSQL)
}

// snakeCase names a field's column as object mappers do by default.
func snakeCase(field string) string {
	var b strings.Builder
	for i, r := range field {
		if i > 0 && 'A' <= r && r <= 'Z' && field[i-1] >= 'a' {
			b.WriteByte('_')
		}
		b.WriteRune(r)
	}
	return strings.ToLower(b.String())
}
