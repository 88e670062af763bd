package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A handle is what is known of the connection that a call runs on.
type handle struct {
	sources []ir.Instr // the calls and parameters that it may come from
	parts   []*ir.Path // of each source
	begun   bool       // one of them begins a transaction
	someTx  bool       // it is a transaction, but which is not known
	pooled  bool
	pinned  bool // it is one connection, and so is in whatever transaction is open on that
}

func (s *Simulator) handle(f *value.Frame, e *ir.Edge, v ir.Instr) handle {
	// A prepared statement that a transaction adopts, as in tx.Stmt(insert), runs in that.
	if v.Valid() {
		if adopts := v.Library(); ir.Is[catalog.Copy](adopts) &&
			s.handleKind(adopts.Symbol.Owner()) == catalog.Transaction {
			e, v = adopts, adopts.Receiver()
		}
	}
	var h handle
	kinds := []catalog.HandleKind{s.handleKind(e.Symbol.Owner())}
	for _, o := range s.values.Handles(f, v, e.Site) {
		source := o.Instr.Library()
		callback, _ := ir.Role[catalog.Callback](source)
		pins, _ := ir.Role[catalog.Handle](source)
		h.sources, h.parts = append(h.sources, o.Instr), append(h.parts, o.Part)
		h.begun = h.begun || ir.Is[catalog.Begin](source) || callback.Scope == payment.Transaction
		kinds = append(kinds, pins.Kind)
		if o.Part == nil && o.Kind != value.Empty {
			kinds = append(kinds, s.handleKind(o.Instr.Type()))
		} else if s.handleKind(o.Instr.Type()) == catalog.Transaction { // as with ent's tx.Order
			kinds = append(kinds, catalog.Transaction)
		}
		if o.Below != nil && s.handleKind(o.Anchor().Type()) == catalog.Transaction {
			kinds = append(kinds, catalog.Transaction)
		}
	}
	inTx := slices.Contains(kinds, catalog.Transaction)
	h.someTx = inTx && !h.begun
	h.pinned = slices.Contains(kinds, catalog.Connection)
	h.pooled = slices.Contains(kinds, catalog.Pool) && !h.pinned && !inTx && !h.begun
	return h
}

func (h handle) sameConnection(other handle) bool {
	return h.pinned && other.pinned && slices.Equal(h.sources, other.sources) && slices.Equal(h.parts, other.parts)
}

func (s *Simulator) handleKind(t digest.Symbol) catalog.HandleKind {
	role, _ := ir.RoleOf[catalog.Handle](s.program, t)
	return role.Kind
}
