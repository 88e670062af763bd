package link

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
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
	case o.Kind == flow.Counter && in.Class == digest.Text:
		return "a text that grows"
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
		if role, ok := program.Role[catalog.Get](e); ok && e.Operand(role.Key).Unboxed().Op == digest.Const {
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
		form := text.Render(func(gap flow.Piece) string {
			return "{" + cmp.Or(expression(gap.Operand), holeName(*gap.Hole), "…") + "}"
		})
		if !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	return strings.Join(forms, " or ")
}

// expression spells v as the code may, if it is a variable, a field or a method's
// result with no arguments. Otherwise it returns "".
func expression(v program.Instr) string {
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
	return valueName(v)
}

// holeName names a value by where it comes from.
func holeName(o flow.Origin) string {
	switch {
	case o.Instr.Op == digest.Param:
		return partName(originName(o), o.Part)
	case o.Part != nil && o.Part.Last().Kind == program.ByField:
		return o.Part.Last().Name
	}
	return originName(o)
}
