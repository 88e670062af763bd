package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A middleware may guard only some requests:
//
//	if r.Method == http.MethodGet { next.ServeHTTP(w, r); return }
//
// So a function that tests a request's verb or procedure is run with that of the route.

// A Request is as much of one as a route fixes. A part is "" if it is not known.
type Request struct{ Verb, Procedure string }

// asked returns the slot for the part of a request that v reads, if it reads one.
func asked(v ir.Instr) (slot, bool) {
	if v.Class != digest.Text {
		return slot{}, false
	}
	symbol := v.Symbol()
	if v.Op == digest.Load {
		symbol = v.Arg(0).Symbol()
	}
	role, ok := ir.RoleOf[catalog.Asks](v.Func.Program, symbol)
	if !ok {
		return slot{}, false
	}
	return requestSlot(v.Func.Program, role), true
}

func requestSlot(p *ir.Program, part catalog.Asks) slot {
	name := ":request#verb"
	if part.Procedure {
		name = ":request#procedure"
	}
	return slot{captured, p.Path(ir.Selector{Name: name}, nil)}
}

// Tests reports whether fn compares a part of a request, or hands it to a function of the user's.
func (s *Simulator) Tests(fn *ir.Func, part catalog.Asks) bool {
	if _, known := s.tested[fn]; !known {
		s.tested[fn] = testedIn(fn)
	}
	return slices.Contains(s.tested[fn], requestSlot(fn.Program, part))
}

func testedIn(fn *ir.Func) (parts []slot) {
	decides := func(user ir.Instr) bool {
		return user.Is("==", "!=") || user.Op == digest.Call && user.Library() == nil
	}
	for v := range fn.All() {
		if part, ok := asked(v); ok && slices.ContainsFunc(v.Users(), decides) {
			parts = append(parts, part)
		}
	}
	return parts
}

// Serving returns an entry of fn that also knows what fn tests of its request.
func (s *Simulator) Serving(entry *Entry, fn *ir.Func, request Request) *Entry {
	if request == (Request{}) {
		return entry
	}
	known := entry.known()
	know := func(part catalog.Asks, text string) {
		if text != "" && s.Tests(fn, part) {
			known = known.put(fn.Program, requestSlot(fn.Program, part), binding{
				fact: fact{truth: nonzero, text: text},
			})
		}
	}
	know(catalog.Asks{}, request.Verb)
	know(catalog.Asks{Procedure: true}, request.Procedure)
	return s.intern(known)
}
