package scope

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A webhook that is verified by hand, and decoded into a type of the user's own, has
// only its signature to show what it is:
//
//	if !verified(body, r.Header.Get("Stripe-Signature")) {

// readsSignature reports whether in gives a library the name of a webhook's
// signature, and gets a value back.
func readsSignature(in ir.Instr) bool {
	looksUp := in.Op == digest.Element || in.Library() != nil && in.Class != digest.Void
	return looksUp && slices.ContainsFunc(in.Operands(), func(name ir.Instr) bool {
		return name.Op == digest.Const && strings.EqualFold(name.Text(), catalog.SignatureHeader)
	})
}

// signedReceipts returns where a function reads a webhook's signature, itself or through
// a helper. Where a later call parses the event, that is the receipt instead.
func (x *Finder) signedReceipts(fn *ir.Func) []receipt {
	if x.delivering[fn] {
		return nil
	}
	verifies := func(e *ir.Edge) bool {
		return e.Func != nil && e.Kind == ir.Direct && !x.guards.Pays(e) && e.Func.Any(readsSignature)
	}
	var found []receipt
	for in := range fn.All() {
		if readsSignature(in) || slices.ContainsFunc(in.Edges(), verifies) {
			found = append(found, receipt{Instr: in, noun: catalog.WebhookNoun})
		}
	}
	return found
}
