package ir

import (
	"path"
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Site names an instruction by its function, what it refers to, and how many
// like it come before it. Baselines hold these names, so they must not change. A
// library's major version is left out, so that an upgrade keeps a baseline.
func (in Instr) Site() payment.Site {
	fn := in.Func
	if fn.sites == nil {
		counts := map[string]int{}
		fn.sites = make([]string, len(fn.Instrs))
		for each := range fn.All() {
			subject := each.subject()
			counts[subject]++
			fn.sites[each.Ref] = string(fn.Symbol) + ">" + subject + "#" + strconv.Itoa(counts[subject])
		}
	}
	return payment.Site{Position: in.Position(), ID: fn.sites[in.Ref]}
}

func (in Instr) subject() string {
	switch in.Op {
	case digest.Store:
		if in.Arg(0).Op == digest.Field {
			return in.Arg(0).Symbol().Name() + "="
		}
	case digest.Compute:
		return in.Text()
	case digest.Receive:
		return "<-"
	case digest.Apply:
		return "()"
	case digest.Call, digest.Invoke, digest.Field, digest.Global:
		return Spell(in.Symbol())
	}
	return "op" + strconv.Itoa(int(in.Op))
}

// Step returns a line of a trace about in.
func (in Instr) Step(note string) finding.Step {
	return finding.Step{Position: in.Position(), Note: note}
}

// Spell writes a symbol as code outside its package would.
func Spell(s digest.Symbol) string {
	importPath, owner, name := s.Split()
	if strings.HasPrefix(owner, "interface{") {
		return name
	}
	if owner != "" {
		return owner + "." + name
	}
	pkg := path.Base(catalog.Unversioned(importPath))
	pkg = strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(pkg, "go-"), "-go"), ".go")
	return pkg + "." + name
}

// Name spells a function for a message.
func (f *Func) Name() string {
	if f.Synthetic {
		for in := range f.All() {
			if !f.Chained && (in.Op == digest.Call || in.Op == digest.Invoke) {
				return Spell(in.Symbol())
			}
		}
		return "the router"
	}
	_, owner, name := f.Symbol.Split()
	name, _, closure := strings.Cut(name, "$")
	if name, _, _ = strings.Cut(name, "#"); owner != "" {
		name = owner + "." + name
	}
	if closure {
		return "a closure in " + name
	}
	return name
}

// Variable returns the name of the variable or field that in is, or "".
func (in Instr) Variable() string {
	switch in.Op {
	case digest.Load:
		return in.Arg(0).Variable()
	case digest.Field, digest.Global:
		return in.Symbol().Name()
	case digest.Param, digest.Free, digest.Alloc, digest.Phi:
		if name := in.Text(); !strings.HasPrefix(name, "range") {
			return name
		}
	}
	return ""
}

// Spell writes a part of the named value, as in "req.Key".
func (path *Path) Spell(name string) string {
	for ; path != nil; path = path.Rest {
		switch path.Kind {
		case ByField:
			name += "." + path.Name
		case ByCapture:
			name = path.Name
		case ByKey, ByFold:
			name += "[" + strconv.Quote(path.Name) + "]"
		default:
			name += "[…]"
		}
	}
	return strings.TrimPrefix(name, ".")
}
