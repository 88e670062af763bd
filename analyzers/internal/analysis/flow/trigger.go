package flow

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/reach"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/scope"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Trigger is what starts a path.
type Trigger struct {
	Kind    payment.TriggerKind
	At      ir.Instr
	Func    *ir.Func // that handles it
	Verb    string   // of a route
	Address string   // what the outside world knows it by, or ""
	Label   string   // what people call it, if that is not its function

	procedure string // the full name of an RPC

	Node  *reach.Node  // where it starts
	Frame *value.Frame // likewise
}

// Name returns what its team calls it.
func (t Trigger) Name() string { return cmp.Or(t.Label, t.Where(), t.Func.Name()) }

// Where returns its address, with the verb of a route.
func (t Trigger) Where() string {
	if t.Verb != "" && t.Address != "" {
		return t.Verb + " " + t.Address
	}
	return t.Address
}

func rootTrigger(root *reach.Node) Trigger {
	fn := root.Frame.Func
	t := functionTrigger(Path{Frame: root.Frame, Node: root})
	// An injection container's functions run for main.
	if binary := fn.Binary(); binary != "" && (fn.Symbol.Name() == "main" || fn.Synthetic && fn.Route == nil) {
		name := path.Base(binary)
		if path.Base(path.Dir(binary)) == "cmd" {
			name = "cmd/" + name
			t.Address = name
		}
		t.Kind, t.Label = payment.Command, "command "+name
	}
	return t
}

func functionTrigger(p Path) Trigger {
	return Trigger{At: p.Frame.Func.Instr(0), Func: p.Frame.Func, Node: p.Node, Frame: p.Frame}
}

// opened returns the trigger once p enters a scope. The outermost scope that can
// start a flow does so.
func (t Trigger) opened(p Path, s scope.Scope) Trigger {
	kind := scope.TraitsOf(s.Kind).Trigger
	switch {
	case kind == payment.Uncalled:
		return t
	case kind == payment.Message && t.Kind == payment.Route && !s.Pulled: // a webhook keeps its route
		t.Kind = kind
		return t
	case slices.ContainsFunc(p.Scopes, func(outer Scope) bool {
		return scope.TraitsOf(outer.Kind).Trigger != payment.Uncalled
	}):
		return t
	}
	t = functionTrigger(p)
	t.Kind, t.At, t.Address, t.Label = kind, s.Opener, s.Address, s.Label
	return t.served(p)
}

// served returns the trigger once a request has come to p's function: a route adds
// its path, and the last handler on the way is the one that it is named for.
func (t Trigger) served(p Path) Trigger {
	fn := p.Frame.Func
	route := fn.Route
	if fn.Resolves != "" {
		t.Verb, t.Address, t.At, t.Func, t.Node = "", fn.Resolves, fn.Instr(0), fn, p.Node
	}
	if route == nil {
		if e := p.Frame.Edge; e == nil || e.Via.Valid() || e.Site.Func.Synthetic || t.Func.Synthetic {
			t.Func = fn
		}
		return t
	}
	// A router that is mounted under a prefix may or may not repeat it.
	prefix := strings.TrimRight(t.Address, "/*")
	if t.Address = route.Path; !strings.HasPrefix(route.Path, prefix) {
		t.Address = prefix + route.Path
	}
	t.procedure = route.Procedure
	t.Verb, t.At, t.Func, t.Node = cmp.Or(route.Verb, t.Verb), fn.Instr(0), fn, p.Node
	return t
}

// called returns the trigger once its own function has called p's. A schedule or a
// consumer that is shared plumbing is known by the function that it is handed:
//
//	go every(time.Hour, s.Reconcile)
//
// And one that is a function literal is named for the first that has a name.
func (t Trigger) called(p Path) Trigger {
	fn, e := p.Frame.Func, p.Frame.Edge
	if t.Kind != payment.Timer && t.Kind != payment.Message || t.Address != "" {
		return t
	}
	name, isNamed := strings.CutSuffix(t.Name(), t.Func.Name())
	switch handedAt := handing(p.Frame); {
	case !isNamed:
	case p.Frame.Parent == t.Frame && handedAt.Valid():
		t.At, t.Func, t.Label = handedAt, fn, name+fn.Name()
	case t.Func.Closure && e.IsDirect() && !fn.Closure:
		t.Label = name + fn.Name()
	}
	return t
}

// handing returns the call that gives f's caller the function that it calls, or none.
func handing(f *value.Frame) ir.Instr {
	if f.Edge.Site.Op != digest.Apply {
		return ir.Instr{}
	}
	root, path := f.Edge.Site.Arg(0).Source()
	caller := f.Parent
	if root.Op == digest.Free && caller.Parent != nil && caller.Parent.Func.Encloses(caller.Func) {
		caller = caller.Parent // a goroutine of the helper
	} else if root.Op != digest.Param {
		return ir.Instr{}
	}
	if path != nil || caller.Edge == nil {
		return ir.Instr{}
	}
	return caller.Edge.Site
}
