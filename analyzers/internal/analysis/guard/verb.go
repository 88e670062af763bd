package guard

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A middleware that claims a request often lets reads by:
//
//	if r.Method == http.MethodGet {
//		next.ServeHTTP(w, r)
//		return
//	}
//
// That is no way around the claim for a route that takes only POST.

// readsVerb reports whether in loads the method of an HTTP request.
func readsVerb(in ir.Instr) bool {
	return in.Op == digest.Load && in.Arg(0).Op == digest.Field && catalog.IsRequestVerb(in.Arg(0).Symbol())
}

// HeedsVerb reports whether the ways through fn may depend on its request's method.
func HeedsVerb(fn *ir.Func) bool { return fn.Any(readsVerb) }
