package value

import (
	"cmp"
	"path/filepath"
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

// A value that is read from a row is followed to the statement that returned the
// row, by a path that picks one of its columns. If that statement also wrote the
// column, the value is what it wrote.

// A Column is a column of a table, as far as the code names them. Columns are
// interned, so equal columns are the same pointer.
type Column struct{ Table, Name string }

func (c *Column) String() string { return strings.TrimPrefix(c.Table+"."+c.Name, ".") }

func (t *Tracer) column(table, name string) *Column {
	c := Column{table, name}
	if t.columns[c] == nil {
		t.columns[c] = &c
	}
	return t.columns[c]
}

// pickColumn returns the step to the column that a mapper fills a part of its
// destination from: the one named for the part's field, or else the one at position.
func (s *search) pickColumn(part *ir.Path, position int) *ir.Path {
	pick := ir.Selector{Kind: ir.ByPosition, Index: digest.Ref(position)}
	for ; part != nil; part = part.Rest {
		named := part.Kind == ir.ByField && (s.program.Owns(part.Owner) || catalog.IsModelPart(part.Owner))
		if named {
			pick = ir.Selector{Kind: ir.ByColumn, Name: s.columnName(part.Selector), Owner: cmp.Or(pick.Owner, part.Owner)}
		}
	}
	return s.program.Path(pick, nil)
}

func (s *search) columnName(field ir.Selector) string {
	if record := s.program.Record(field.Owner); record != nil {
		for _, f := range record.Fields {
			if name, _, _ := strings.Cut(reflect.StructTag(f.Tag).Get("db"), ","); f.Name == field.Name && name != "" {
				return name
			}
		}
	}
	return schema.ColumnName(field.Name)
}

// scanned follows a part of what a call scans into dest.
func (s *search) scanned(e *ir.Edge, dest ir.Instr, part *ir.Path, g goal) {
	g = g.with(filled).when(e.Site)
	role, reads := ir.Role[catalog.Read](e)
	if !reads {
		s.fromStatement(e, g.part(s.pickColumn(part, 0)))
		return
	}
	all := destinations(e, role)
	if len(all) > 1 {
		part = nil
	}
	s.follow(e.Operand(max(role.From, catalog.Receiver)), g.part(s.pickColumn(part, slices.Index(all, dest))))
}

// fetched follows the result of a call that reads storage, and reports whether e is one.
func (s *search) fetched(e *ir.Edge, result ir.Instr, g goal) bool {
	picks := g.path != nil && (g.path.Kind == ir.ByPosition || g.path.Kind == ir.ByColumn)
	role, reads := ir.Role[catalog.Read](e)
	switch {
	case ir.Is[catalog.Statement](e) && picks:
		s.fromStatement(e, g)
	case reads && role.From != 0 && result.Class != digest.Error && g.mode&(Deep|ByName) != 0:
		s.follow(e.Operand(role.From), g.with(filled).when(e.Site).part(s.pickColumn(g.path, 0)))
	case reads, ir.Is[catalog.Statement](e), ir.Is[catalog.Lookup](e):
		s.emit(Stored, e.Site, g)
	default:
		return false
	}
	return true
}

// fromStatement follows the column that g's path picks from a statement's rows.
func (s *search) fromStatement(e *ir.Edge, g goal) {
	pick := g.path.Selector
	if g = g.part(nil); g.mode&(Deep|ByName) == 0 {
		s.emit(Stored, e.Site, g)
		return
	}
	statements, _ := s.tracer.Statements(s.frame, e)
	for _, statement := range statements {
		table := s.tracer.TableOf(e, statement)
		name, from := picked(statement, table, pick)
		if from == "" && pick.Owner != "" {
			from = schema.ColumnName(pick.Owner.Name())
		}
		s.fromColumn(e, statement, table, s.tracer.column(from, name), g)
	}
}

// picked returns the column of a statement's result that a selector picks, and its table.
func picked(statement sqltext.Statement, table *schema.Table, pick ir.Selector) (name, from string) {
	if from = statement.Table; table != nil {
		from = table.Name
	} else if from == sqltext.Gap {
		from = ""
	}
	plain := func(name string) string { return strings.ReplaceAll(name, "_", "") }
	for i, result := range statement.Results {
		switch {
		case result.Name == "*" && pick.Kind == ir.ByPosition:
			if table != nil && int(pick.Index)-i < len(table.Columns) {
				return table.Columns[int(pick.Index)-i].Name, from
			}
			return "", from
		case pick.Kind == ir.ByPosition && int(pick.Index) == i, pick.Kind == ir.ByColumn && plain(result.Name) == plain(pick.Name):
			if result.Value.Kind == sqltext.Column {
				return result.Value.Text, cmp.Or(result.Table, from)
			}
			return result.Name, ""
		}
	}
	return pick.Name, from
}

func (s *search) fromColumn(e *ir.Edge, statement sqltext.Statement, table *schema.Table, c *Column, g goal) {
	origin := Origin{Kind: Stored, Location: Location{Instr: e.Site}, Column: c, Mode: g.mode, Trail: g.trail}
	unstable := func(kind payment.IngredientKind) { origin.Kind, origin.Ingredient = Ingredient, kind }
	inserts := statement.Kind == sqltext.Insert || statement.Kind == sqltext.InsertOnce
	writes := statement.Writes
	if statement.Kind == sqltext.Upsert { // on a repeat it returns the row that was there
		writes = statement.OnRepeat
	}
	var written sqltext.Expr
	i := slices.IndexFunc(writes, func(w sqltext.Write) bool { return w.Column == c.Name && c.Name != "" })
	if i >= 0 {
		written = writes[i].Value
	}
	switch declared := declaration(table, c.Name); {
	case written.Kind == sqltext.Bound:
		if bound, part := Bound(e, written); bound.Valid() {
			s.follow(bound, g.part(part).when(e.Site).after(Step{Kind: Persisted, Instr: e.Site}))
			return
		}
	case written.Kind == sqltext.Generated, inserts && written.Kind == sqltext.Clock:
		unstable(payment.FreshRow)
	case written.Kind == sqltext.Clock, written.Kind == sqltext.Step:
		unstable(payment.MovingColumn)
	case i >= 0:
	case inserts && (declared.Default.Kind == sqltext.Generated || declared.Default.Kind == sqltext.Clock):
		unstable(payment.FreshRow)
	case declared.Moving:
		unstable(payment.MovingColumn)
	}
	if g.mode&deciding == 0 {
		s.out.origins.add(origin)
	}
}

// declaration returns what the schema says of a column or, failing that, what its name does.
func declaration(table *schema.Table, name string) schema.Column {
	column := schema.Column{Name: name}
	switch name {
	case "id":
		column.Default.Kind = sqltext.Generated
	case "created_at":
		column.Default.Kind = sqltext.Clock
	}
	if table != nil {
		if i := slices.IndexFunc(table.Columns, func(c schema.Column) bool { return c.Name == name }); i >= 0 {
			column = table.Columns[i]
		}
	}
	column.Moving = column.Moving || name == "updated_at" || name == "modified_at"
	return column
}

// Moves reports whether every update of its row rewrites a column. table may be nil.
func Moves(table *schema.Table, column string) bool { return declaration(table, column).Moving }

// Bound returns the value that a call binds to a placeholder of its statement, and
// the part of it that is meant, or none if the code does not show that.
func Bound(e *ir.Edge, placeholder sqltext.Expr) (ir.Instr, *ir.Path) {
	role, _ := ir.Role[catalog.Statement](e)
	if role.Text == 0 || role.Template != "" {
		return ir.Instr{}, nil
	}
	values := e.From(role.Text)[1:]
	switch i := placeholder.Index; {
	case i < 0 && len(values) > 0:
		return values[len(values)-1], e.Site.Func.Program.Path(ir.Selector{Kind: ir.ByColumn, Name: placeholder.Text}, nil)
	case 0 <= i && i < len(values) && (values[i].Op == digest.Box || values[i].Op == digest.Same):
		return values[i], nil
	}
	return ir.Instr{}, nil // they come in a slice
}

// filledByMapper deals with an insert that is given a record, as in
//
//	db.Create(&row)
//
// and reports whether it gives the part of it a new value: an ID or a time stamp
// that the code left empty.
func (s *search) filledByMapper(e *ir.Edge, record ir.Instr, part *ir.Path, g goal) bool {
	role, _ := ir.Role[catalog.Statement](e)
	if part == nil || g.mode&Deep == 0 || !strings.HasPrefix(role.Template, "INSERT") || record != e.Operand(catalog.Arg(0)) {
		return false
	}
	pick := s.pickColumn(part, 0)
	declared := declaration(s.tracer.Schema.Model(string(record.Unboxed().Type())), pick.Name)
	generated := declared.Default.Kind == sqltext.Generated || declared.Default.Kind == sqltext.Clock || declared.Moving
	if !generated || slices.ContainsFunc(s.tracer.Trace(s.frame, record, part, e.Site, Presence), Origin.IsSet) {
		return false
	}
	s.out.origins.add(Origin{
		Kind: Ingredient, Ingredient: payment.FreshRow, Location: Location{Instr: e.Site}, Mode: g.mode, Trail: g.trail,
		Column: s.tracer.column(schema.ColumnName(pick.Owner.Name()), pick.Name),
	})
	return true
}

// TableOf returns what the schema says of the table that a statement works on, or nil.
func (t *Tracer) TableOf(e *ir.Edge, statement sqltext.Statement) *schema.Table {
	if statement.Table != "" && statement.Table != sqltext.Gap {
		return t.Schema.Table(statement.Table, filepath.Dir(e.Site.Position().File))
	}
	if model := ModelOf(e); model.Valid() {
		return t.Schema.Model(string(model.Type()))
	}
	return nil
}

// ModelOf returns the record that tells a mapper its table: an argument of the call,
// or of one before it in its chain. It returns none if there is none.
func ModelOf(e *ir.Edge) ir.Instr {
	for e != nil {
		for _, arg := range e.Arguments() {
			if arg = arg.Unboxed(); arg.Class != digest.Text && arg.Class != digest.Number && arg.Func.Program.Owns(arg.Type()) {
				return arg
			}
		}
		if !e.Receiver().Valid() {
			break
		}
		e = e.Receiver().Library()
	}
	return ir.Instr{}
}
