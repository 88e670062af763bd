package callgraph

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// guessable reports whether call is through one of the user's own interfaces.
// What fits a library's interface, such as io.Writer, says nothing.
func (w *builder) guessable(call ir.Instr) bool {
	return call.Op == digest.Invoke && w.Owns(call.Arg(0).Type())
}

func (w *builder) guess(call ir.Instr, types []digest.Symbol) {
	for _, t := range types {
		if name := call.Symbol().Name(); !isIdleDecorator(call, w.Func(t.Member(name))) {
			w.method(ir.Edge{Site: call, Via: call.Arg(0), On: t, Guessed: true}, name)
		}
	}
}

// isIdleDecorator reports whether a call is that of a decorator which nothing uses,
// while target is seen to be called through the same interface without it.
func isIdleDecorator(call ir.Instr, target *ir.Func) bool {
	isSeen := func(e *ir.Edge) bool { return !e.Guessed }
	decorates := call.Func.Method && call.Func.Symbol.Name() == call.Symbol().Name()
	if target == nil || !decorates || slices.ContainsFunc(call.Func.Callers, isSeen) {
		return false
	}
	return slices.ContainsFunc(target.Callers, func(e *ir.Edge) bool {
		return isSeen(e) && e.Site.Symbol() == call.Symbol()
	})
}

func (w *builder) guessConverted(call ir.Instr) {
	if w.guessable(call) {
		w.guess(call, w.types.convertedTo(call))
	}
}

func (w *builder) guessLookalike(call ir.Instr) {
	if w.guessable(call) {
		if known, ok := w.Catalog.Lookalike(call.Symbol().Name(), call.Text()); ok {
			w.link(ir.Edge{Site: call, Symbol: known})
		}
	}
}

func (w *builder) guessFitting(call ir.Instr) {
	if w.guessable(call) && !w.Borrowed(call.Arg(0).Type()) {
		w.guess(call, w.types.fitting(call))
	}
}

func (w *builder) giveUp(call ir.Instr) {
	e := ir.Edge{Site: call, Symbol: call.Symbol(), Unseen: call.Op == digest.Apply || w.Owns(call.Symbol())}
	if method, ok := w.types.interfaces[call.Arg(0).Type()].find(call.Symbol().Name()); ok {
		e.Inverted = catalog.NamesDuplicate(method.Answer)
	}
	if field := call.Arg(0).Holder(); call.Op == digest.Apply && field.Valid() && w.Owns(field.Symbol()) {
		e.Symbol = field.Symbol() // its name may tell what it does, as a method's may
	}
	w.link(e)
}
