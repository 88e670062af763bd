package value

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An object mapper takes its table and its columns from the record that it is
// given. This file writes them into the statement, so that it reads like any other.

const newID = "gen_random_uuid()"

// mapped finds the record of a mapper's statement, and returns its table or nil.
func (b *builder) mapped(f *Frame, e *ir.Edge, role catalog.Statement) *schema.Table {
	if !strings.Contains(role.Template, sqltext.Gap) {
		return nil
	}
	model := b.recordType(b.record)
	if own := operands(f, e, 0); len(own) > 0 && (model == "" || strings.HasPrefix(role.Template, "INSERT")) {
		if t := b.recordType(own[0]); t != "" {
			b.record, model = own[0], cmp.Or(model, t)
		}
	}
	if results := e.Site.Results(); model == "" && role.Returns != "" && len(results) > 0 {
		model = results[0].Type()
	}
	table := b.Schema.Model(string(model))
	if table == nil || b.table != "" && b.table != table.Name {
		return nil
	}
	b.table = table.Name
	return table
}

// recordType returns the user's struct type that o has or is a list of, or "".
func (t *Tracer) recordType(o Operand) digest.Symbol {
	if !o.Valid() {
		return ""
	}
	v := o.Value.Unboxed()
	if v.Class == digest.Dynamic { // as in a generic repository
		origins := t.Origins(o, 0)
		if i := slices.IndexFunc(origins, func(o Origin) bool { return o.Part == nil && t.IsRecord(o.Instr) }); i >= 0 {
			v = origins[i].Instr
		}
	}
	if t.IsRecord(v) || v.Class == digest.Slice && t.Program.Owns(v.Type()) {
		return v.Type()
	}
	return ""
}

// IsRecord reports whether v is one of the user's structs, or a pointer to one.
func (t *Tracer) IsRecord(v ir.Instr) bool {
	v = v.Unboxed()
	return (v.Class == digest.Pointer || v.Class == digest.Struct) && t.Program.Owns(v.Type())
}

// assemble returns the clauses of a whole statement, given the text of its own call.
func (b *builder) assemble(head clause, role catalog.Statement, table *schema.Table) []clause {
	if b.table != "" && role.Template != "" {
		for _, verb := range []string{"INTO ", "FROM ", "UPDATE "} {
			head.text = strings.Replace(head.text, verb+sqltext.Gap, verb+b.table, 1)
		}
	}
	all := slices.DeleteFunc(append([]clause{head}, b.clauses...), func(c clause) bool { return c.text == "" })
	if len(all) == 0 {
		return nil
	}
	switch first := &all[0]; {
	case strings.HasPrefix(first.text, "INSERT"):
		cells := b.cells
		if role.Into == 0 || role.Answer == catalog.OneRow { // FirstOrCreate has its values in its conditions
			cells = slices.Concat(cells, b.newFields(table, !says(all, "CONFLICT")))
		}
		if len(cells) > 0 {
			*first = insertion(first.text, withDefaults(cells, role.Defaults))
		}
	case strings.HasPrefix(first.text, "UPDATE") && !says(all, "SET "):
		for _, c := range b.fields(table) {
			all = append(all, clause{"SET " + quoted(c.column) + " = ?", []Operand{c.value}})
		}
	}
	return all
}

func says(clauses []clause, word string) bool {
	return slices.ContainsFunc(clauses, func(c clause) bool { return strings.Contains(strings.ToUpper(c.text), word) })
}

func quoted(column string) string { return `"` + strings.Trim(column, "\"`") + `"` }

func withDefaults(cells []cell, defaults string) []cell {
	for assignment := range strings.SplitSeq(defaults, ", ") {
		column, text, ok := strings.Cut(assignment, " = ")
		if ok && !slices.ContainsFunc(cells, func(c cell) bool { return c.column == column }) {
			cells = append(slices.Clip(cells), cell{column: column, text: text})
		}
	}
	return cells
}

// insertion returns an insert with its columns spelled out.
func insertion(head string, cells []cell) clause {
	var columns, texts []string
	var values []Operand
	isNew := false
	for _, c := range cells {
		columns, texts = append(columns, quoted(c.column)), append(texts, cmp.Or(c.text, "?"))
		if c.text == "" {
			values = append(values, c.value)
		}
		isNew = isNew || c.column == "id" && c.text == newID
	}
	head, conflict, _ := strings.Cut(head, " VALUES (?)")
	text := head + " (" + strings.Join(columns, ", ") + ") VALUES (" + strings.Join(texts, ", ") + ")"
	if conflict != "" && !isNew { // gorm's Save rewrites all of a record that has an ID
		var rewrites []string
		for _, column := range columns {
			rewrites = append(rewrites, "SET "+column+" = excluded."+column)
		}
		text += " ON CONFLICT DO UPDATE " + strings.Join(rewrites, " ")
	}
	return clause{text, values}
}

// fields returns what a mapper writes of its record.
func (b *builder) fields(table *schema.Table) []cell {
	if table == nil || !b.record.Valid() || b.record.Value.Unboxed().Class == digest.Slice {
		return nil
	}
	var cells []cell
	for _, column := range table.Columns {
		if column.Field != "" && (len(b.only) == 0 || slices.Contains(b.only, column.Name)) {
			cells = append(cells, cell{column: column.Name, value: b.field(b.record, column.Field)})
		}
	}
	return cells
}

// newFields is fields for an insert, in which a field that the code leaves empty gets
// its column's default. isPlain says that the insert expects no conflict.
func (b *builder) newFields(table *schema.Table, isPlain bool) []cell {
	var cells []cell
	for _, c := range b.fields(table) {
		column := *table.Column(c.column)
		hasDefault := column.Default.Kind != sqltext.Opaque
		matters := hasDefault || table.IsKey(c.column) || c.column == "id"
		switch {
		case !matters || b.isSet(c.value, isPlain && isMade(column)):
		case column.Default.Kind == sqltext.Generated, c.column == "id",
			b.hookMakes(b.recordType(b.record).Member(column.Field)):
			c.text = newID
		case hasDefault:
			continue
		default:
			c.text = "NULL"
		}
		cells = append(cells, c)
	}
	return cells
}

// isSet reports whether the code gives a field a value. If the database would make
// one, a record that comes whole from outside, as from a request, is taken to bring none.
func (t *Tracer) isSet(field Operand, isMade bool) bool {
	return slices.ContainsFunc(t.Origins(field, ByName|Presence|Near), func(o Origin) bool {
		comesWhole := o.Kind == Outside && o.Part != nil && o.Part.Last() == field.Part.Last()
		return o.IsSet() && (!comesWhole || !isMade)
	})
}

// isMade reports whether a new row gets a new value in a column that is left out.
func isMade(column schema.Column) bool {
	return column.Default.Kind == sqltext.Generated || column.Default.Kind == sqltext.Clock
}

// hookMakes reports whether a method that a mapper calls before an insert gives a field a new value.
func (t *Tracer) hookMakes(field digest.Symbol) bool {
	return slices.ContainsFunc(t.Program.Stores(field), func(store ir.Instr) bool {
		return catalog.IsCreateHook(store.Func.Symbol.Name()) &&
			slices.ContainsFunc(t.Trace(t.Root(store.Func), store.Arg(1), nil, store, Deep|Near), Origin.Unstable)
	})
}

// columnName returns the column that a mapper keeps a field in.
func (t *Tracer) columnName(owner digest.Symbol, field string) string {
	record := t.Program.Record(owner)
	if record == nil {
		return schema.ColumnName(field)
	}
	for _, f := range record.Fields {
		if name, _, _ := strings.Cut(reflect.StructTag(f.Tag).Get("db"), ","); f.Name == field && name != "" {
			return name
		}
	}
	return t.Schema.Model(string(owner)).ColumnOf(field)
}

// runner returns the call that runs the statement which e is given a record for:
// e itself or, after Model(&row), the last of its chain. It returns nil if there is none.
func runner(e *ir.Edge, record ir.Instr) *ir.Edge {
	if role, ok := ir.Role[catalog.Statement](e); ok {
		if given := operands(nil, e, 0); role.Template != "" && len(given) > 0 && given[0].Value == record {
			return e
		}
		return nil
	}
	if role, _ := ir.Role[catalog.Clause](e); role.As != catalog.AsModel || e.Operand(role.Text) != record {
		return nil
	}
	for e != nil && !ir.Is[catalog.Statement](e) {
		users := e.Site.Users()
		last := e.Site
		e = nil
		for _, user := range users {
			if next := user.Library(); next != nil && next.Receiver() == last && (e == nil || len(user.Users()) > 0) {
				e = next
			}
		}
	}
	return e
}

// filledByMapper deals with a call that is given a record, as in
//
//	db.Create(&row)
//	db.NewSelect().Model(&row).Scan(ctx)
//
// and reports whether its statement overwrites a part of it: with a column that it
// reads, or with an ID or a time stamp that the code left empty.
func (s *search) filledByMapper(given *ir.Edge, record ir.Instr, part *ir.Path, g goal) bool {
	e := runner(given, record)
	if e == nil || part == nil || g.mode&(Deep|ByName) == 0 {
		return false
	}
	role, _ := ir.Role[catalog.Statement](e)
	pick := s.pickColumn(part, 0)
	if !strings.HasPrefix(role.Template, "INSERT") {
		scans := e != given && role.Into != 0 && len(operands(nil, e, role.Into)) == 0
		if scans {
			s.fromStatement(e, g.with(filled).part(pick))
		}
		return scans
	}
	field := part.Last()
	model := s.tracer.Schema.Model(string(record.Unboxed().Type()))
	declared := declaration(model, pick.Name)
	fills := isMade(declared) || declared.Moving || pick.Name == "id" || s.tracer.hookMakes(field.Owner.Member(field.Name))
	if !fills || isAssociated(pick) {
		return false
	}
	queries, _ := s.tracer.Queries(s.frame, e)
	isPlain := !slices.ContainsFunc(queries, func(q *Query) bool { return q.Kind != sqltext.Insert })
	if s.tracer.isSet(Operand{s.frame, given.Site, record, part}, isPlain && isMade(declared)) {
		return false
	}
	if g.mode&deciding == 0 {
		s.out.origins.add(Origin{
			Kind: Ingredient, Ingredient: payment.FreshRow, Location: Location{Instr: e.Site}, Mode: g.mode, Trail: g.trail,
			Column: s.tracer.column(s.tracer.tableName(record.Unboxed().Type()), pick.Name),
		})
	}
	return true
}

// tableName returns the table that a mapper keeps one of the user's types in.
func (t *Tracer) tableName(model digest.Symbol) string {
	if table := t.Schema.Model(string(model)); table != nil {
		return table.Name
	}
	return schema.ColumnName(model.Name())
}
