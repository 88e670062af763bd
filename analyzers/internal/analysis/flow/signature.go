package flow

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/reach"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A signature is as much of a state as decides its verdict, apart from what its
// node's context holds.
type signature struct {
	node    *reach.Node
	write   *ir.Edge
	entry   *guard.Entry
	at      *digest.Instr // of its trigger
	awaits  *digest.Instr
	address string
	verb    string
	grades  string
}

// A visit is what the states with one signature have shown so far.
type visit struct {
	first       *junction
	lines       map[line]*junction // of the state that first showed each
	precautions []string           // those that all of them have
}

// A line is where a finding may sit: a scope or batch, and the call that is taken in it.
type line struct{ opener, call *digest.Instr }

// isNew reports whether a state must be followed on. If so, it leaves p only the
// precautions that every state with its signature has.
func (w *Walker) isNew(p *Path) bool {
	key := signature{
		p.Node, p.Write, p.entry, p.Trigger.At.Instr, p.awaits.Instr,
		p.Trigger.Address, cmp.Or(p.verb, p.Trigger.Verb), p.grades(),
	}
	v, known := w.seen[key]
	if !known {
		v = &visit{lines: map[line]*junction{}, precautions: p.precautions()}
		w.seen[key] = v
	}
	lines := p.lines()
	isNew := !known || slices.ContainsFunc(lines, func(l line) bool { return v.lines[l] == nil })
	if known && len(v.precautions) > 0 {
		own := p.precautions()
		common := slices.DeleteFunc(slices.Clone(v.precautions), func(name string) bool {
			return !slices.Contains(own, name)
		})
		isNew, v.precautions = isNew || len(common) < len(v.precautions), common
	}
	if known && isNew {
		p.reads = slices.DeleteFunc(slices.Clone(p.reads), func(c guard.Check) bool {
			return !slices.Contains(v.precautions, c.Store)
		})
	}
	p.join(w.junctionOf(v, p, lines, isNew))
	return isNew
}

// junctionOf returns a junction for a new state, or else that of the state which
// stands for it: the last one to have shown a line of its.
func (w *Walker) junctionOf(v *visit, p *Path, lines []line, isNew bool) *junction {
	j := v.first
	if isNew {
		w.junctions++
		j = &junction{order: w.junctions, trigger: p.Trigger.At.Instr}
		v.first = cmp.Or(v.first, j)
	}
	for _, l := range lines {
		if v.lines[l] = cmp.Or(v.lines[l], j); v.lines[l].order > j.order {
			j = v.lines[l]
		}
	}
	return j
}

func (p *Path) lines() []line {
	var lines []line
	for _, s := range p.Scopes {
		lines = append(lines, line{s.Opener.Instr, p.CallIn(s.Frame).Instr})
	}
	if p.Batch.Loop != nil {
		lines = append(lines, line{call: p.CallIn(p.Batch.Frame).Instr})
	}
	for _, f := range p.Finishes {
		lines = append(lines, line{opener: f.Instr.Instr})
	}
	return lines
}

// precautions names the tables whose reads may yet become prior checks.
func (p *Path) precautions() []string {
	var names []string
	for _, c := range p.reads {
		if !slices.Contains(names, c.Store) {
			names = append(names, c.Store)
		}
	}
	return names
}

// grades spells, for the whole path and for each run of scopes of one kind, which
// sorts of defence lie within it. There are only so many such spellings.
func (p *Path) grades() string {
	spelled := binary.AppendUvarint(nil, p.defences(func(value.Location) bool { return true }))
	type run struct {
		kind     payment.ScopeKind
		defences uint64
	}
	var runs []run
	for _, s := range p.Scopes {
		if r := (run{s.Kind, p.defences(s.Contains)}); !slices.Contains(runs, r) {
			runs = append(runs, r)
			spelled = binary.AppendUvarint(append(spelled, byte(s.Kind)), r.defences)
		}
	}
	for _, c := range p.Checks {
		if c.Write.Action == nil && !strings.Contains(string(spelled), c.Store) {
			spelled = append(spelled, c.Store...)
		}
	}
	uncertain := false
	for h := p.last; h != nil && !uncertain; h = h.before {
		uncertain = h.Arc.Evidence == payment.Unknown || h.Arc.Mismatched
	}
	return string(append(spelled, flag(p.Doubt != nil)|flag(uncertain)<<1|flag(p.Batch.Loop != nil)<<2))
}

func flag(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// defences returns a bit for each sort of defence that lies in a region.
func (p *Path) defences(within func(value.Location) bool) (bits uint64) {
	for _, e := range p.History {
		if e.Kind == guard.Won && e.Worth.Grade != guard.Void && within(e.Location) {
			weak := e.Worth.Evidence == payment.Unknown || e.Action.Pooled() || e.Action.NeedsTx() != e.Tx.Valid()
			bits |= 1 << (uint8(e.Worth.Grade)<<2 | uint8(e.Worth.Subject)<<1 | flag(weak))
		}
	}
	if slices.ContainsFunc(p.Checks, func(c Check) bool { return within(c.Location) }) {
		bits |= 1
	}
	if slices.ContainsFunc(p.Limits, func(l guard.Limit) bool { return within(l.Location) }) {
		bits |= 2
	}
	return bits
}
