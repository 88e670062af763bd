package judge

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
)

// startsCardlessTrial reports whether the call starts a trial for a customer whom the
// run has made, with nothing on the way that could give that customer a means of payment.
func (j *verdict) startsCardlessTrial() bool {
	if !j.request.trial {
		return false
	}
	// What runs above the function that makes the customer, such as a router, cannot know of it.
	customers := j.request.field(catalog.Stripe().Customer)
	first := slices.IndexFunc(j.hops, func(h *flow.Hop) bool {
		return slices.ContainsFunc(customers, func(o value.Origin) bool { return o.Anchor().Func == h.Frame.Func })
	})
	return !slices.ContainsFunc(j.hops[max(first, 0):], func(h *flow.Hop) bool {
		site := h.Arc.Edge.Site
		return site.Func.Any(func(in ir.Instr) bool {
			return in != site && j.givingMeans(site.Func.Program).Site(in)
		})
	})
}

// givingMeans returns what leads to a write that may give a customer a means of payment.
// Any raw request is taken for one.
func (j *Judge) givingMeans(p *ir.Program) *ir.Leads {
	if j.means == nil {
		var calls []*ir.Edge
		for _, fn := range p.Funcs {
			for in := range fn.All() {
				for _, e := range in.Edges() {
					if write, _ := ir.Role[catalog.Write](e); write.GivesMeans() || ir.Is[catalog.Raw](e) {
						calls = append(calls, e)
					}
				}
			}
		}
		j.means = ir.LeadingTo(calls)
	}
	return j.means
}

// alwaysSets reports whether a field is set on every way to the request.
func (r *request) alwaysSets(name string) bool {
	origins := r.trace(value.ByName, name)
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o value.Origin) bool {
		return !o.IsSet() || o.Kind == value.Unknown
	})
}

// hasBareCustomer reports whether the request's customer is always one that the same
// run creates, and neither of the two calls names a means of payment.
func (r *request) hasBareCustomer() bool {
	origins := r.field(catalog.Stripe().Customer)
	origins = slices.DeleteFunc(slices.Clone(origins), value.Origin.IsEmpty) // what a helper returns with its error
	isBare := func(o value.Origin) bool {
		made := o.Instr.Library()
		if write, _ := ir.Role[catalog.Write](made); !write.MakesCustomer() || o.Took(value.Kept) {
			return false
		}
		return !slices.ContainsFunc(catalog.MeansFields(), newRequest(r.values, o.Context(), made).sets)
	}
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o value.Origin) bool { return !isBare(o) }) &&
		!slices.ContainsFunc(catalog.MeansFields(), r.sets)
}
