package value

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/docquery"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A DocumentWrite is a conditional write to a document store, as the SQL that would
// do the same to a row.
type DocumentWrite struct {
	TooLarge bool // it has more than MaxDocumentParts, and nothing else is set
	sqltext.Statement
	Key []Part // what picks the document
	// Collides says that its loser tries to insert the document again, and gets an error.
	Collides bool
}

// A Part is a part of one of a call's operands.
type Part struct {
	Of   ir.Instr
	Path *ir.Path
}

// MaxDocumentParts is how many parts of a write's operands are read. Whether a
// larger write is a claim is unknown.
const MaxDocumentParts = 256

// DocumentWrite returns what a call with the role Document does, if the code shows it.
func (t *Tracer) DocumentWrite(f *Frame, e *ir.Edge) (DocumentWrite, bool) {
	role, _ := ir.Role[catalog.Document](e)
	r := &documentReader{Tracer: t, frame: f, call: e.Site}
	var query docquery.Query
	var ok bool
	if input := e.Operand(role.Input); input.Valid() {
		fields := docquery.Value{Kind: docquery.Document}
		for _, name := range docquery.DynamoFields() {
			if v := r.read(Part{input, t.FieldPath(name)}); v.Kind != docquery.Null {
				fields.Entries = append(fields.Entries, docquery.Entry{Name: name, Value: v})
			}
		}
		query, ok = docquery.Dynamo(fields)
	} else {
		write := docquery.MongoWrite{
			Filter:   r.read(Part{Of: e.Operand(role.Filter)}),
			Change:   r.read(Part{Of: e.Operand(role.Change)}),
			ByID:     role.ByID,
			Replaces: role.Replaces,
			Upserts:  t.Option(f, e, catalog.Upserts) != Never,
		}
		query, ok = write.Query()
	}
	if tooLarge := len(r.parts) > MaxDocumentParts; !ok || tooLarge {
		return DocumentWrite{TooLarge: tooLarge}, false
	}
	write := DocumentWrite{Statement: t.classify([]clause{{text: query.SQL}}, nil), Collides: query.Collides}
	for _, source := range query.Key {
		write.Key = append(write.Key, r.parts[source])
	}
	return write, true
}

// Inserted returns the variable fields of the document that a call inserts, and which
// of them is its ID. It fails if the code does not show them all.
func (t *Tracer) Inserted(f *Frame, e *ir.Edge) (fields []Part, id Part, ok bool) {
	role, _ := ir.Role[catalog.Document](e)
	r := &documentReader{Tracer: t, frame: f, call: e.Site}
	document := r.read(Part{Of: e.Operand(role.Inserts)})
	for _, entry := range document.Entries {
		if entry.Name == "" {
			return nil, id, false
		}
		if entry.Name == docquery.IDField {
			id = r.parts[entry.Source]
		}
		if entry.Kind == docquery.Variable || entry.Kind == docquery.Clock || entry.Name == docquery.IDField {
			fields = append(fields, r.parts[entry.Source])
		}
	}
	return fields, id, document.Kind == docquery.Document
}

// insertedID follows the ID in the result of an insert: the document's own, or else a new one.
func (s *search) insertedID(e *ir.Edge, g goal) bool {
	role, _ := ir.Role[catalog.Document](e)
	if role.NewID == "" || g.path == nil || g.path.Name != role.NewID || g.mode&Deep == 0 {
		return false
	}
	_, id, ok := s.tracer.Inserted(s.frame, e)
	if record := e.Operand(role.Inserts); !ok {
		id, ok = s.taggedID(record, e.Site)
	}
	switch {
	case id.Of.Valid():
		s.follow(id.Of, g.part(id.Path).when(e.Site))
	case ok:
		s.ingredient(payment.FreshRow, e.Site, g)
	}
	return ok
}

// taggedID returns the field of the user's struct that is a document's ID, unless the
// code leaves it empty. It fails if record is no such struct.
func (s *search) taggedID(record, at ir.Instr) (id Part, ok bool) {
	declared := s.program.Record(record.Unboxed().Type())
	if declared == nil {
		return id, false
	}
	for _, field := range declared.Fields {
		name, _, _ := strings.Cut(reflect.StructTag(field.Tag).Get(docquery.Tag), ",")
		path := s.tracer.FieldPath(field.Name)
		if name == docquery.IDField && slices.ContainsFunc(s.tracer.Trace(s.frame, record, path, at, Presence),
			Origin.IsSet) {
			return Part{record, path}, true
		}
		if field.Embedded {
			return id, false
		}
	}
	return id, true
}

// A documentReader turns the literals that go into a call into values of package docquery.
type documentReader struct {
	*Tracer
	frame *Frame
	call  ir.Instr
	parts []Part // by the Source of a value
}

func (r *documentReader) origins(p Part) []Origin {
	return withoutZeros(r.Trace(r.frame, p.Of, p.Path, r.call, 0))
}

func (r *documentReader) within(p Part, step ir.Selector) Part {
	return Part{p.Of, r.Program.Join(p.Path, r.Program.Path(step, nil))}
}

func (r *documentReader) read(p Part) docquery.Value {
	v := docquery.Value{Source: len(r.parts)}
	r.parts = append(r.parts, p)
	origins := r.origins(p)
	if len(origins) != 1 || len(r.parts) > MaxDocumentParts {
		return v
	}
	o := origins[0]
	switch in := o.Instr; {
	case o.Kind == Empty && (in.Op != digest.Const || in.Class > digest.Text):
		v.Kind = docquery.Null
	case in.Op == digest.Const && in.Class == digest.Text:
		v.Kind, v.Text = docquery.String, in.Text()
	case in.Op == digest.Const:
		v.Kind, v.Text = docquery.Scalar, in.Text()
	case o.Kind == Made && (in.Op == digest.Make || in.Op == digest.Alloc):
		// The names in the user's own struct depend on its tags and the encoder.
		if !r.Program.Owns(in.Type()) || in.Class != digest.Struct {
			v.Kind, v.Entries = docquery.Document, r.entries(p, in)
		}
	default:
		if offset, ok := r.fromNow(o); ok {
			v.Kind, v.Offset = docquery.Clock, offset
		}
	}
	return v
}

// entries reads the parts of a map, list or struct that the function which makes it names.
func (r *documentReader) entries(p Part, made ir.Instr) (entries []docquery.Entry) {
	var steps []ir.Selector
	for _, w := range r.writesTo(made) {
		if w.instr.Op == digest.Store && w.path != nil && !slices.Contains(steps, w.path.Selector) {
			steps = append(steps, w.path.Selector)
		}
	}
	seen := 0
	for _, step := range steps {
		part, name := r.within(p, step), step.Name
		seen += len(r.origins(part))
		if _, err := strconv.Atoi(name); err == nil && made.Class != digest.Map {
			part, name = r.element(part)
		}
		entries = append(entries, docquery.Entry{Name: name, Value: r.read(part)})
	}
	// What other code adds to a map has no name here, which makes the whole unreadable.
	if made.Class == digest.Map && len(r.origins(r.within(p, ir.Selector{Kind: ir.ByAny}))) > seen {
		entries = append(entries, docquery.Entry{})
	}
	return entries
}

// element returns the value and name of a list's element. Only the pairs of an
// ordered document have names.
func (r *documentReader) element(p Part) (Part, string) {
	names := r.origins(r.within(p, ir.Selector{Name: docquery.PairName}))
	if len(names) == 1 && names[0].Kind == Literal && names[0].Part == nil && len(r.origins(p)) <= 1 {
		if whole := r.origins(p); len(whole) == 0 || whole[0].Kind != Literal {
			return r.within(p, ir.Selector{Name: docquery.PairValue}), names[0].Instr.Text()
		}
	}
	return p, ""
}

// fromNow returns how far from the present a moment lies, in whatever unit or text it is written.
func (r *documentReader) fromNow(o Origin) (time.Duration, bool) {
	v := o.Instr
	if o.Part != nil || o.Opaque() {
		return 0, false
	}
	if call := v.Library(); call != nil && v.Class == digest.Text {
		inputs := call.Inputs()
		i := slices.IndexFunc(inputs, func(input ir.Instr) bool { return input.Op != digest.Const })
		if i < 0 {
			return 0, false
		}
		v = inputs[i]
	}
	sum, ok := r.Time(Operand{Frame: o.Context(), At: o.Instr, Value: v})
	if !ok || sum.Clock <= 0 || sum.Other != 0 {
		return 0, false
	}
	return time.Duration(sum.Offset / sum.Clock).Round(time.Second), true
}
