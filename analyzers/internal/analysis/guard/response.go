package guard

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// responses adds to the outcomes of a plain HTTP request what its status shows. Such
// a request can fail with no error at all:
//
//	if resp.StatusCode >= 500 {
//		continue
func responses(call ir.Instr, paid, unpaid state) []state {
	role, plain := ir.Role[catalog.Send](call.Library())
	results := call.Results()
	if !plain || len(results) == 0 || results[0].Class != digest.Pointer {
		return []state{paid, unpaid}
	}
	refused := paid
	refused.outcome = Failed
	paid.facts = paid.facts.withStatus(results[0], role, http.StatusOK)
	refused.facts = refused.facts.withStatus(results[0], role, http.StatusInternalServerError)
	return []state{paid, unpaid, refused}
}

func (fs facts) withStatus(response ir.Instr, role catalog.Send, code int) facts {
	p := response.Func.Program
	field := p.Path(ir.Selector{Name: role.Status, Owner: response.Type(), Class: digest.Number}, nil)
	return fs.put(p, slot{response.Ref, field}, binding{fact: fact{truth: nonzero, text: strconv.Itoa(code)}})
}

// status adds what a method of a response says of the status that it is known to have.
func (fs facts) status(e *ir.Edge, role catalog.Status) fact {
	for _, part := range fs.inside(slotOf(e.Receiver())) {
		code, known := part.number()
		switch {
		case !known || part.path.Name != "":
		case role.From == 0:
			return part.fact
		default:
			return boolean(role.From <= code && code <= role.To)
		}
	}
	return fact{}
}

// sendsToStripe reports whether e is a write. One HTTP call may serve many hosts and verbs.
func (r *runner) sendsToStripe(e *ir.Edge) bool {
	if ir.IsWrite(e) || !r.Pays(e) {
		return ir.IsWrite(e)
	}
	_, ok := r.values.Endpoint(r.frame, e)
	return ok
}

// search makes a a read, if its plain request looks for payments at Stripe.
func (s *Simulator) search(f *value.Frame, a *Action) *Action {
	if resource, ok := s.values.Searched(f, a.Call); ok {
		a.Effect, a.Store = Read, StripeStore(resource)
	}
	return a
}

// SendsRaw reports whether a call may lead to a write that is known by its verb and path.
func (s *Simulator) SendsRaw(call ir.Instr) bool {
	return slices.ContainsFunc(call.Edges(), s.leadsToRaw)
}

func (s *Simulator) leadsToRaw(e *ir.Edge) bool {
	if s.raw == nil {
		s.raw = ir.LeadingTo(slices.DeleteFunc(slices.Clone(s.writes), ir.Is[catalog.Write]))
	}
	return s.raw.Edge(e)
}

// RawWrites returns those writes behind a call in f, each endpoint once.
func (s *Simulator) RawWrites(f *value.Frame, call ir.Instr) (found []catalog.Write) {
	if !s.SendsRaw(call) {
		return nil
	}
	for _, e := range s.values.Targets(f, call, s.leadsToRaw).Edges {
		if e.Func != nil {
			found = withWrites(found, s.sent.Get(s.values, f.Enter(e), struct{}{}, s.rawWritesIn)...)
		} else if write, ok := s.values.Endpoint(f, e); ok {
			found = withWrites(found, write)
		}
	}
	return found
}

func (s *Simulator) rawWritesIn(f *value.Frame) (all []catalog.Write) {
	for in := range f.Func.All() {
		all = withWrites(all, s.RawWrites(f, in)...)
	}
	return all
}

func withWrites(all []catalog.Write, more ...catalog.Write) []catalog.Write {
	for _, w := range more {
		if !slices.ContainsFunc(all, func(old catalog.Write) bool {
			return old.Resource == w.Resource &&
				old.Action == w.Action
		}) {
			all = append(all, w)
		}
	}
	return all
}
