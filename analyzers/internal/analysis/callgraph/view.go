package callgraph

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A view is one run of a call that registers something. A helper has one for each
// of its callers, and a loop over a table one for each row:
//
//	func (s *Server) post(path string, h Handler) { s.mux.Handle("POST "+path, h) }
//
//	for _, row := range table { mux.Handle(row.path, row.handler) }
type view struct {
	at     ir.Instr   // the line that the user would call the registration
	calls  []*ir.Edge // that lead to it, innermost first
	cursor ir.Instr   // the variable that holds each row in turn, or none
	row    ir.Alias
	merged bool // it stands for callers beyond maxHelpers
}

// maxHelpers is how many helpers deep a view looks. What is handed down from
// further up is taken for all the callers together, and if that leaves a choice of
// routers, the route's middleware is unknown.
const maxHelpers = 4

// viewsOf returns the views of a call that tell apart what its arguments args are.
func viewsOf(site ir.Instr, args []ir.Instr) []view {
	var found []view
	// values are what args are made from in the outermost function of w.
	var expand func(w view, outermost *ir.Func, values []ir.Instr)
	expand = func(w view, outermost *ir.Func, values []ir.Instr) {
		handed := slices.DeleteFunc(slices.Collect(outermost.Each(digest.Param)), func(param ir.Instr) bool {
			return !isWiredParam(param) ||
				!slices.ContainsFunc(values, func(v ir.Instr) bool { return v.Valid() && v.Uses(param) })
		})
		calls := callsOf(outermost)
		if len(w.calls) == maxHelpers || calls[0] == nil || len(handed) == 0 {
			w.merged = calls[0] != nil && len(handed) > 0
			found = append(found, w.rows(args)...)
			return
		}
		isHelper := isGenerated(w.at) || slices.ContainsFunc(handed, isHandlerParam)
		for _, call := range calls {
			outer := view{at: w.at, calls: append(slices.Clip(w.calls), call)}
			if isHelper && !call.Site.Func.Synthetic {
				outer.at = call.Site
			}
			var passed []ir.Instr
			for _, param := range handed {
				passed = append(passed, call.Passes(int(param.Index)))
			}
			expand(outer, call.Site.Func, passed)
		}
	}
	expand(view{at: site}, site.Func, args)
	return found
}

func isWiredParam(v ir.Instr) bool {
	return v.Op == digest.Param && v.Has(digest.Wired) && !catalog.IsContext(v.Type())
}

// isHandlerParam tells a wired parameter that is served from one that a handler only uses, such as a store.
func isHandlerParam(v ir.Instr) bool {
	return v.Class != digest.Dynamic || v.Type() == catalog.HandlerType
}

// of returns what v is in this view. Its Value is none if v is left unset.
func (w view) of(v ir.Instr) ir.Alias {
	for i, call := range w.calls {
		if !v.Valid() || v.Func != call.Func {
			continue
		}
		param := unconverted(v)
		if param.Op != digest.Param {
			return ir.Alias{Value: v, Call: chainOf(w.calls[i:]...)}
		}
		v = call.Passes(int(param.Index))
	}
	if field := fieldRead(v); field.Valid() && w.cursor.Valid() && v.Func == w.cursor.Func &&
		field.Arg(0).SameSource(w.cursor) {
		return ir.Alias{Value: fieldOf(w.row.Value, field.Symbol()), Call: w.row.Call}
	}
	return ir.Alias{Value: v}
}

// inside returns the view for the function that makes a router, in that call of it.
func (w view) inside(router ir.Alias) view {
	if router.Call != nil && !slices.Contains(w.calls, router.Call.Edge) {
		w.calls = edgesOf(router.Call)
	}
	return w
}

// unconverted returns the value that v converts, unless that gives it methods of the user's.
func unconverted(v ir.Instr) ir.Instr {
	for v.Op == digest.Same || v.Op == digest.Box && !v.Func.Program.Owns(v.Symbol()) {
		v = v.Arg(0)
	}
	return v
}

// fieldRead returns the field of the user's that v is read from, or none.
func fieldRead(v ir.Instr) ir.Instr {
	if v.Valid() {
		if v = unconverted(v); v.Op == digest.Load && v.Arg(0).Op == digest.Field &&
			v.Func.Program.Owns(v.Arg(0).Symbol()) {
			return v.Arg(0)
		}
	}
	return ir.Instr{}
}

// isRowField reports whether v is read from a struct that changes with each pass of a loop.
func isRowField(v ir.Instr) bool {
	field := fieldRead(v)
	picked := func(in ir.Instr) bool { return in.Op == digest.Element && in.Arg(1).Op != digest.Const }
	return field.Valid() && len(field.Loops()) > 0 && field.Arg(0).DependsOn(picked)
}

// rows returns w once for each row of the table that the last of args is read
// from. If there is no table, or not all of it is in sight, it returns only w.
func (w view) rows(args []ir.Instr) []view {
	if len(args) == 0 {
		return []view{w}
	}
	last := w.of(args[len(args)-1])
	if !isRowField(last.Value) {
		return []view{w}
	}
	field := fieldRead(last.Value)
	var views []view
	for _, list := range sources(ir.Alias{Value: field.Arg(0), Call: last.Call}, stepBack) {
		if list.Value.Op != digest.Alloc && list.Value.Op != digest.Make {
			return []view{w}
		}
		for _, store := range field.Func.Program.Stores(field.Symbol()) {
			if root, _ := store.Arg(0).Place(); root == list.Value && store.Arg(0).Op == digest.Field {
				row := ir.Alias{Value: store.Arg(0).Arg(0), Call: list.Call}
				views = append(views, view{at: store, calls: w.calls, cursor: field.Arg(0), row: row})
			}
		}
	}
	if len(views) == 0 {
		return []view{w}
	}
	return views
}

// unknownText stands for a part of a text that no constant spells.
const unknownText = "{}"

// text returns v as far as constants spell it in this view.
func (w view) text(v ir.Instr) string {
	a := w.of(v)
	switch {
	case !a.Value.Valid():
		return ""
	case a.Value.Op == digest.Const:
		return a.Value.Text()
	case a.Value.Is("+"):
		return w.text(a.Value.Arg(0)) + w.text(a.Value.Arg(1))
	case a.Value.Op == digest.Box:
		return w.text(a.Value.Arg(0))
	case a.Value.Op == digest.Param:
		if calls := callsOf(a.Value.Func); a.Call != nil || len(calls) == 1 && calls[0] != nil {
			if arg := cmp.Or(innermost(a.Call), calls[0]).Passes(int(a.Value.Index)); arg.Valid() &&
				arg.Op == digest.Const {
				return arg.Text()
			}
		}
	case a.Value.Op == digest.Load:
		// A field that nothing sets, as is usual for the base URL of a generated server.
		if field := fieldRead(a.Value); field.Valid() && isGenerated(field) && isNeverSet(field) {
			return ""
		}
	}
	return unknownText
}

func isNeverSet(field ir.Instr) bool {
	return !slices.ContainsFunc(field.Func.Program.Stores(field.Symbol()), func(store ir.Instr) bool {
		return !isGenerated(store) || len(store.Func.Callers) > 0
	})
}
