package link

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// weighClient finds the backend and the API key of the call's client.
func (j *judge) weighClient() {
	receiver := j.request.edge.Receiver()
	if j.request.Declared {
		return
	}
	if !receiver.Valid() {
		j.sharedBackend(j.call)
		for _, store := range j.Program.Stores(catalog.SharedSecret(j.request.edge.Symbol)) {
			j.secret(j.Trace(j.AnyCall(store.Func), store.Arg(1), nil, store, 0))
		}
		return
	}
	for _, o := range j.Trace(j.frame, receiver, nil, j.call, 0) {
		calls := []program.Instr{o.Instr}
		if o.Kind == flow.Empty || o.Instr.Op == digest.Alloc { // a zero client, which is set up after it is made
			calls = slices.Collect(o.Instr.Func.Each(digest.Call))
		}
		for _, call := range calls {
			if role, ok := program.Role[catalog.Connect](call.Library()); ok {
				j.connected(o.Context(), call.Library(), role)
			}
		}
		j.backend(o)
	}
	field := func(name string) []flow.Origin {
		return j.Trace(j.frame, receiver, j.Program.Fields(nil, name), j.call, 0)
	}
	j.secret(field(catalog.SecretField))
	for _, o := range field(catalog.BackendField) {
		j.backend(o)
	}
}

func (j *judge) connected(f *flow.Frame, call *program.Edge, role catalog.Connect) {
	j.secret(j.Trace(f, call.Operand(role.Secret), nil, call.Site, 0))
	backends := call.Operand(role.Backends)
	if slices.ContainsFunc(j.Trace(f, backends, nil, call.Site, 0), isEmpty) {
		j.sharedBackend(call.Site)
		return
	}
	for _, o := range j.Trace(f, backends, j.Program.Fields(nil, catalog.APIField), call.Site, 0) {
		j.backend(o)
	}
}

// ownAddress reports whether o is a backend that goes straight to Stripe.
func (j *judge) ownAddress(o flow.Origin) bool {
	call := o.Instr.Library()
	role, ok := program.Role[catalog.Backend](call)
	if !ok || role.Shared {
		return false
	}
	url := j.Trace(o.Context(), call.Operand(role.Config), j.Program.Fields(nil, catalog.URLField), o.Instr, flow.Presence)
	return !slices.ContainsFunc(url, isSet)
}

func (j *judge) backend(o flow.Origin) {
	if role, _ := program.Role[catalog.Backend](o.Instr.Library()); role.Shared {
		j.sharedBackend(o.Instr)
	} else if j.ownAddress(o) {
		j.path.Client.DefaultBackend = new(j.site(o.Instr))
	}
}

// sharedBackend notes that a call relies on the package's backend, unless some
// code redirects that. Only the whole program can show that none does.
func (j *judge) sharedBackend(call program.Instr) {
	redirected := slices.ContainsFunc(j.Program.External(program.Is[catalog.Redirect]), func(e *program.Edge) bool {
		role, _ := program.Role[catalog.Redirect](e)
		return !slices.ContainsFunc(j.Trace(j.AnyCall(e.Site.Func), e.Operand(role.Backend), nil, e.Site, 0), j.ownAddress)
	})
	if j.Program.Whole && !redirected {
		j.path.Client.DefaultBackend = new(j.site(call))
	}
}

func (j *judge) secret(origins []flow.Origin) {
	configurable := slices.ContainsFunc(origins, func(o flow.Origin) bool { return o.Kind == flow.Unknown })
	for _, o := range origins {
		if o.Kind == flow.Literal && configurable && !catalog.MayBeSecret(o.Instr.Text()) {
			continue // a placeholder for a setting that is absent
		}
		secret := payment.Secret{Site: j.site(o.Instr)}
		call := o.Instr.Library()
		if role, ok := program.Role[catalog.Get](call); ok && !call.Receiver().Valid() && call.Operand(role.Key).Op == digest.Const {
			secret.Variable = call.Operand(role.Key).Text()
		} else if users := o.Instr.Users(); o.Kind == flow.Literal && len(users) > 0 {
			secret.Site = j.site(users[0]) // a constant has no place of its own
		} else {
			continue
		}
		if !slices.Contains(j.path.Client.Secrets, secret) {
			j.path.Client.Secrets = append(j.path.Client.Secrets, secret)
		}
	}
}
