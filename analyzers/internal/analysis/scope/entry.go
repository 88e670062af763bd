package scope

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Entered returns the scopes that a function's own signature, calls or directive show.
func (x *Finder) Entered(f *value.Frame) []Scope {
	fn := f.Func
	scopes := x.declared(fn.Symbol, fn)
	if fn.Route != nil {
		scopes = append(scopes, Scope{
			Kind: payment.Request, Opener: fn.Instr(0), Note: "a client can send the request again",
		})
	}
	if fn.Synthetic {
		return scopes
	}
	if opener, ok := servesRequest(fn); ok {
		scopes = append(scopes, Scope{
			Kind: payment.Request, Opener: opener, Note: fn.Name() + " serves a request, which a client can send again",
		})
	}
	if opener, noun, ok := x.handlesMessage(f); ok {
		s := Scope{Kind: payment.Consumer, Opener: opener, Note: fn.Name() + " consumes " + noun}
		s.Address, s.Label = jobKind(fn)
		scopes = append(scopes, s)
	}
	for param := range fn.Each(digest.Param) {
		if began, ok := x.foreignTransaction(f, param); ok {
			scopes = append(scopes, Scope{
				Kind: payment.Transaction, Opener: param, Began: began,
				Note: fn.Name() + " is given an open transaction",
			})
		}
	}
	return scopes
}

// declared returns the scope that a symbol is declared to be, whose body is fn.
func (x *Finder) declared(symbol digest.Symbol, fn *ir.Func) []Scope {
	p := x.values.Program
	if role, ok := ir.RoleOf[catalog.Callback](p, symbol); ok && p.Catalog.IsDeclared(symbol) {
		note := fn.Name() + " is declared a " + role.Scope.String()
		return []Scope{{Kind: role.Scope, Opener: fn.Instr(0), Note: note}}
	}
	return nil
}

// servesRequest returns what shows that fn is the handler of a request.
func servesRequest(fn *ir.Func) (ir.Instr, bool) {
	if fn.Serves {
		return fn.Instr(0), true
	}
	for in := range fn.All() {
		_, given := ir.RoleOf[catalog.Served](fn.Program, in.Type())
		if in.Op == digest.Param && given || in.Op == digest.Call && ir.Is[catalog.Served](in.Library()) {
			return in, true
		}
	}
	return ir.Instr{}, false
}

// jobKind returns the name by which a worker's arguments tell their kind of job:
//
//	func (PayArgs) Kind() string { return "pay" }
func jobKind(worker *ir.Func) (address, label string) {
	p := worker.Program
	for field := range worker.Each(digest.Field) {
		if _, ok := ir.RoleOf[catalog.JobArgs](p, field.Symbol()); !ok {
			continue
		}
		if kind := p.Func(field.Type().Member(catalog.JobKindMethod)); kind != nil {
			for ret := range kind.Each(digest.Return) {
				if len(ret.Args) == 1 && ret.Arg(0).Op == digest.Const {
					return ret.Arg(0).Text(), "job " + ret.Arg(0).Text()
				}
			}
		}
	}
	for closure := range worker.Each(digest.Closure) {
		if inner := p.Func(closure.Symbol()); inner != nil && inner != worker && worker.Encloses(inner) {
			if address, label = jobKind(inner); address != "" {
				break
			}
		}
	}
	return address, label
}

// foreignTransaction reports whether a parameter is a transaction that was begun
// out of sight, and where it comes into sight.
func (x *Finder) foreignTransaction(f *value.Frame, param ir.Instr) (ir.Instr, bool) {
	role, _ := ir.RoleOf[catalog.Handle](f.Func.Program, param.Type())
	commits := slices.ContainsFunc(param.Users(), func(user ir.Instr) bool {
		end, _ := ir.Role[catalog.End](user.Library())
		return end.Commit && user.Arg(0) == param
	})
	// A session that its own function turns into a transaction was none on entry.
	begins := slices.ContainsFunc(param.Users(), func(user ir.Instr) bool {
		return ir.Is[catalog.Begin](user.Library())
	})
	if role.Kind != catalog.Transaction && (!commits || begins) {
		return ir.Instr{}, false
	}
	for _, o := range x.values.Trace(f, param, nil, param, 0) {
		if o.Kind == value.Outside && !ir.Is[catalog.Begin](o.Instr.Library()) {
			return o.Instr, true
		}
	}
	return ir.Instr{}, false
}

// verifies returns what shows that a call checks a webhook, although it hands back
// no event. It is a helper of a middleware, or a middleware that returns to its router:
//
//	if !signed(r) { return }
func (x *Finder) verifies(f *value.Frame, call ir.Instr) (source ir.Instr, noun string, ok bool) {
	if _, serves := servesRequest(f.Func); !serves && !f.Func.Chained {
		return source, "", false
	}
	var todo []*ir.Func
	for _, e := range x.values.Targets(f, call, func(e *ir.Edge) bool { return x.delivering[e.Func] }).Edges {
		if !e.Func.Chained && (f.Func.Chained || !x.guards.Pays(e)) {
			todo = append(todo, e.Func)
		}
	}
	for i := 0; i < len(todo); i++ {
		for in := range todo[i].Each(digest.Call) {
			if role, _ := ir.Role[catalog.Delivery](in.Library()); role.Parses {
				return in, role.Noun, true
			}
			if fn := f.Func.Program.Func(in.Symbol()); x.delivering[fn] && !slices.Contains(todo, fn) {
				todo = append(todo, fn)
			}
		}
	}
	return source, "", false
}
