package link

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A walker finds the paths of one program.
type walker struct {
	*guard.Simulator
	opts    Options
	result  Result
	visited map[*program.Func]bool
	seen    map[*program.Func]bool // reached, if only in a context that leads nowhere
	sent    []sentKey

	entry      *program.Func // where the walk in hand began
	paying     flow.Memo[string, bool]
	visits     flow.Memo[tripKey, struct{}]
	delivering map[*program.Func]bool
	finishing  map[finish]map[*program.Func]bool
	appraisals map[appraisalKey]appraisal
	ordinals   map[*program.Func][]int
}

func newWalker(t *flow.Tracer, writes []*program.Edge, opts Options) *walker {
	return &walker{
		Simulator:  guard.New(t, writes),
		opts:       opts,
		visited:    map[*program.Func]bool{},
		seen:       map[*program.Func]bool{},
		delivering: deliveringFuncs(t.Program),
		finishing:  finishingFuncs(t.Program),
		appraisals: map[appraisalKey]appraisal{},
		ordinals:   map[*program.Func][]int{},
	}
}

// A trip is a walk as far as some frame.
type trip struct {
	frame    *flow.Frame
	entry    guard.Entry
	scopes   []scope
	history  guard.History
	finishes []finishAt // what the callers go on to do with the result
	batch    region     // the innermost loop that is no scope, if there is one

	call program.Instr // the call in frame that is being taken, once there is one
}

// A tripKey is all of a trip that can change what is found beyond it, other than
// the values that it passes.
type tripKey struct {
	entry   guard.Entry
	context string
}

func (w *walker) key(t trip) tripKey {
	var b strings.Builder
	b.WriteString(w.Program.Binary(w.entry))
	for _, s := range t.scopes {
		fmt.Fprintf(&b, "s%d%p%p%t", s.kind, s.opener.Instr, s.at.Instr, s.settled)
	}
	for _, e := range t.history {
		if e.Kind == guard.Won {
			fmt.Fprintf(&b, "g%p%p%t%v", e.Instr.Instr, e.Tx.Instr, e.Untold, w.appraise(t, e).flaws)
			for _, s := range t.scopes {
				fmt.Fprint(&b, s.contains(e.Location))
			}
		}
	}
	for _, f := range t.finishes {
		fmt.Fprintf(&b, "f%v%p", f.finish, f.Instr.Instr)
	}
	fmt.Fprintf(&b, "%p", t.batch.loop)
	return tripKey{t.entry, b.String()}
}

// callIn returns the call that t takes in one of its frames.
func (t trip) callIn(f *flow.Frame) program.Instr {
	call := t.call
	for at := t.frame; at != f && at.Parent != nil; at = at.Parent {
		call = at.Edge.Site
	}
	return call
}

// frames returns t's frames, from one of them to the last.
func (t trip) frames(from *flow.Frame) []*flow.Frame {
	var frames []*flow.Frame
	for f := t.frame; f != nil && (from == nil || f.Depth >= from.Depth); f = f.Parent {
		frames = append(frames, f)
	}
	slices.Reverse(frames)
	return frames
}

func (w *walker) visit(t trip) {
	w.visited[t.frame.Func] = true
	w.visits.Do(w.Tracer, t.frame, w.key(t), struct{}{}, func() struct{} {
		t = w.entered(t)
		receipts := w.receipts(t)
		for site := range t.frame.Func.All() {
			edges := w.toStripe(t.frame, site)
			if len(edges) == 0 {
				continue
			}
			t.call = site
			scoped := w.around(t, receipts)
			for _, e := range edges {
				w.take(scoped, e)
			}
		}
		return struct{}{}
	})
}

// toStripe returns the edges of a site that lead to Stripe in f's context. Shared
// plumbing makes the call graph lead there from almost anywhere, and this is much
// cheaper than a visit.
func (w *walker) toStripe(f *flow.Frame, site program.Instr) []*program.Edge {
	if !slices.ContainsFunc(site.Edges(), w.Pays) || !w.FitsCase(f, site) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(w.Targets(f, site)), func(e *program.Edge) bool {
		return !w.Pays(e) || e.Func != nil && (f.Repeats(e) || !w.Program.Linked(w.entry, e.Func) || !w.pays(f.Enter(e)))
	})
}

func (w *walker) pays(f *flow.Frame) bool {
	w.seen[f.Func] = true
	return w.paying.Do(w.Tracer, f, w.Program.Binary(w.entry), false, func() bool {
		pays := false
		for site := range f.Func.All() {
			pays = len(w.toStripe(f, site)) > 0 || pays
		}
		return pays
	})
}

// take follows an edge in each of the ways that lead to it.
func (w *walker) take(t trip, e *program.Edge) {
	for _, arrival := range w.Arrivals(t.frame, t.entry, e) {
		next := t
		next.history = t.history.Then(arrival.History.In(t.frame)...)
		next = w.placeScopes(next.withTransactions(), e)
		if e.Func == nil {
			w.record(next, e)
			continue
		}
		next.frame, next.entry, next.call = t.frame.Enter(e), arrival.Entry, program.Instr{}
		switch e.Kind {
		case program.Callback:
			next = w.calledBack(next, e)
		case program.Handoff:
			if next = next.handedOff(e.Via); len(next.scopes) == 0 {
				continue
			}
		}
		w.visit(next)
	}
}

// around adds what surrounds t's call within its own function.
func (w *walker) around(t trip, receipts []receipt) trip {
	if receive := t.frame.Receive(); receive.Valid() && !servesHandoff(t.call, receive) {
		t.scopes, t.history = nil, nil
	}
	t, consumes := t.received(receipts)
	if retry, ok := w.recursion(t); ok {
		t.scopes = slices.DeleteFunc(slices.Clone(t.scopes), func(s scope) bool { return s.rearmed || s.recursive && s.frame.Func == t.frame.Func })
		t = t.within(retry)
	}
	for _, loop := range t.call.Loops() {
		polls := consumes && slices.ContainsFunc(receipts, func(r receipt) bool { return loop.Contains(r.Instr) })
		if retry, ok := w.retryLoop(t, loop); ok {
			t = t.within(retry)
		} else if schedule, ok := w.scheduleLoop(t, loop); ok && !polls {
			t = t.within(schedule)
		} else if !polls {
			t.batch = region{frame: t.frame, loop: loop}
		}
	}
	t.finishes = w.finishedAfter(t)
	return t
}

// servesHandoff reports whether a call works on what a receive yields, or is in
// a loop that a signal wakes.
func servesHandoff(call, receive program.Instr) bool {
	if receive.Has(digest.Signal) {
		return after(receive, call) && len(receive.Loops()) > 0 && inSameLoop(receive, call)
	}
	return receive.Reaches(call) && uses(call, receive)
}

// inSameLoop reports whether in is inside every loop that first is.
func inSameLoop(first, in program.Instr) bool {
	return !slices.ContainsFunc(first.Loops(), func(l *program.Loop) bool { return !l.Contains(in) })
}

// uses reports whether a call's arguments come from v.
func uses(call, v program.Instr) bool {
	return call.DependsOn(func(in program.Instr) bool { return in == v })
}

// record adds the path that ends with the Stripe write e.
func (w *walker) record(t trip, e *program.Edge) {
	request, ok := w.request(t, e)
	if !ok || len(w.result.Paths) == w.opts.Paths {
		return
	}
	var moves bool
	moves, t.scopes = w.moves(t, request)
	path := &payment.Flow{
		Call: payment.Call{Site: w.site(t.call), Name: request.Name, Func: funcName(t.frame.Func), Payment: moves},
	}
	j := &judge{walker: w, trip: t, request: request, path: path}
	path.Route = j.route(nil)
	j.weighGuards()
	j.describeScopes()
	j.weighKey()
	if moves {
		j.explain()
		j.weighClient()
	}
	w.result.Paths = append(w.result.Paths, path)
}

// A judge fills in one path.
type judge struct {
	*walker
	trip
	request request
	path    *payment.Flow

	claims  []guard.Event // those that hold
	stopped []bool        // for each scope, whether a lasting claim stops its repeats
}
