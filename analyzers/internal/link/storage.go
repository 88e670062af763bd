package link

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
)

// reaches reports whether o is among what a call is given.
func (j *judge) reaches(o flow.Origin, f *flow.Frame, call program.Instr) bool {
	return slices.ContainsFunc((&program.Edge{Site: call}).Arguments(), func(arg program.Instr) bool {
		return !catalog.IsContext(arg.Type()) && slices.ContainsFunc(j.Trace(f, arg, nil, call, flow.Deep), func(given flow.Origin) bool {
			return given.Instr == o.Instr
		})
	})
}

// storedByClaim reports whether the claim that guards the call saves o, so that
// recovery can read it back.
func (j *judge) storedByClaim(o flow.Origin) bool {
	return (o.Ingredient == payment.Random || o.Ingredient == payment.Clock) && slices.ContainsFunc(j.claims, func(e guard.Event) bool {
		return e.Frame.Depth >= o.Frame.Depth && j.sameDraw(o, e.Location) && j.reaches(o, e.Context(), e.Instr)
	})
}

// sameDraw reports whether o is made before l, and so not by another call of the
// same helper after it.
func (j *judge) sameDraw(o flow.Origin, l flow.Location) bool {
	return o.Frame != l.Frame || o.Anchor() == l.Anchor() || o.Anchor().Precedes(l.Anchor())
}

// stored reports whether o is written to storage, for good, before the call.
func (j *judge) stored(o flow.Origin) bool {
	if o.Frame.Detached() {
		return false
	}
	for _, f := range j.frames(o.Frame) {
		call := j.callIn(f)
		for earlier := range f.Func.All() {
			if earlier.Op.IsCall() && earlier.Dominates(call) && j.sameDraw(o, flow.Location{Instr: earlier, Frame: f}) && j.saves(o, f, earlier) {
				return true
			}
		}
	}
	return false
}

// saves reports whether a call writes o to storage, outside the transactions
// around the payment.
func (j *judge) saves(o flow.Origin, f *flow.Frame, call program.Instr) bool {
	at := flow.Location{Instr: call, Frame: f}
	if slices.ContainsFunc(j.scopes, func(s scope) bool { return s.kind == payment.Transaction && s.contains(at) }) {
		return false
	}
	return slices.ContainsFunc(j.Sightings(f, call), func(seen guard.Sighting) bool {
		seen.Frame = f
		writes := seen.Effect == guard.Save || seen.Effect == guard.Upsert || seen.Kind&payment.Claim != 0
		return writes && (j.reaches(o, f, call) || j.reaches(o, seen.Context(), seen.Instr))
	})
}

// readBack reports whether o is only a key's first value: a read of storage decides
// that it is made and saved, and otherwise gives the key itself. It returns that read.
func (j *judge) readBack(o flow.Origin, key carrier) (flow.Location, bool) {
	if o.Kind != flow.Ingredient || o.Frame.Detached() {
		return flow.Location{}, false
	}
	for f, made := range o.Calls() {
		for branch := range f.Func.Controls(made.Block()) {
			var read program.Instr
			decided := branch.Test.DependsOn(func(in program.Instr) bool {
				read = in
				return in.Op.IsCall() && j.fetches(f, in, key)
			})
			if !decided {
				continue
			}
			for call := range f.Func.All() {
				if call.Op.IsCall() && f.Func.Dominates(branch.To, call.Block()) && j.saves(o, f, call) {
					return flow.Location{Instr: read, Frame: f}, true
				}
			}
		}
	}
	return flow.Location{}, false
}

// fetches reports whether a call reads from storage something that the key may be.
func (j *judge) fetches(f *flow.Frame, call program.Instr, key carrier) bool {
	yields := func(o flow.Origin) bool {
		for frame, at := range o.Calls() {
			if frame == f {
				return o.Kind == flow.Unknown && uses(at, call)
			}
		}
		return false
	}
	reads := func(seen guard.Sighting) bool { return seen.Effect == guard.Read }
	return slices.ContainsFunc(key.origins, yields) && slices.ContainsFunc(j.Sightings(f, call), reads)
}
