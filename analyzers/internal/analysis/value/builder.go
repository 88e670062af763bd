package value

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A builder turns a chain of calls such as
//
//	db.Model(&Order{}).Where("state = ?", due).Update("state", charging)
//
// into SQL. A clause that is added on only some paths counts as added.
type builder struct {
	*Tracer
	seen     map[ir.Instr]bool
	complete bool

	clauses []clause
	cells   []cell   // the columns that an insert is given one by one
	only    []string // the columns of the record that are written, if not all are
	table   string
	record  Operand
}

// A cell is a column with its value: an operand, or else SQL.
type cell struct {
	column string
	value  Operand
	text   string
}

func (t *Tracer) newBuilder() *builder {
	return &builder{Tracer: t, seen: map[ir.Instr]bool{}, complete: true}
}

// Handles returns the origins of the connection that v is, or that a chain of a
// builder's calls starts from.
func (t *Tracer) Handles(f *Frame, v, at ir.Instr) []Origin {
	return t.newBuilder().walk(t.Trace(f, v, nil, at, 0), func(*Frame, *ir.Edge) {})
}

// chain adds the clauses of the calls that made a builder.
func (b *builder) chain(made Operand) { b.walk(b.Origins(made, 0), b.add) }

// walk visits the calls of a chain in order, and returns what it starts from.
func (b *builder) walk(origins []Origin, visit func(*Frame, *ir.Edge)) (handles []Origin) {
	for _, o := range origins {
		call := o.Instr.Library()
		role, builds := ir.Role[catalog.Clause](call)
		statement, _ := ir.Role[catalog.Statement](call)
		if !builds && statement.Returns == "" {
			handles = append(handles, o)
			continue
		}
		if b.seen[o.Instr] {
			continue
		}
		b.seen[o.Instr] = true
		f := o.Context()
		before := b.Trace(f, call.Operand(cmp.Or(role.On, catalog.Receiver)), nil, o.Instr, 0)
		if !builds { // a record keeps the connection that it was read on, but not that query
			handles = append(handles, b.walk(before, func(*Frame, *ir.Edge) {})...)
			continue
		}
		handles = append(handles, b.walk(before, visit)...)
		visit(f, call)
		for _, user := range o.Instr.Users() {
			for _, added := range droppedChain(user, o.Instr) {
				visit(f, added)
			}
		}
	}
	return handles
}

// droppedChain returns the calls of a statement that changes a builder in place:
//
//	query.Where(a).Where(b)
func droppedChain(call, on ir.Instr) []*ir.Edge {
	e := call.Library()
	if !ir.Is[catalog.Clause](e) || e.Receiver() != on || call.Class != digest.Pointer {
		return nil
	}
	switch users := call.Users(); len(users) {
	case 0:
		return []*ir.Edge{e}
	case 1:
		if rest := droppedChain(users[0], call); rest != nil {
			return append([]*ir.Edge{e}, rest...)
		}
	}
	return nil
}

func (b *builder) add(f *Frame, call *ir.Edge) {
	role, _ := ir.Role[catalog.Clause](call)
	given := operands(f, call, role.Text)
	switch {
	case role.Text != 0 && len(given) == 0:
	case role.As == catalog.AsModel:
		b.record = given[0]
	case role.As == catalog.AsTable:
		b.table, _, _ = strings.Cut(b.name(given[0]), " ") // an alias may follow
	case role.As == catalog.AsColumns:
		b.only = append(b.only, b.names(given)...)
	case role.As == catalog.AsCell:
		b.cells = append(b.cells, cell{column: role.Template, value: given[0]})
	case role.As == catalog.AsRow:
		for _, o := range b.Origins(given[0], 0) {
			b.cells = append(b.cells, b.entries(o)...)
		}
	default:
		b.clauses = append(b.clauses, b.render(f, call, role))
	}
}

// operands returns the arguments of a call from one on, or all but a context if none is picked.
func operands(f *Frame, call *ir.Edge, first catalog.Operand) []Operand {
	var all []Operand
	for _, arg := range call.From(cmp.Or(first, catalog.Arg(0))) {
		noneGiven := arg.IsZero() && arg.Class == digest.Slice
		if !noneGiven && !catalog.IsContext(arg.Type()) {
			all = append(all, Operand{Frame: f, At: call.Site, Value: arg})
		}
	}
	return all
}

// heads returns the text that a statement's own call gives, for each that it may be.
func (b *builder) heads(f *Frame, e *ir.Edge, role catalog.Statement) []clause {
	given := operands(f, e, role.Text)
	switch {
	case role.Text == 0 && role.Template == "":
		return []clause{{}}
	case role.Text == 0 || role.Template != "":
		return []clause{b.render(f, e, catalog.Clause{Template: role.Template, Text: role.Text})}
	case len(given) == 0:
		return []clause{{text: sqltext.Gap}}
	}
	sql := given[0]
	if role.Field != "" {
		sql.Part = b.Program.Fields(nil, role.Field)
	}
	var heads []clause
	for _, text := range b.texts(sql) {
		b.complete = b.complete && text.Complete()
		if len(text) == 1 && text[0].Hole != nil && ir.Is[catalog.Clause](text[0].Hole.Instr.Library()) {
			b.walk([]Origin{*text[0].Hole}, b.add) // as after query, args, _ := builder.ToSql()
			heads = append(heads, clause{})
			continue
		}
		heads = append(heads, clause{text.Render(b.built), given[1:]})
	}
	if len(heads) == 0 {
		return []clause{{text: sqltext.Gap}}
	}
	return heads
}

// texts returns what a statement may read. If only some of its texts lock, the flags of
// its context decide between them:
//
//	if forUpdate {
//		query += " FOR UPDATE"
//	}
//
// Other flags are not asked for, as each question can give callers contexts of their own.
func (b *builder) texts(sql Operand) []Text {
	texts := b.Spell(b.Origins(sql, ByName))
	kind := func(text Text) sqltext.Kind { return b.classify([]clause{{text: text.With(sqltext.Gap)}}, nil).Kind }
	if len(texts) < 2 || !slices.ContainsFunc(texts, func(text Text) bool { return kind(text) != kind(texts[0]) }) {
		return texts
	}
	decided := speller{tracer: b.Tracer, mode: Presence}
	return decided.all(b.Origins(sql, ByName|Presence))
}

// built returns the text of a part of a statement that a builder made, or sqltext.Gap.
func (b *builder) built(gap Piece) string {
	inner := b.newBuilder()
	inner.walk([]Origin{*gap.Hole}, inner.add)
	return cmp.Or(join(inner.clauses, " ").text, sqltext.Gap)
}

// prepared gives the arguments of a prepared statement's call to its text.
func (b *builder) prepared(f *Frame, e *ir.Edge, role catalog.Statement) {
	given := slices.DeleteFunc(operands(f, e, 0), func(o Operand) bool { return o.Value == e.Operand(role.Into) })
	if len(b.clauses) == 1 && len(b.clauses[0].values) == 0 {
		b.clauses[0].values = given
	}
}

// render returns the SQL of one call.
func (b *builder) render(f *Frame, call *ir.Edge, role catalog.Clause) clause {
	given := operands(f, call, role.Text)
	filling := clause{text: sqltext.Gap}
	switch {
	case role.Text == 0:
		return clause{role.Template, given}
	case len(given) == 0:
	case role.As == catalog.AsList:
		return enclosed(join(b.parts(given, "AND"), " "+role.Template+" "))
	case role.As == catalog.AsNegation:
		negated := enclosed(join(b.parts(given, "AND"), " AND "))
		return clause{"NOT " + negated.text, negated.values}
	case role.As == catalog.AsNames:
		filling.text = strings.Join(b.names(given), ", ")
	case role.As == catalog.AsValues:
		filling = clause{"?" + strings.Repeat(", ?", len(given)-1), given}
	case given[0].Value.Unboxed().Class == digest.Text:
		filling = clause{b.name(given[0]), given[1:]}
		isColumn := !strings.ContainsAny(filling.text, " ?=") && len(filling.values) == 1
		if isColumn && strings.HasSuffix(role.Template, "WHERE %s") { // as in Where("state", due)
			filling.text += " = ?"
		}
	case strings.Contains(role.Template, "SET"):
		filling = join(b.parts(given, ","), ", ")
	case strings.Contains(role.Template, "WHERE"):
		filling = join(b.parts(given, "AND"), " AND ")
	default:
		// A condition on a conflict comes after what it conditions.
		options := b.parts(given, "AND")
		slices.SortStableFunc(options, func(x, y clause) int { return cmp.Compare(x.text, y.text) })
		filling = join(options, " ")
	}
	filling.text = strings.Replace(role.Template, "%s", cmp.Or(filling.text, sqltext.Gap), 1)
	return filling
}

func enclosed(c clause) clause { return clause{"(" + cmp.Or(c.text, sqltext.Gap) + ")", c.values} }

// join makes one clause of several whose placeholders are all "?".
func join(clauses []clause, separator string) clause {
	var texts []string
	var values []Operand
	for _, c := range clauses {
		padded := make([]Operand, strings.Count(c.text, "?"))
		copy(padded, c.values)
		texts, values = append(texts, c.text), append(values, padded...)
	}
	return clause{strings.Join(texts, separator), values}
}

// name returns the first text that an operand may have.
func (b *builder) name(o Operand) string {
	texts := b.Spell(b.Origins(o, ByName))
	b.complete = b.complete && !slices.ContainsFunc(texts, func(text Text) bool { return !text.Complete() })
	if len(texts) == 0 {
		return sqltext.Gap
	}
	return cmp.Or(texts[0].Render(b.built), sqltext.Gap)
}

// names returns the texts of some operands, or of the elements of one list.
func (b *builder) names(given []Operand) []string {
	var all []string
	for _, o := range given {
		if !isSpread(o) {
			all = append(all, b.name(o))
			continue
		}
		for i := 0; ; i++ {
			element := b.element(o, i)
			if !element.Valid() {
				all = append(all, sqltext.Gap)
			}
			if !element.Valid() || len(withoutZeros(b.Origins(element, ByName))) == 0 {
				break
			}
			all = append(all, b.name(element))
		}
	}
	return all
}

// parts renders the maps, structs and calls that stand for conditions, assignments
// or options. The entries of one map or struct are joined by a word.
func (b *builder) parts(given []Operand, word string) []clause {
	var all []clause
	for _, operand := range given {
		if isSpread(operand) {
			operand.Part = b.Program.Path(ir.Selector{Kind: ir.ByAny}, nil)
		}
		for _, o := range b.Origins(operand, 0) {
			if b.seen[o.Instr] || o.IsEmpty() {
				continue
			}
			b.seen[o.Instr] = true
			if role, ok := ir.Role[catalog.Clause](o.Instr.Library()); ok {
				all = append(all, b.render(o.Context(), o.Instr.Library(), role))
			} else if list, ok := b.list(o); ok {
				all = append(all, list)
			} else {
				all = append(all, b.literal(o, word)...)
			}
		}
	}
	return all
}

// list renders a literal list of conditions, such as squirrel.Or{a, b}, if o is one.
func (b *builder) list(o Origin) (clause, bool) {
	for _, slice := range o.Instr.Users() {
		if role, _ := ir.RoleOf[catalog.Clause](b.Program, slice.Type()); role.As == catalog.AsList {
			elements := Operand{o.Context(), slice, slice, b.Program.Path(ir.Selector{Kind: ir.ByAny}, nil)}
			return enclosed(join(b.parts([]Operand{elements}, "AND"), " "+role.Template+" ")), true
		}
	}
	return clause{}, false
}

// literal renders a map or struct literal: as the clauses that the catalog has
// for its type and fields, or else as the columns that it sets or tests.
func (b *builder) literal(o Origin, word string) []clause {
	var clauses, columns []clause
	operator := "="
	if role, ok := ir.RoleOf[catalog.Clause](b.Program, o.Instr.Type()); role.As == catalog.AsOperator {
		operator = role.Template
	} else if ok && role.As == catalog.AsSQL {
		clauses = append(clauses, clause{text: role.Template})
	}
	for _, c := range b.entries(o) {
		columns = append(columns, comparison(c, operator, word != ","))
	}
	for _, part := range o.Instr.Users() {
		role, ok := ir.RoleOf[catalog.Clause](b.Program, part.Symbol())
		if store := storeTo(part); ok && store.Valid() && !store.Arg(1).IsZero() {
			text := role.Template
			if before, after, lists := strings.Cut(text, "%s"); lists {
				text = before + b.namesIn(o.Context(), store) + after
			}
			clauses = append(clauses, clause{text: text})
		}
	}
	switch {
	case len(columns) > 0:
		return append(clauses, join(columns, " "+word+" "))
	case len(clauses) == 0 && o.Opaque():
		return []clause{{text: sqltext.Gap}}
	}
	return clauses
}

// comparison renders an entry of a map. In a condition, nil and a list change its operator.
func comparison(c cell, operator string, tests bool) clause {
	bare := c.value.Value.Unboxed()
	negation := map[string]string{"<>": " NOT"}[operator]
	switch {
	case tests && bare.IsZero() && bare.Class >= digest.Error:
		return clause{text: c.column + " IS" + negation + " NULL"}
	case tests && isList(c.value.Value):
		operator = negation + " IN"
	}
	return clause{c.column + " " + operator + " ?", []Operand{c.value}}
}

// entries returns the columns that a map, or one of the user's structs, is given.
// A mapper passes over a field that is zero.
func (b *builder) entries(o Origin) []cell {
	var all []cell
	for _, part := range o.Instr.Users() {
		store := storeTo(part)
		if !store.Valid() {
			continue
		}
		c := cell{value: Operand{Frame: o.Context(), At: store, Value: store.Arg(1)}}
		switch {
		case part.Op == digest.Element && o.Instr.Class == digest.Map:
			c.column = b.name(Operand{Frame: o.Context(), At: store, Value: part.Arg(1)})
		case part.Op == digest.Field && b.Program.Owns(part.Symbol()) && !store.Arg(1).IsZero():
			c.column = b.columnName(part.Symbol().Owner(), part.Symbol().Name())
		default:
			continue
		}
		all = append(all, c)
	}
	return all
}

// storeTo returns an assignment to a field or element, or none.
func storeTo(part ir.Instr) ir.Instr {
	for _, user := range part.Users() {
		if user.Op == digest.Store && user.Arg(0) == part {
			return user
		}
	}
	return ir.Instr{}
}

// namesIn lists the string constants in what is assigned to a field.
func (b *builder) namesIn(f *Frame, store ir.Instr) string {
	var names []string
	for _, o := range b.Trace(f, store.Arg(1), nil, store, Deep) {
		if o.Kind == Literal && o.Instr.Class == digest.Text {
			names = append(names, o.Instr.Text())
		}
	}
	return cmp.Or(strings.Join(names, ", "), sqltext.Gap)
}
