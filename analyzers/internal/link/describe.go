package link

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
)

// site names an instruction by its function, what it refers to, and how many
// like it come before it. A library's major version is left out, so that an
// upgrade keeps a baseline.
func (w *walker) site(in program.Instr) payment.Site {
	if w.ordinals[in.Func] == nil {
		counts := map[string]int{}
		ordinals := make([]int, len(in.Func.Instrs))
		for each := range in.Func.All() {
			counts[subject(each)]++
			ordinals[each.Ref] = counts[subject(each)]
		}
		w.ordinals[in.Func] = ordinals
	}
	id := fmt.Sprintf("%s>%s#%d", in.Func.Symbol, subject(in), w.ordinals[in.Func][in.Ref])
	return payment.Site{Position: in.Position(), ID: id}
}

func subject(in program.Instr) string {
	switch {
	case in.Op == digest.Store && in.Arg(0).Op == digest.Field:
		return in.Arg(0).Symbol().Name() + "="
	case in.Op == digest.Compute:
		return in.Text()
	case in.Op == digest.Receive:
		return "<-"
	case in.Op == digest.Apply:
		return "()"
	case in.Op == digest.Call || in.Op == digest.Invoke || in.Op == digest.Field || in.Op == digest.Global:
		return libraryName(in.Symbol())
	}
	return fmt.Sprint("op", in.Op)
}

// libraryName spells a symbol as code outside its package would.
func libraryName(s digest.Symbol) string {
	importPath, owner, name := s.Split()
	if owner != "" {
		if strings.HasPrefix(owner, "interface{") {
			return name
		}
		return owner + "." + name
	}
	pkg := path.Base(catalog.Unversioned(importPath))
	pkg = strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(pkg, "go-"), "-go"), ".go")
	return pkg + "." + name
}

// funcName spells one of the user's functions.
func funcName(fn *program.Func) string {
	if fn.Synthetic {
		for in := range fn.All() {
			if in.Op.IsCall() {
				return libraryName(in.Symbol())
			}
		}
	}
	_, owner, name := fn.Symbol.Split()
	name, _, closure := strings.Cut(name, "$")
	if name, _, _ = strings.Cut(name, "#"); owner != "" {
		name = owner + "." + name
	}
	if closure {
		return "a closure in " + name
	}
	return name
}

func originName(o flow.Origin) string {
	in := o.Instr
	switch {
	case o.Kind == flow.Counter:
		if name := valueName(in.Arg(0)); name != "" {
			return "the counter " + name
		}
		return "a counter"
	case in.Op == digest.Next || in.Op == digest.Append:
		return "the order of a map"
	case in.Op == digest.Receive:
		return "the time of a tick"
	case in.Op == digest.Element:
		return fmt.Sprintf("the entry %q", in.Arg(1).Unboxed().Text())
	case in.Op == digest.Field || in.Op == digest.Global:
		return libraryName(in.Symbol())
	}
	for _, e := range in.Edges() {
		if role, ok := program.Role[catalog.Get](e); ok {
			return fmt.Sprintf("%s(%q)", libraryName(e.Symbol), e.Operand(role.Key).Unboxed().Text())
		}
		if program.Is[catalog.Print](e) && o.Ingredient == payment.Process {
			return "a pointer that " + libraryName(e.Symbol) + " prints as an address"
		}
		if e.Func == nil && e.Symbol != "" && (o.Kind != flow.Ingredient || in.Op == digest.Call || program.Is[catalog.Source](e)) {
			return libraryName(e.Symbol)
		}
	}
	return valueName(in)
}

// valueName returns the variable or field that v is, or "".
func valueName(v program.Instr) string {
	switch v.Op {
	case digest.Load:
		return valueName(v.Arg(0))
	case digest.Field, digest.Global:
		return v.Symbol().Name()
	case digest.Param, digest.Free, digest.Alloc, digest.Phi:
		if name := v.Text(); !strings.HasPrefix(name, "range") {
			return name
		}
	}
	return ""
}

// partName spells a part of a value, as in "req.Key".
func partName(value string, part *program.Path) string {
	for ; part != nil; part = part.Rest {
		switch part.Kind {
		case program.ByField:
			value += "." + part.Name
		case program.ByCapture:
			value = part.Name
		case program.ByKey, program.ByFold:
			value += fmt.Sprintf("[%q]", part.Name)
		default:
			value += "[…]"
		}
	}
	return strings.TrimPrefix(value, ".")
}

// sketch shows what a key is made of.
func sketch(texts []flow.Text) string {
	var forms []string
	for _, text := range texts {
		form := text.Render(func(o flow.Origin) string {
			name := originName(o)
			if o.Part != nil && o.Instr.Op != digest.Param && o.Part.Last().Kind == program.ByField {
				name = o.Part.Last().Name
			} else if o.Instr.Op == digest.Param {
				name = partName(name, o.Part)
			}
			if name == "" {
				name = "…"
			}
			return "{" + name + "}"
		})
		if !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	return strings.Join(forms, " or ")
}

func step(in program.Instr, format string, args ...any) finding.Step {
	return finding.Step{Position: in.Position(), Note: fmt.Sprintf(format, args...)}
}

// route returns the calls from a scope, or from the entry point if s is nil, to Stripe.
func (j *judge) route(s *scope) []finding.Step {
	var steps []finding.Step
	var from *flow.Frame
	if s != nil {
		steps, from = []finding.Step{step(s.opener, "%s", s.note)}, s.frame
	}
	for _, f := range j.frames(from)[1:] {
		switch e := f.Edge; {
		case e.Site.Func.Synthetic:
		case e.Kind == program.Handoff:
			steps = append(steps, step(e.Site, "sent over a channel to %s", funcName(e.Func)))
		case e.Kind == program.Callback:
			steps = append(steps, step(e.Site, "%s runs %s", runnerName(e.Runner), funcName(e.Func)))
		default:
			steps = append(steps, step(e.Site, "%s calls %s", funcName(e.Site.Func), funcName(e.Func)))
		}
	}
	return append(steps, step(j.call, "%s calls %s", funcName(j.call.Func), j.request.Name))
}

func runnerName(runner *program.Edge) string {
	if runner.Symbol == "" {
		return "a function value"
	}
	return libraryName(runner.Symbol)
}

// ingredientRoute returns the steps by which an ingredient gets to Stripe.
func (j *judge) ingredientRoute(o flow.Origin, kind payment.IngredientKind) []finding.Step {
	steps := []finding.Step{step(o.Instr, "%s %s", originName(o), behaviour(kind))}
	for _, s := range o.Trail.Steps() {
		switch {
		case s.Instr.Func.Synthetic && s.Kind != flow.Entered:
		case s.Kind == flow.Set:
			steps = append(steps, step(s.Instr, "set as the idempotency key"))
		case s.Kind == flow.Kept:
			steps = append(steps, step(s.Instr, "kept for later"))
		case s.Kind == flow.Returned && s.Edge.Kind != program.Capture:
			steps = append(steps, step(s.Instr, "comes back from %s", funcName(s.Edge.Func)))
		case s.Kind == flow.Entered && s.Param >= 0 && !s.Instr.Func.Synthetic:
			name := partName(s.Edge.Func.Instr(digest.Ref(s.Param)).Text(), s.Part)
			steps = append(steps, step(s.Instr, "passed to %s as %s", funcName(s.Edge.Func), name))
		}
	}
	return append(slices.Compact(steps), step(j.call, "%s sends it", j.request.Name))
}

func behaviour(kind payment.IngredientKind) string {
	switch kind {
	case payment.MessageID:
		return "changes when the message is published again"
	case payment.Clock:
		return "changes with the clock"
	case payment.Attempt:
		return "changes with each attempt"
	case payment.Delivery:
		return "changes with each delivery or request"
	case payment.Process:
		return "differs from one process to the next"
	case payment.MapOrder:
		return "differs from one run to the next"
	}
	return "makes a new value"
}
