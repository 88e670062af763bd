package judge

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// readClient finds the backend and the API key of the call's client.
func (r *request) readClient() {
	receiver := r.edge.Receiver()
	if r.Declared {
		return
	}
	if r.plain != nil {
		if r.plain.Direct() {
			r.client.DefaultBackend = new(r.edge.Site.Site())
		}
		return
	}
	if !receiver.Valid() {
		r.sharedBackend(r.edge.Site)
		for _, store := range r.values.Program.Stores(catalog.SharedSecret(r.edge.Symbol)) {
			r.secret(r.values.Trace(r.values.AnyCall(store.Func), store.Arg(1), nil, store, 0))
		}
		return
	}
	for _, o := range r.values.Trace(r.frame, receiver, nil, r.edge.Site, 0) {
		calls := []ir.Instr{o.Instr}
		if o.Kind == value.Empty || o.Instr.Op == digest.Alloc { // a zero client, which is set up after it is made
			calls = slices.Collect(o.Instr.Func.Each(digest.Call))
		}
		for _, call := range calls {
			if role, ok := ir.Role[catalog.Connect](call.Library()); ok {
				r.connected(o.Context(), call.Library(), role)
			}
		}
		r.backend(o)
	}
	field := func(name string) []value.Origin {
		return r.values.Trace(r.frame, receiver, r.values.Program.Fields(nil, name), r.edge.Site, 0)
	}
	r.secret(field(catalog.SecretField))
	for _, o := range field(catalog.BackendField) {
		r.backend(o)
	}
}

func (r *request) connected(f *value.Frame, call *ir.Edge, role catalog.Connect) {
	r.secret(r.values.Trace(f, call.Operand(role.Secret), nil, call.Site, 0))
	backends := call.Operand(role.Backends)
	if slices.ContainsFunc(r.values.Trace(f, backends, nil, call.Site, 0), value.Origin.IsEmpty) {
		r.sharedBackend(call.Site)
		return
	}
	for _, o := range r.values.Trace(f, backends, r.values.Program.Fields(nil, catalog.APIField), call.Site, 0) {
		r.backend(o)
	}
}

// ownAddress reports whether o is a backend that goes straight to Stripe.
func (r *request) ownAddress(o value.Origin) bool {
	call := o.Instr.Library()
	role, ok := ir.Role[catalog.Backend](call)
	if !ok || role.Shared {
		return false
	}
	url := r.values.Trace(o.Context(), call.Operand(role.Config), r.values.Program.Fields(nil, catalog.URLField),
		o.Instr, value.Presence)
	return !slices.ContainsFunc(url, value.Origin.IsSet)
}

func (r *request) backend(o value.Origin) {
	if role, _ := ir.Role[catalog.Backend](o.Instr.Library()); role.Shared {
		r.sharedBackend(o.Instr)
	} else if r.ownAddress(o) {
		r.client.DefaultBackend = new(o.Instr.Site())
	}
}

// sharedBackend notes that a call relies on the package's backend, unless some
// code redirects that. Only the whole program can show that none does.
func (r *request) sharedBackend(call ir.Instr) {
	redirected := slices.ContainsFunc(r.values.Program.External(ir.Is[catalog.Redirect]), func(e *ir.Edge) bool {
		role, _ := ir.Role[catalog.Redirect](e)
		backends := r.values.Trace(r.values.AnyCall(e.Site.Func), e.Operand(role.Backend), nil, e.Site, 0)
		return !slices.ContainsFunc(backends, r.ownAddress)
	})
	if r.values.Program.Whole && !redirected {
		r.client.DefaultBackend = new(call.Site())
	}
}

func (r *request) secret(origins []value.Origin) {
	configurable := slices.ContainsFunc(origins, func(o value.Origin) bool { return o.Opaque() })
	for _, o := range origins {
		if o.Kind == value.Literal && configurable && !catalog.MayBeSecret(o.Instr.Text()) {
			continue // a placeholder for a setting that is absent
		}
		secret := payment.Secret{Site: o.Instr.Site()}
		call := o.Instr.Library()
		if role, ok := ir.Role[catalog.Get](call); ok && !call.Receiver().Valid() &&
			call.Operand(role.Key).Op == digest.Const {
			secret.Variable = call.Operand(role.Key).Text()
		} else if users := o.Instr.Users(); o.Kind == value.Literal && len(users) > 0 {
			secret.Site = users[0].Site() // a constant has no place of its own
		} else {
			continue
		}
		if !slices.Contains(r.client.Secrets, secret) {
			r.client.Secrets = append(r.client.Secrets, secret)
		}
	}
}
