package judge

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A carrier is a part of the params that can hold the key, with its origins.
type carrier struct {
	origins []value.Origin
	erased  []value.Origin
}

func (r *request) carrier(path *ir.Path) carrier {
	var c carrier
	for _, o := range r.values.Trace(r.frame, r.params, path, r.edge.Site, value.Deep|value.Presence) {
		if o.Kind == value.Literal && o.Mode&value.Derived == 0 && strings.TrimSpace(o.Instr.Text()) == "" {
			o.Kind = value.Empty // stripe-go trims it
		}
		if o.Mode&value.Behind == 0 {
			c.origins = append(c.origins, o)
		} else if o.Kind != value.Empty && o.Took(value.Set) {
			c.erased = append(c.erased, o)
		}
	}
	return c
}

// written reports whether the code visibly puts something in c.
func (c carrier) written() bool {
	return slices.ContainsFunc(c.origins, func(o value.Origin) bool { return !o.IsEmpty() && o.Took(value.Set) })
}

// or returns c, with fallback in place of the ways on which it is empty.
func (c carrier) or(fallback carrier) carrier {
	if !c.written() {
		return fallback
	}
	if slices.ContainsFunc(c.origins, value.Origin.IsEmpty) {
		c.origins = slices.Concat(slices.DeleteFunc(slices.Clone(c.origins), value.Origin.IsEmpty), fallback.origins)
	}
	return c
}

// keyPaths returns where params hold a key: in a header, which wins, and in a field.
func keyPaths(p *ir.Program) []*ir.Path {
	entry := p.Path(ir.Selector{Kind: ir.ByFold, Name: catalog.KeyHeader}, nil)
	return []*ir.Path{
		p.Fields(entry, catalog.ParamsField, catalog.HeadersField),
		p.Fields(nil, catalog.ParamsField, catalog.KeyField),
	}
}

// keyCarrier returns the carrier that Stripe deduplicates by.
func (r *request) keyCarrier() carrier {
	key := r.sentKey()
	// Either of a key and an identifier stops a repeat, so one that is sound is enough.
	flawed := slices.ContainsFunc(key.origins, func(o value.Origin) bool {
		return o.IsEmpty() || o.Kind == value.Ingredient
	})
	if r.KeyField == "" || key.written() && !flawed {
		return key
	}
	return r.identifier().or(key)
}

// sentKey returns the carrier of the key proper.
func (r *request) sentKey() carrier {
	if r.plain != nil {
		return r.plainKey()
	}
	paths := keyPaths(r.values.Program)
	return r.carrier(paths[0]).or(r.carrier(paths[1]))
}

// identifier returns the carrier of the field that serves as a key.
func (r *request) identifier() carrier {
	if r.form != nil {
		return carrier{origins: r.form.Field(r.KeyField, value.Deep|value.Presence)}
	}
	p := r.values.Program
	path := p.Fields(nil, r.KeyField)
	if r.KeyList == "" {
		return r.carrier(path)
	}
	// A list that is still empty sends no event, and so none without an identifier.
	each := r.carrier(p.Fields(p.Path(ir.Selector{Kind: ir.ByAny}, path), r.KeyList))
	each.origins = slices.DeleteFunc(each.origins, func(o value.Origin) bool {
		return o.IsEmpty() && o.Part.Length() > 1
	})
	return each
}

// readKey finds what the key is made of.
func (r *request) readKey() {
	if !r.params.Valid() {
		r.sketch.Hidden = true
		return
	}
	r.key = r.keyCarrier()
	r.texts = r.values.Spell(slices.DeleteFunc(slices.Clone(r.key.origins), func(o value.Origin) bool {
		return o.Mode&value.Derived != 0 || o.IsEmpty()
	}))
	r.sketchKey()
	if i := slices.IndexFunc(r.key.origins, value.Origin.Doubtful); i >= 0 {
		in := r.key.origins[i].Instr
		r.sketch.Doubt = &payment.Doubt{
			Site: in.Site(), Evidence: payment.Unknown, Note: "the key could not be followed past " + in.Func.Name(),
		}
		if call := in.Library(); call != nil && call.Unseen {
			r.sketch.Doubt.Note = "the key comes from " + ir.Spell(call.Symbol) + ", which does not compile"
		}
	}
	if r.key.written() {
		r.volatile = r.body(value.Deep | value.Volatile)
	}
	r.settled = len(r.volatile) == 0 && !slices.ContainsFunc(r.key.origins, func(o value.Origin) bool {
		return o.IsEmpty() || o.Kind == value.Ingredient || o.Kind == value.Counter
	})
}

// body returns the origins of what the request sends, apart from its keys and headers.
func (r *request) body(mode value.Mode) []value.Origin {
	all := r.trace(mode)
	if len(all) == 0 {
		return nil
	}
	unsent := slices.Concat(
		slices.DeleteFunc(slices.Clone(r.key.origins), func(o value.Origin) bool {
			return o.Kind != value.Ingredient && o.Kind != value.Counter
		}),
		r.trace(mode|value.Volatile, catalog.ParamsField, catalog.KeyField),
		r.trace(mode, catalog.ParamsField, catalog.HeadersField),
		r.trace(mode, catalog.ParamsField, catalog.ContextField),
	)
	return slices.DeleteFunc(all, func(o value.Origin) bool {
		return slices.ContainsFunc(unsent, func(other value.Origin) bool { return other.Instr == o.Instr })
	})
}

// unseenCaller returns a part of the key that comes from a parameter which nothing passes.
func (r *request) unseenCaller() (value.Origin, bool) {
	i := slices.IndexFunc(r.key.origins, func(o value.Origin) bool {
		_, message := ir.RoleOf[catalog.Message](r.values.Program, o.Instr.Type())
		_, served := ir.RoleOf[catalog.Served](r.values.Program, o.Instr.Type())
		fromSender := message || served || o.Instr.Func.Synthetic // a router stands for its library
		return o.Kind == value.Outside && o.Instr.Op == digest.Param && !fromSender
	})
	if i < 0 {
		return value.Origin{}, false
	}
	return r.key.origins[i], true
}

func (r *request) keyEvidence() payment.Evidence {
	if _, unseen := r.unseenCaller(); unseen {
		return payment.Assumed
	}
	return payment.Seen
}

// weighKey adds what the path makes of the key.
func (j *verdict) weighKey() {
	c, key := j.request.key, &j.out.Key
	*key = j.request.sketch
	if key.Doubt != nil {
		j.out.Doubts = append(j.out.Doubts, *key.Doubt)
	}
	if o, ok := j.request.unseenCaller(); ok {
		j.doubt(o.Instr, payment.Assumed, "no caller of "+o.Instr.Func.Name()+" is visible, so "+o.Part.Spell(o.Name())+" is taken to be stable")
	}
	if slices.ContainsFunc(c.origins, value.Origin.IsEmpty) {
		key.Missing = j.missing(c)
	}
	for i, o := range slices.Concat(c.origins, j.refetched(c)) {
		ingredient, ok := j.ingredient(j.rewritten(o), c)
		if i >= len(c.origins) && ingredient.ReadBack {
			continue // the row is added only if a read finds none
		}
		known := func(old payment.Ingredient) bool { return old.Site == ingredient.Site && old.At == ingredient.At }
		if ok && !slices.ContainsFunc(key.Ingredients, known) {
			key.Ingredients = append(key.Ingredients, ingredient)
		}
	}
	if key.Missing == nil && c.written() {
		j.weighReuse(c)
	}
}

// handedOn returns where a value is set as the key or, if it is passed down to
// there, the call at which it starts down. moved says which.
func handedOn(steps []value.Step, call ir.Instr) (at ir.Instr, moved bool) {
	at = call
	set, returns := false, 0
	for _, step := range slices.Backward(steps) {
		switch {
		case !set:
			if set = step.Kind == value.Set; set {
				at = step.Instr
			}
		case step.Kind == value.Returned:
			returns++
		case step.Kind == value.Entered && returns > 0:
			returns--
		case step.Kind == value.Entered && givenByRunner(step):
			return at, moved
		case step.Kind == value.Entered && isPlain(step):
			if !step.Instr.Func.Synthetic {
				at, moved = step.Instr, true
			}
		case returns == 0 && (step.Kind == value.Entered || step.Kind == value.Kept):
			return at, moved // it comes with the receiver or the closure, from afar
		}
	}
	return at, moved
}

// givenByRunner reports whether a helper passes a number or a context to a
// function value, which is then the one to make a key of it.
func givenByRunner(step value.Step) bool {
	if step.Instr.Op != digest.Apply || step.Param < 0 {
		return false
	}
	param := step.Edge.Func.Instr(digest.Ref(step.Param))
	return param.Class == digest.Number || catalog.IsContext(param.Type())
}
