package link

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A carrier is a part of the params that can hold the key, with its origins.
type carrier struct {
	origins []flow.Origin
	erased  []flow.Origin
}

func (j *judge) carrier(path *program.Path) carrier {
	var c carrier
	for _, o := range j.Trace(j.frame, j.request.params, path, j.call, flow.Deep|flow.Presence|flow.Thorough) {
		if o.Mode&flow.Behind == 0 {
			c.origins = append(c.origins, o)
		} else if o.Kind != flow.Empty && hasStep(o, flow.Set) {
			c.erased = append(c.erased, o)
		}
	}
	return c
}

func hasStep(o flow.Origin, kind flow.StepKind) bool {
	return slices.ContainsFunc(o.Trail.Steps(), func(s flow.Step) bool { return s.Kind == kind })
}

func isEmpty(o flow.Origin) bool { return o.Kind == flow.Empty }

// written reports whether the code visibly puts something in c.
func (c carrier) written() bool {
	return slices.ContainsFunc(c.origins, func(o flow.Origin) bool { return !isEmpty(o) && hasStep(o, flow.Set) })
}

// or returns c, with fallback in place of the ways on which it is empty.
func (c carrier) or(fallback carrier) carrier {
	if !c.written() {
		return fallback
	}
	if slices.ContainsFunc(c.origins, isEmpty) {
		c.origins = slices.Concat(slices.DeleteFunc(slices.Clone(c.origins), isEmpty), fallback.origins)
	}
	return c
}

// keyPaths returns where params hold a key: in a header, which wins, and in a field.
func keyPaths(p *program.Program) []*program.Path {
	entry := p.Path(program.Selector{Kind: program.ByFold, Name: catalog.KeyHeader}, nil)
	return []*program.Path{
		p.Fields(entry, catalog.ParamsField, catalog.HeadersField),
		p.Fields(nil, catalog.ParamsField, catalog.KeyField),
	}
}

// keyCarrier returns the carrier that Stripe deduplicates by.
func (j *judge) keyCarrier() carrier {
	paths := keyPaths(j.Program)
	key := j.carrier(paths[0]).or(j.carrier(paths[1]))
	if j.request.KeyField == "" {
		return key
	}
	// Either of the two stops a repeat, so one that is sound is enough.
	sound := func(c carrier) bool {
		return !slices.ContainsFunc(c.origins, func(o flow.Origin) bool { return isEmpty(o) || o.Kind == flow.Ingredient })
	}
	if key.written() && sound(key) {
		return key
	}
	return j.carrier(j.Program.Fields(nil, j.request.KeyField)).or(key)
}

func (j *judge) weighKey() {
	if !j.request.params.Valid() {
		j.path.Key.Hidden = true
		return
	}
	c := j.keyCarrier()
	key := &j.path.Key
	if slices.ContainsFunc(c.origins, isEmpty) {
		key.Missing = j.missing(c)
	}
	for _, o := range c.origins {
		ingredient, ok := j.ingredient(o, c)
		if ok && !slices.ContainsFunc(key.Ingredients, func(old payment.Ingredient) bool { return old.Site == ingredient.Site && old.At == ingredient.At }) {
			key.Ingredients = append(key.Ingredients, ingredient)
		}
	}
	texts := j.spell(c)
	key.Text = sketch(texts)
	if key.Missing == nil {
		j.weighReuse(c, texts)
	}
}

// spell returns what the key may read, leaving out the ways on which there is none.
func (j *judge) spell(c carrier) []flow.Text {
	return j.Spell(slices.DeleteFunc(slices.Clone(c.origins), func(o flow.Origin) bool { return o.Mode&flow.Derived != 0 || isEmpty(o) }))
}

// handedOn returns where a value is set as the key or, if it is passed down to
// there, the call at which it starts down. moved says which.
func handedOn(steps []flow.Step, call program.Instr) (at program.Instr, moved bool) {
	at = call
	set, returns := false, 0
	for _, step := range slices.Backward(steps) {
		switch {
		case !set:
			if set = step.Kind == flow.Set; set {
				at = step.Instr
			}
		case step.Kind == flow.Returned:
			returns++
		case step.Kind == flow.Entered && returns > 0:
			returns--
		case step.Kind == flow.Entered && givenByRunner(step):
			return at, moved
		case step.Kind == flow.Entered && isPlain(step):
			if !step.Instr.Func.Synthetic {
				at, moved = step.Instr, true
			}
		case returns == 0 && (step.Kind == flow.Entered || step.Kind == flow.Kept):
			return at, moved // it comes with the receiver or the closure, from afar
		}
	}
	return at, moved
}

// givenByRunner reports whether a helper passes a number or a context to a
// function value, which is then the one to make a key of it.
func givenByRunner(step flow.Step) bool {
	if step.Instr.Op != digest.Apply || step.Param < 0 {
		return false
	}
	param := step.Edge.Func.Instr(digest.Ref(step.Param))
	return param.Class == digest.Number || catalog.IsContext(param.Type())
}
