package guard

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A read of a table is a prior check if a second run, which reads what the first
// has written, does not get to the call. That is found by running the code again
// with the read's results fixed: once for the row as the first run leaves it, once
// as the first run found it, and once for a read that fails.

// A rerun fixes how one read turns out. Reruns are interned.
type rerun struct {
	read    *Action
	via     []*ir.Edge // the calls that lead to it
	verdict verdict    // won if it finds a row
	columns map[string]fact
}

func (s *Simulator) newRerun(read Reached, v verdict, columns map[string]fact) *rerun {
	r := &rerun{read: read.Action, verdict: v, columns: columns}
	key := fmt.Sprintf("%p %d %d %v", read.Call, read.variant, v, columns)
	for d := read.Below; d != nil; d = d.Next {
		r.via, key = append(r.via, d.Edge), key+fmt.Sprintf(" %p", d.Edge)
	}
	if s.reruns[key] == nil {
		s.reruns[key] = r
	}
	return s.reruns[key]
}

// A Step is a frame of a path, with the call that the path takes in it.
type Step struct {
	Frame *value.Frame
	Call  ir.Instr
}

// arrives reports whether a rerun may take every step.
func (s *Simulator) arrives(r *rerun, steps []Step) bool {
	if len(r.columns) == 0 { // only the values of columns are followed into the later frames
		steps = steps[:1]
	}
	return !slices.ContainsFunc(steps, func(step Step) bool {
		return len(s.run(step.Frame, runKey{mode: mode{rerun: r}, lead: true}).before[step.Call.Ref]) == 0
	})
}

// leadsToRead reports whether a call is the read, or one of those that lead to it.
func (re *rerun) leadsToRead(call ir.Instr) bool {
	return call == re.read.Call.Site || slices.ContainsFunc(re.via, func(e *ir.Edge) bool { return e.Site == call })
}

// follows leaves out the other implementations of a repository, which are taken
// to answer as the one that is being run does. re may be nil.
func (re *rerun) follows(e *ir.Edge) bool {
	return re == nil || e.Func == nil || slices.Contains(re.via, e) || !re.leadsToRead(e.Site)
}

// enters reports whether a rerun must go into e's target: on the way to the read,
// or because it may be a test of the row, such as order.IsPaid().
func (r *runner) enters(e *ir.Edge) bool {
	re := r.mode.rerun
	if slices.Contains(re.via, e) {
		return true
	}
	answers := e.Site.Class == digest.Bool || e.Site.Class == digest.Error
	return len(re.columns) > 0 && answers && e.Kind == ir.Direct && !r.touching.Edge(e) && !r.Pays(e)
}

// after returns the state after a library call in a rerun.
func (re *rerun) after(e *ir.Edge, before facts, st state) state {
	role, _ := ir.Role[catalog.Read](e)
	switch a := re.read; {
	case e == a.Call:
		st.facts = st.facts.told(e.Site, fact{verdict: re.verdict, flag: flagOf(a.Statement)}, a.answer, a.into)
	case role.Answer == catalog.More:
		// The text marks rows whose first has been read.
		if rows := before.at(slotOf(e.Receiver())); rows.verdict == won && rows.text == "" {
			rows.text = "next"
			st.facts = st.facts.set(e.Site, boolean(true)).put(e.Site.Func.Program, slotOf(e.Receiver()), binding{
				fact: rows,
			})
		}
	}
	return st
}

// suppose gives the operands of a test the facts that they have in a rerun, where
// those were lost on the way from the read.
func (r *runner) suppose(in ir.Instr, states []state) {
	if r.mode.rerun == nil || in.Op != digest.Compute && in.Op != digest.If && in.Op != digest.Return {
		return
	}
	for _, v := range in.Operands() {
		if v.Op == digest.Const || in.Op == digest.Return && v.Class != digest.Bool {
			continue
		}
		for i, st := range states {
			f := st.facts.of(v)
			if f.truth == unknown {
				f = r.supposed(v)
			}
			if f.truth == nonzero && f.text == "" && v.Class == digest.Number {
				f.text = "1" // one row, or one step of a counter
			}
			if f.truth != unknown {
				states[i].facts = st.facts.put(r.program, slotOf(v), binding{fact: f})
			}
		}
	}
}

func (r *runner) supposed(v ir.Instr) fact {
	re := r.mode.rerun
	yielded := func(v ir.Instr) bool {
		for v.Op == digest.Result || v.Op == digest.Same {
			v = v.Arg(0)
		}
		return re.leadsToRead(v)
	}
	switch re.verdict {
	case failed:
		if v.Class == digest.Error && yielded(v) {
			return boolean(true)
		}
		if sortsError(v) { // it is not the error for "no rows", however that is told
			return boolean(v.Is("!="))
		}
	case won:
		list := v.Is("len") && v.Arg(0).Class != digest.Text && v.Arg(0).DependsOn(re.leadsToRead)
		record := v.Class == digest.Pointer && yielded(v) && r.values.IsRecord(v)
		counts := v.Class == digest.Number && v.Op == digest.Load && re.read.answer == catalog.Rows &&
			len(re.read.into) > 0 && re.read.into[0].Unboxed() == v.Arg(0)
		if list || record || counts {
			return boolean(true)
		}
		return r.column(v)
	}
	return fact{}
}

// sortsError reports whether v tests what kind of error something is.
func sortsError(v ir.Instr) bool {
	if v.Class != digest.Bool || v.Is("!") || v.Is("==", "!=") && v.Arg(0).Class == digest.Error && v.Arg(1).IsZero() {
		return false
	}
	return v.DependsThrough(func(in ir.Instr) bool { return in.Class == digest.Error }, func(in ir.Instr) bool {
		return in.Op != digest.Alloc && in.Op != digest.Phi && in.Class != digest.Tuple || in.Op == digest.Same
	})
}

// column returns the fact of a value that is read from one of the rerun's columns.
func (r *runner) column(v ir.Instr) fact {
	re := r.mode.rerun
	if len(re.columns) == 0 || v.Class == digest.Error {
		return fact{}
	}
	if call := v.Library(); call != nil && call.Symbol.Name() == "IsZero" && call.Receiver().Valid() {
		f := r.column(call.Receiver())
		return map[truth]fact{zero: boolean(true), nonzero: boolean(false)}[f.truth]
	}
	if call := v.Library(); call != nil && call.Symbol == "slices:Contains" {
		return r.listed(v, r.column(v.Arg(1)))
	}
	if v.Op == digest.Compute {
		return fact{}
	}
	var found fact
	for _, o := range r.values.Trace(r.frame, v, nil, v, value.ByName|value.Near) {
		if o.Instr != re.read.Call.Site || o.Column == nil {
			continue
		}
		f := re.columns[o.Column.Name]
		if o.Column.Table != re.read.Store || found != (fact{}) && found != f {
			return fact{}
		}
		found = f
	}
	if v.Class != digest.Text && v.Class != digest.Number {
		found.text = "" // a pointer to it, or the Valid of a null type
	}
	return found
}

// listed returns whether a list of constants, which a call is given first, has a known value in it.
func (r *runner) listed(call ir.Instr, sought fact) fact {
	elements := r.values.Trace(r.frame, call.Arg(0), r.program.Path(ir.Selector{
		Kind: ir.ByAny,
	}, nil), call, value.ByName)
	if sought.text == "" || len(elements) == 0 || slices.ContainsFunc(elements, value.Origin.Opaque) {
		return fact{}
	}
	return boolean(slices.ContainsFunc(elements, func(o value.Origin) bool { return o.Instr.Text() == sought.text }))
}

// factOf returns what Go code reads from a column that holds x.
func factOf(x sqltext.Expr) fact {
	switch x.Kind {
	case sqltext.Literal:
		n, err := strconv.ParseFloat(x.Text, 64)
		if x == sqltext.Null() || x.Text == "false" || x.Text == "" || err == nil && n == 0 {
			return boolean(false)
		}
		return fact{truth: nonzero, text: x.Text}
	case sqltext.Clock, sqltext.Date, sqltext.Generated, sqltext.Step:
		return boolean(true)
	}
	return fact{}
}
