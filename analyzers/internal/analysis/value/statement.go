package value

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Query is a statement as one call runs it in one context: its text, its table,
// and the values that the code binds to it.
type Query struct {
	sqltext.Statement
	Schema *schema.Table // nil if the repository does not declare the table

	clauses []clause
	record  Operand // the one that a mapper is given, if any
}

// A clause is a piece of SQL, with the values of its own placeholders.
type clause struct {
	text   string
	values []Operand
}

// Spelled reports whether the code spells out all that q picks its rows by. A
// mapper may add the key of its record.
func (q *Query) Spelled() bool {
	hasGap := slices.ContainsFunc(q.clauses, func(c clause) bool { return strings.Contains(c.text, sqltext.Gap) })
	return !hasGap && !q.record.Valid()
}

// An Operand is a part of a value, as it is when an instruction runs. The zero
// Operand is one that the code does not show.
type Operand struct {
	Frame     *Frame
	At, Value ir.Instr
	Part      *ir.Path
}

// Valid reports whether the code shows o.
func (o Operand) Valid() bool { return o.Value.Valid() }

// Origins returns where an operand may come from.
func (t *Tracer) Origins(o Operand, mode Mode) []Origin {
	return t.Trace(o.Frame, o.Value, o.Part, o.At, mode)
}

// Queries returns the SQL that e may run in f's context, and whether no bound has
// hidden any of it.
func (t *Tracer) Queries(f *Frame, e *ir.Edge) (all []*Query, complete bool) {
	role, _ := ir.Role[catalog.Statement](e)
	b := t.newBuilder()
	heads := b.heads(f, e, role)
	if receiver := e.Receiver(); receiver.Valid() && (role.Text == 0 || role.Template != "") {
		b.chain(Operand{Frame: f, At: e.Site, Value: receiver})
	}
	if role.Text == 0 && role.Template == "" {
		b.prepared(f, e, role)
	}
	mapped := b.mapped(f, e, role)
	for _, head := range heads {
		q := &Query{record: b.record, clauses: b.assemble(head, role, mapped)}
		q.Statement = t.classify(q.clauses, nil)
		if q.Schema = mapped; mapped == nil && q.Table != "" {
			q.Schema = t.Schema.Table(q.Table, filepath.Dir(e.Site.Position().File))
		}
		if mapped == nil && q.Schema != nil && !q.Schema.Partial && !q.Schema.Has(q.Statement) {
			altered := *q.Schema // out of sight, and so its indexes may have been too
			altered.Partial, q.Schema = true, &altered
		}
		all = append(all, q)
	}
	return all, b.complete
}

// ConstantStatement returns the SQL of a call that spells it out.
func (t *Tracer) ConstantStatement(e *ir.Edge) (sqltext.Statement, bool) {
	role, _ := ir.Role[catalog.Statement](e)
	if text := e.Operand(role.Text); role.Template == "" && text.Valid() && text.Op == digest.Const {
		return t.classify([]clause{{text: text.Text()}}, nil), true
	}
	return sqltext.Statement{}, false
}

func (t *Tracer) classify(clauses []clause, known map[sqltext.Placeholder]string) sqltext.Statement {
	texts := make([]string, len(clauses))
	for i, c := range clauses {
		texts[i] = c.text
	}
	key := strings.Join(texts, "\x00")
	if len(known) > 0 {
		key += fmt.Sprint("\x00", known)
	}
	statement, ok := t.statements[key]
	if !ok {
		statement = sqltext.Build(texts, known)
		t.statements[key] = statement
	}
	return statement
}

// Bound returns what the code binds to the placeholder that x is, or rests on.
func (t *Tracer) Bound(q *Query, x sqltext.Expr) Operand {
	if p, ok := x.Placeholder(); ok {
		return t.BoundAt(q, p)
	}
	return Operand{}
}

// BoundAt returns what the code binds to a placeholder.
func (t *Tracer) BoundAt(q *Query, p sqltext.Placeholder) Operand {
	if p.Position < 0 {
		return t.FieldFor(q, p.Name)
	}
	if p.Clause >= len(q.clauses) {
		return Operand{}
	}
	values := q.clauses[p.Clause].values
	if len(values) == 1 && isSpread(values[0]) {
		return t.element(values[0], p.Position)
	}
	if p.Position < len(values) {
		return values[p.Position]
	}
	return Operand{}
}

// isSpread reports whether o is the list in a call such as db.Exec(query, args...).
func isSpread(o Operand) bool {
	return o.Valid() && o.Part == nil && o.Value.Class == digest.Slice && o.At.Op.IsCall()
}

// element returns the value at a position of a list, if positions can be told
// apart. They cannot in a list that is appended to, which seems to have any position.
func (t *Tracer) element(list Operand, position int) Operand {
	at := func(position int) Operand {
		list.Part = t.Program.Path(ir.Selector{Kind: ir.ByKey, Name: fmt.Sprint(position)}, nil)
		return list
	}
	if len(t.Origins(at(-1), ByName)) > 0 {
		return Operand{}
	}
	return at(position)
}

// FieldFor returns the part of a record or map from which a query takes a column,
// or a placeholder of that name.
func (t *Tracer) FieldFor(q *Query, column string) Operand {
	record := q.record
	for _, c := range q.clauses {
		if last := len(c.values) - 1; !record.Valid() && last >= 0 {
			record = c.values[last]
		}
	}
	if !record.Valid() {
		return Operand{}
	}
	if fields := t.Program.Record(record.Value.Unboxed().Type()); fields != nil {
		i := slices.IndexFunc(fields.Fields, func(f digest.RecordField) bool {
			return t.columnName(fields.Symbol, f.Name) == column
		})
		if i >= 0 {
			column = fields.Fields[i].Name
		}
	}
	return t.field(record, column)
}

func (t *Tracer) field(record Operand, name string) Operand {
	record.Part = t.Program.Path(ir.Selector{Kind: ir.ByColumn, Name: strings.ToLower(name)}, nil)
	return record
}

// Written returns what an insert or update gives a column, and whether it names it.
func (q *Query) Written(column string) (sqltext.Expr, bool) {
	return written(q.Writes, column)
}

func written(writes []sqltext.Write, column string) (sqltext.Expr, bool) {
	for _, w := range slices.Backward(writes) {
		if column != "" && sameColumn(w.Column, column) {
			return w.Value, true
		}
	}
	return sqltext.Expr{}, false
}

// sameColumn allows for mappers that part the words of a field's name in another way.
func sameColumn(a, b string) bool {
	return strings.ReplaceAll(a, "_", "") == strings.ReplaceAll(b, "_", "")
}

// Bind returns q with the constants that the code binds in place of their
// placeholders, so that "SET status = $2" tells which state a row goes to.
func (t *Tracer) Bind(q *Query) *Query {
	known := map[sqltext.Placeholder]string{}
	bind := func(column string, x sqltext.Expr) {
		p, ok := x.Placeholder()
		o := t.Bound(q, x)
		if !ok || !o.Valid() || !t.mayBeState(column, o) {
			return
		}
		// What is added to the clock is put in only as text, since a number's unit is the driver's.
		if text := t.sqlFor(o); text != "" && (x.Kind == sqltext.Bound || text[0] == '\'') {
			known[p] = text
		}
	}
	for _, w := range slices.Concat(q.Writes, q.OnRepeat) {
		bind(w.Column, w.Value)
	}
	for _, test := range q.Tests {
		for _, x := range test.Values {
			bind(test.Column, x)
		}
	}
	if len(known) == 0 {
		return q
	}
	bound := *q
	bound.Statement = t.classify(q.clauses, known)
	return &bound
}

// mayBeState reports whether a value is worth a search for a constant. Each search
// can give the callers of a repository's method contexts of their own, so IDs and
// amounts are left alone. A state that is missed stays a value that is not known.
func (t *Tracer) mayBeState(column string, o Operand) bool {
	v := o.Value.Unboxed()
	if o.Part.StartsWithElement() { // a wrapper's callers differ in their SQL anyway
		return true
	}
	if o.Part == nil {
		enumerated := v.Class < digest.Struct && t.Program.Owns(cmp.Or(o.Value.Symbol(), v.Type()))
		if v.Op == digest.Const || v.Class == digest.Bool || enumerated || ir.Is[catalog.Clause](v.Library()) {
			return true
		}
	}
	return slices.ContainsFunc([]string{"status", "state", "stage", "phase"}, func(word string) bool {
		return strings.Contains(column, word)
	})
}

// sqlFor returns an operand as SQL, if it is a constant, a list of them, or an
// expression such as gorm.Expr("tries + 1"). Otherwise it returns "".
func (t *Tracer) sqlFor(o Operand) string {
	bare := o.Value.Unboxed()
	if text := bare.Library().Operand(clauseText(bare)); text.Valid() && text.Op == digest.Const {
		return text.Text()
	}
	listed := o.Part == nil && isList(o.Value)
	if listed {
		o.Part = t.Program.Path(ir.Selector{Kind: ir.ByAny}, nil)
	}
	var texts []string
	for _, origin := range withoutZeros(t.Origins(o, ByName|Constant)) {
		in := origin.Instr
		switch {
		case in.Op != digest.Const || origin.Part != nil || origin.Mode&Widened != 0:
			return ""
		case in.Class == digest.Text:
			texts = append(texts, "'"+strings.ReplaceAll(in.Text(), "'", "''")+"'")
		case in.Class == digest.Bool:
			texts = append(texts, fmt.Sprint(!in.IsZero()))
		case in.Class == digest.Number:
			texts = append(texts, cmp.Or(in.Text(), "0"))
		default:
			texts = append(texts, "NULL")
		}
	}
	slices.Sort(texts)
	switch texts = slices.Compact(texts); {
	case len(texts) == 1:
		return texts[0]
	case listed && len(texts) > 1:
		return "(" + strings.Join(texts, ", ") + ")"
	}
	return ""
}

// isList reports whether v is a slice, in an interface or in a wrapper such as bun.In.
func isList(v ir.Instr) bool {
	if wraps, ok := ir.Role[catalog.Copy](v.Library()); ok {
		return isList(v.Library().Operand(wraps.From))
	}
	if v.Op == digest.Box || v.Op == digest.Same && v.Class == digest.Dynamic {
		return isList(v.Arg(0))
	}
	return v.Class == digest.Slice && v.Op != digest.Const
}

// clauseText returns the operand that holds the SQL of a builder's call, or none.
func clauseText(call ir.Instr) catalog.Operand {
	role, _ := ir.Role[catalog.Clause](call.Library())
	return role.Text
}
