package judge

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// sketchKey writes the key's formula twice: for people, with the names of the code,
// and for comparison with another revision, with no name that a refactoring changes.
func (r *request) sketchKey() {
	var texts, formulas []string
	for _, text := range r.texts {
		texts = append(texts, text.Render(func(gap value.Piece) string { return "{" + r.label(gap) + "}" }))
		formulas = append(formulas, text.Render(func(gap value.Piece) string { return "{" + r.source(*gap.Hole) + "}" }))
	}
	slices.Sort(texts)
	slices.Sort(formulas)
	r.sketch.Text = strings.Join(slices.Compact(texts), " or ")
	r.sketch.Formula = strings.Join(slices.Compact(formulas), " or ")

	recalled := len(r.texts) > 0
	for _, o := range r.key.origins {
		if o.Mode&value.Derived == 0 && !o.IsEmpty() {
			recalled = recalled && (o.Column != nil || o.Took(value.Persisted))
		}
		r.addPlace(o.Instr)
		for _, step := range o.Trail.Steps() {
			r.addPlace(step.Instr)
		}
	}
	r.sketch.Recalled = recalled
}

func (r *request) addPlace(in ir.Instr) {
	if at := in.Position(); in.Op != digest.Const && !in.Func.Synthetic && !slices.Contains(r.sketch.Places, at) {
		r.sketch.Places = append(r.sketch.Places, at)
	}
}

// parts returns what a hole is made of.
func (r *request) parts(o value.Origin) []value.Origin {
	if o.Kind != value.Made {
		return []value.Origin{o}
	}
	return slices.DeleteFunc(r.values.Trace(o.Context(), o.Instr, nil, o.Instr, value.Deep), func(part value.Origin) bool {
		return part.Kind == value.Made || part.Kind == value.Item || part.IsEmpty()
	})
}

// label names a hole by its column, or as the code spells it.
func (r *request) label(gap value.Piece) string {
	o := *gap.Hole
	if parts := r.parts(o); len(parts) == 1 && (parts[0].Column != nil || parts[0].Entry() != "") {
		if parts[0].Column != nil {
			return parts[0].Column.String()
		}
		return parts[0].Entry()
	}
	name := o.Name()
	switch last := o.Part.Last(); {
	case o.Instr.Op == digest.Param:
		name = o.Part.Spell(name)
	case o.Part != nil && last.Kind == ir.ByField:
		name = last.Name
	}
	return cmp.Or(expression(gap.Operand), name, "…")
}

// expression spells v as the code may, if it is a variable, a field or a method's
// result with no arguments. Otherwise it returns "".
func expression(v ir.Instr) string {
	if !v.Valid() {
		return ""
	}
	switch v = v.Unboxed(); {
	case v.Op == digest.Load:
		return expression(v.Arg(0))
	case v.Op == digest.Field:
		return strings.TrimPrefix(expression(v.Arg(0))+"."+v.Symbol().Name(), ".")
	case len(v.Args) == 1 && (v.Op == digest.Invoke || v.Has(digest.OnReceiver)):
		if receiver := expression(v.Arg(0)); receiver != "" {
			return receiver + "." + v.Symbol().Name() + "()"
		}
	}
	return v.Variable()
}

// source names a hole by where its value comes from, and by the library function
// that reshapes it, unless that only writes it as text.
func (r *request) source(o value.Origin) string {
	var names []string
	for _, part := range r.parts(o) {
		if part.Kind != value.Literal {
			names = append(names, sourceName(part))
		}
	}
	slices.Sort(names)
	sources := strings.Join(slices.Compact(names), ",")
	call := o.Instr.Library()
	if o.Kind != value.Made || call == nil || catalog.Stringifies(call.Symbol) {
		return sources
	}
	for _, arg := range call.Arguments() {
		if arg.Op == digest.Const {
			sources += "," + strconv.Quote(arg.Text())
		}
	}
	return ir.Spell(call.Symbol) + "(" + sources + ")"
}

func sourceName(o value.Origin) string {
	p, last := o.Instr.Func.Program, o.Part.Last()
	switch {
	case o.Column != nil || o.Entry() != "":
		return o.Name()
	case o.Kind == value.Counter:
		return "counter"
	case o.Part != nil && last.Kind == ir.ByField:
		if record := p.Record(last.Owner); record != nil {
			for _, field := range record.Fields {
				if name, _, _ := strings.Cut(reflect.StructTag(field.Tag).Get("json"), ","); field.Name == last.Name && name != "" {
					return name
				}
			}
		}
		return last.Name
	case o.Instr.Op == digest.Param, p.Owns(o.Instr.Symbol()), o.Instr.Library() == nil:
		return "input"
	}
	return o.Name()
}
