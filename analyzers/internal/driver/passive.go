package driver

import (
	"maps"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// isPassive reports whether a package can add no finding to those of its imports. Each
// of its functions either computes by itself, or forwards its parameters to one call:
//
//	func Pay(ctx context.Context, order string) error { return billing.Pay(ctx, order) }
//
// Such a layer need not be linked, which would cost as much as all that is below it.
// The test errs towards false.
func isPassive(c *config.Config, pkg *digest.Package) bool {
	mayDefineTable := func(s string) bool { return strings.Contains(strings.ToLower(s), "create ") }
	if pkg.Main || len(pkg.Directives) > 0 || slices.ContainsFunc(pkg.Strings, mayDefineTable) {
		return false
	}
	if slices.ContainsFunc(config.Symbols(c), func(s digest.Symbol) bool { return s.Package() == pkg.Path }) {
		return false
	}
	for _, record := range pkg.Structs { // what it embeds may make it a gRPC service
		if slices.ContainsFunc(record.Fields, func(f digest.RecordField) bool { return f.Embedded }) {
			return false
		}
	}
	l := &layer{Program: ir.New([]*digest.Package{pkg}, catalog.New(), false), outward: map[*ir.Func]bool{}}
	l.findOutward()
	for _, conversion := range pkg.Conversions { // an interface could be wired to a forwarder
		isMethod := func(fn *ir.Func) bool { return l.outward[fn] && fn.Symbol.Owner() == conversion.From }
		if slices.ContainsFunc(l.Funcs, isMethod) {
			return false
		}
	}
	// Callees are accepted before their callers, so a recursion never is.
	pending := maps.Clone(l.outward)
	for left := -1; left != len(pending); {
		left = len(pending)
		maps.DeleteFunc(pending, func(fn *ir.Func, _ bool) bool {
			return !fn.Any(func(in ir.Instr) bool { return pending[l.Func(in.Symbol())] }) && l.forwards(fn)
		})
	}
	return len(pending) == 0
}

// A layer is one package by itself.
type layer struct {
	*ir.Program
	outward map[*ir.Func]bool // they name something that may have to do with a payment
}

func (l *layer) findOutward() {
	for found := -1; found != len(l.outward); {
		found = len(l.outward)
		for _, fn := range l.Funcs {
			if !l.outward[fn] && fn.Any(l.leadsOut) {
				l.outward[fn] = true
			}
		}
	}
}

func (l *layer) leadsOut(in ir.Instr) bool {
	s := in.Symbol()
	return l.outward[l.Func(s)] || !l.Owns(s) && !onlyComputes(s)
}

// onlyComputes reports whether s is in a part of the standard library that can neither
// reach a store or a network, nor run anything again.
func onlyComputes(s digest.Symbol) bool {
	switch s.Package() {
	case "", "bytes", "cmp", "context", "errors", "fmt", "log", "log/slog", "maps", "math", "slices", "sort",
		"strconv", "strings", "unicode", "unicode/utf8":
		return true
	}
	return false
}

// forwards reports whether each run of fn makes at most one outward call, with nothing
// but its own parameters, and has no other effect.
func (l *layer) forwards(fn *ir.Func) bool {
	var calls []ir.Instr
	for in := range fn.All() {
		switch {
		case l.mayHaveRole(in.Type()) || l.mayHaveRole(in.Symbol()):
			return false
		case in.Op == digest.Call && l.leadsOut(in):
			if len(in.Loops()) > 0 || slices.ContainsFunc(in.Operands(), func(arg ir.Instr) bool {
				return !isGiven(arg)
			}) {
				return false
			}
			calls = append(calls, in)
		case slices.Contains([]digest.Op{
			digest.Global, digest.Closure, digest.Invoke, digest.Apply, digest.Store, digest.Send, digest.Receive,
		}, in.Op):
			return false
		}
	}
	return !slices.ContainsFunc(calls, func(first ir.Instr) bool { return slices.ContainsFunc(calls, first.Reaches) })
}

func (l *layer) mayHaveRole(s digest.Symbol) bool {
	return !onlyComputes(s) && (catalog.IsStripe(s.Package()) || l.Catalog.Covers(s.Package()))
}

// isGiven reports whether v is a parameter, perhaps with a constant joined to it.
func isGiven(v ir.Instr) bool {
	if !v.Is("+") {
		return v.Op == digest.Param
	}
	left, right := v.Arg(0), v.Arg(1)
	return isGiven(left) && right.Op == digest.Const || left.Op == digest.Const && isGiven(right)
}
