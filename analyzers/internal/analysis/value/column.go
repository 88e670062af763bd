package value

import (
	"cmp"
	"path/filepath"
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
	var outer ir.Selector
	for ; part != nil; part = part.Rest {
		if part.Kind == ir.ByColumn { // one mapper writes what another has read
			pick = ir.Selector{Kind: ir.ByColumn, Name: cmp.Or(pick.Name, part.Name), Owner: pick.Owner}
		}
		if part.Kind != ir.ByField || !s.program.Owns(part.Owner) && !catalog.IsModelPart(part.Owner) {
			continue
		}
		switch {
		case outer.Name == "":
			pick = ir.Selector{Kind: ir.ByColumn, Owner: part.Owner}
		case s.isPartOfColumn(outer):
			return s.program.Path(pick, nil)
		case !s.isEmbedded(outer):
			pick.Owner, pick.Index = part.Owner, associated
		}
		pick.Name, outer = s.tracer.columnName(part.Owner, part.Name), part.Selector
	}
	return s.program.Path(pick, nil)
}

// associated, as the Index of a step to a column, says that the column is of
// another record than the row, as in invoice.Customer.ID.
const associated = -1

func isAssociated(pick *ir.Path) bool { return pick.Kind == ir.ByColumn && pick.Index == associated }

func (s *search) recordField(field ir.Selector) digest.RecordField {
	if record := s.program.Record(field.Owner); record != nil {
		if i := slices.IndexFunc(record.Fields, func(f digest.RecordField) bool {
			return f.Name == field.Name
		}); i >= 0 {
			return record.Fields[i]
		}
	}
	return digest.RecordField{}
}

func (s *search) isEmbedded(field ir.Selector) bool {
	f := s.recordField(field)
	return f.Embedded || strings.Contains(f.Tag, "embed")
}

// isPartOfColumn reports whether a field's type scans itself from one column.
func (s *search) isPartOfColumn(field ir.Selector) bool {
	f := s.recordField(field)
	return !f.Embedded && s.program.Func(f.Type.Member("Scan")) != nil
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
	named := result.Class != digest.Error && g.mode&(Deep|ByName) != 0
	column := func(name string) *ir.Path { return s.program.Path(ir.Selector{Kind: ir.ByColumn, Name: name}, nil) }
	statement, runs := ir.Role[catalog.Statement](e)
	role, reads := ir.Role[catalog.Read](e)
	switch {
	case runs && picks:
		s.fromStatement(e, g)
	case named && statement.Returns == "*":
		s.fromStatement(e, g.part(s.pickColumn(g.path, 0)))
	case named && statement.Returns != "":
		s.fromStatement(e, g.part(column(statement.Returns)))
	case named && role.Column != "":
		s.follow(e.Receiver(), g.with(filled).when(e.Site).part(column(role.Column)))
	case named && role.From != 0:
		s.follow(e.Operand(role.From), g.with(filled).when(e.Site).part(s.pickColumn(g.path, 0)))
	case reads, runs, ir.Is[catalog.Lookup](e):
		s.emit(Stored, e.Site, g)
	default:
		return false
	}
	return true
}

// fromStatement follows the column that g's path picks from a statement's rows.
func (s *search) fromStatement(e *ir.Edge, g goal) {
	pick := g.path
	if g = g.part(nil); g.mode&(Deep|ByName) == 0 {
		s.emit(Stored, e.Site, g)
		return
	}
	queries, _ := s.tracer.Queries(s.frame, e)
	for _, q := range queries {
		if kind, ok := drawn(q, pick.Selector); ok {
			s.ingredient(kind, e.Site, g)
			continue
		}
		name, from := picked(q, pick.Selector)
		listed := slices.ContainsFunc(q.Results, func(r sqltext.Result) bool { return sameColumn(r.Name, pick.Name) })
		if isAssociated(pick) && !listed || from == "" && q.Table == "" && pick.Owner != "" {
			from = s.tracer.tableName(pick.Owner)
		}
		if from != q.Table && from != "" && q.Table != "" { // the statement only reads it
			q = &Query{Schema: s.tracer.Schema.Table(from, filepath.Dir(e.Site.Position().File))}
		}
		s.fromColumn(e, q, s.tracer.column(from, name), g)
	}
}

// drawn reports whether a query makes the result that a selector picks anew each time,
// as "SELECT nextval('numbers')" and "SELECT now()" do.
func drawn(q *Query, pick ir.Selector) (payment.IngredientKind, bool) {
	for i, result := range q.Results {
		if result.Name == "*" {
			break
		}
		isPicked := pick.Kind == ir.ByPosition && int(pick.Index) == i ||
			pick.Name != "" && sameColumn(result.Name, pick.Name)
		switch {
		case isPicked && result.Value.Kind == sqltext.Generated:
			return payment.Random, true
		case isPicked && result.Value.Kind == sqltext.Clock:
			return payment.Clock, true
		}
	}
	return payment.Business, false
}

// picked returns the column of a query's result that a selector picks, and its table.
func picked(q *Query, pick ir.Selector) (name, from string) {
	for i, result := range q.Results {
		switch atPosition := pick.Kind == ir.ByPosition; {
		case atPosition && result.Name == "*":
			if q.Schema != nil && int(pick.Index)-i < len(q.Schema.Columns) {
				return q.Schema.Columns[int(pick.Index)-i].Name, q.Table
			}
			return "", q.Table
		case atPosition && int(pick.Index) != i, !atPosition && !sameColumn(result.Name, pick.Name):
		case result.Value.Kind == sqltext.Column, result.Value.Kind == sqltext.Step && q.Kind != sqltext.Select:
			return result.Value.Text, cmp.Or(result.Table, q.Table)
		default:
			return result.Name, ""
		}
	}
	return pick.Name, q.Table
}

func (s *search) fromColumn(e *ir.Edge, q *Query, c *Column, g goal) {
	origin := Origin{Kind: Stored, Location: Location{Instr: e.Site}, Column: c, Mode: g.mode, Trail: g.trail}
	unstable := func(kind payment.IngredientKind) { origin.Kind, origin.Ingredient = Ingredient, kind }
	inserts := q.Kind == sqltext.Insert || q.Kind == sqltext.InsertOnce
	writes := q.Writes
	// An upsert with a condition counts as a claim, but it too returns no other row than the one that was there.
	updates := q.Kind == sqltext.InsertOnce && len(q.OnRepeat) > 0 && len(q.Conflict) > 0
	if q.Kind == sqltext.Upsert || updates && !s.conflictVaries(q) { // on a repeat it returns the row that was there
		writes, inserts = q.OnRepeat, false
	}
	value, isWritten := written(writes, c.Name)
	switch declared := declaration(q.Schema, c.Name); {
	case value.Kind == sqltext.Bound:
		bound := s.tracer.Bound(q, value)
		if bound.Valid() && bound.Frame == s.frame {
			s.follow(bound.Value, g.part(bound.Part).when(bound.At).after(Step{Kind: Persisted, Instr: e.Site}))
			return
		}
		if slices.ContainsFunc(s.tracer.Origins(bound, Deep), Origin.Unstable) {
			unstable(payment.FreshRow)
		}
	case value.Kind == sqltext.Generated, inserts && value.Kind == sqltext.Clock:
		unstable(payment.FreshRow)
	case value.Kind == sqltext.Clock, value.Kind == sqltext.Step:
		unstable(payment.MovingColumn)
	case isWritten:
	case inserts && (declared.Default.Kind == sqltext.Generated || declared.Default.Kind == sqltext.Clock):
		unstable(payment.FreshRow)
	case declared.Moving:
		unstable(payment.MovingColumn)
	}
	if g.mode&deciding == 0 {
		s.out.origins.add(origin)
	}
}

// conflictVaries reports whether an insert's conflict columns may get a new value on each run.
func (s *search) conflictVaries(q *Query) bool {
	return slices.ContainsFunc(q.Conflict, func(column string) bool { return s.tracer.IsNew(q, column) })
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
	if declared := table.Column(name); declared != nil {
		column = *declared
	}
	column.Moving = column.Moving || slices.Contains([]string{"updated_at", "modified_at", "update_time"}, name)
	return column
}

// Moves reports whether every update of its row rewrites a column. table may be nil.
func Moves(table *schema.Table, column string) bool { return declaration(table, column).Moving }

// IsNew reports whether each run of an insert gives a column another value.
func (t *Tracer) IsNew(insert *Query, column string) bool {
	x, named := insert.Written(column)
	if !named {
		x = declaration(insert.Schema, column).Default
	}
	if x.Kind == sqltext.Bound {
		return slices.ContainsFunc(t.Origins(t.Bound(insert, x), Deep), Origin.Unstable)
	}
	return x.Kind == sqltext.Generated || x.Kind == sqltext.Clock
}

// Then returns o with further steps, as after a read has given it back from a column.
func (o Origin) Then(steps *Trail) Origin {
	o.Trail = o.Trail.then(steps)
	return o
}
