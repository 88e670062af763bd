package callgraph

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A builder holds the graph along which labels flow.
type builder struct {
	*ir.Program
	types *typeIndex

	nodes   map[nodeKey]*node
	labels  map[label]*label
	pending []arrival
	scanned int        // how many of the program's functions are in the graph
	dynamic []ir.Instr // the calls through interfaces and function values
	edges   map[ir.Edge]bool
}

// A label is something that a node may hold. One field is set.
type label struct {
	function, concrete digest.Symbol
	send               ir.Instr
}

type node struct {
	labels   []*label
	has      map[*label]bool
	next     []*node
	watchers []func(*label)
}

type arrival struct {
	at    *node
	label *label
}

// A nodeKey is a field or variable, an instruction, or one result of a call or
// (with the Ref returned) of a function.
type nodeKey struct {
	symbol digest.Symbol
	fn     *ir.Func
	ref    digest.Ref
	result int32
}

const returned digest.Ref = -1

func (w *builder) nodeAt(key nodeKey) *node {
	n := w.nodes[key]
	if n == nil {
		n = &node{}
		w.nodes[key] = n
	}
	return n
}

// node returns the node for v, or nil if v can hold no label.
func (w *builder) node(v ir.Instr) *node {
	if !v.Valid() || !v.Has(digest.Wired) || v.Op == digest.Const || catalog.IsContext(v.Type()) {
		return nil
	}
	for v.Op == digest.Element || v.Op == digest.Load || v.Op == digest.Same {
		v = v.Arg(0)
	}
	switch v.Op {
	case digest.Field, digest.Global:
		return w.nodeAt(nodeKey{symbol: v.Symbol()})
	case digest.Result:
		return w.nodeAt(nodeKey{fn: v.Func, ref: v.Args[0], result: v.Index})
	}
	return w.nodeAt(nodeKey{fn: v.Func, ref: v.Ref})
}

func (w *builder) label(n *node, l label) {
	if w.labels[l] == nil {
		w.labels[l] = &l
	}
	w.arrive(n, w.labels[l])
}

func (w *builder) arrive(n *node, l *label) {
	if n == nil || n.has[l] {
		return
	}
	if n.has == nil {
		n.has = map[*label]bool{}
	}
	n.has[l] = true
	w.pending = append(w.pending, arrival{n, l})
}

func (w *builder) settle() {
	for i := 0; i < len(w.pending); i++ { //nolint:intrange // the list grows
		n, l := w.pending[i].at, w.pending[i].label
		n.labels = append(n.labels, l)
		for _, next := range n.next {
			w.arrive(next, l)
		}
		for _, watcher := range n.watchers {
			watcher(l)
		}
	}
	w.pending = w.pending[:0]
}

func (w *builder) watch(n *node, watcher func(*label)) {
	if n != nil {
		n.watchers = append(n.watchers, watcher)
		for _, l := range n.labels {
			watcher(l)
		}
	}
}

func (w *builder) connect(from, to *node) {
	if from != nil && to != nil && from != to {
		from.next = append(from.next, to)
		for _, l := range from.labels {
			w.arrive(to, l)
		}
	}
}

// assign lets v flow to a node, and back if writes to the copy reach the original.
func (w *builder) assign(v ir.Instr, to *node) {
	from := w.node(v)
	w.connect(from, to)
	if from != nil && (v.Class == digest.Map || v.Has(digest.Channels) || v.Class == digest.Pointer || v.Op.IsAddress()) {
		w.connect(to, from)
	}
}

func (w *builder) scan(fn *ir.Func) {
	for in := range fn.All() {
		switch in.Op {
		case digest.Global:
			if alias, ok := w.Alias(in.Symbol()); ok {
				w.connect(w.node(alias.Value), w.node(in))
			}
		case digest.Closure:
			w.closure(in)
		case digest.Box:
			w.box(in)
		case digest.Phi, digest.List, digest.Append:
			if to := w.node(in); to != nil {
				for _, arg := range in.Operands() {
					w.assign(arg, to)
				}
			}
		case digest.Store:
			w.assign(in.Arg(1), w.node(in.Arg(0)))
		case digest.Return:
			for i, result := range in.Operands() {
				if result.Has(digest.Wired) {
					w.assign(result, w.nodeAt(nodeKey{fn: fn, ref: returned, result: int32(i)}))
				}
			}
		case digest.Send:
			if in.Arg(1).Has(digest.Channels) {
				w.connect(w.node(in.Arg(0)), w.node(in.Arg(1)))
			}
			w.connect(w.node(in.Arg(1)), w.node(in.Arg(0)))
			w.label(w.node(in.Arg(0)), label{send: in})
		case digest.Receive:
			w.receive(in)
		case digest.Call:
			w.call(ir.Edge{Site: in, Symbol: in.Symbol()})
		case digest.Invoke, digest.Apply:
			w.dynamicCall(in)
		}
	}
}

func (w *builder) closure(in ir.Instr) {
	w.label(w.node(in), label{function: in.Symbol()})
	if fn := w.Func(in.Symbol()); fn != nil {
		for i, binding := range in.Operands() {
			w.assign(binding, w.node(fn.Instr(digest.Ref(fn.Params()+i))))
		}
	}
}

func (w *builder) box(in ir.Instr) {
	// Most boxes are arguments to a logger, and have no method worth following.
	t := in.Symbol()
	if _, hasMethods := w.types.methods[t]; hasMethods || t != "" && !in.Has(digest.Anything) {
		w.label(w.node(in), label{concrete: t})
	}
	if in.Arg(0).Has(digest.Wired) {
		w.assign(in.Arg(0), w.node(in))
	}
}

func (w *builder) receive(in ir.Instr) {
	if in.Has(digest.Channels) {
		w.connect(w.node(in), w.node(in.Arg(0)))
	}
	w.watch(w.node(in.Arg(0)), func(l *label) {
		switch {
		case !l.send.Valid():
			w.arrive(w.node(in), l)
		case carriesAs(l.send.Arg(1), in):
			w.link(ir.Edge{Site: l.send, Kind: ir.Handoff, Symbol: in.Func.Symbol, Func: in.Func, Via: in})
		}
	})
}

// carriesAs reports whether a value that is sent can be one that is received. A
// channel of channels is one node with them, and generic code has no types.
func carriesAs(sent, received ir.Instr) bool {
	generic := func(v ir.Instr) bool { return v.Class == digest.Dynamic && v.Type() == "" }
	return sent.Type() == received.Type() && sent.Has(digest.Channels) == received.Has(digest.Channels) ||
		received.Class == digest.Dynamic || generic(sent)
}
