package reach_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/callgraph"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/fixpoint"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/reach"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sourcetest"
)

const payments = `
func bill() { charge.New(nil) }
func repay() { refund.New(nil) }
func run(work func()) { work() }
`

func unfold(t *testing.T, text string) *reach.Graph {
	t.Helper()
	p := ir.New(sourcetest.Digests(t, text), catalog.New(), true)
	callgraph.Build(p)
	solver := fixpoint.NewSolver(t.Context(), fixpoint.Budget{Task: 1 << 20, Total: 1 << 24})
	g := reach.New(value.NewTracer(p, nil, solver), ir.LeadingTo(p.External(ir.IsWrite)))
	if len(g.Failed) > 0 {
		t.Fatal(g.Failed)
	}
	return g
}

// ends spells for each root the functions in which its ways meet Stripe.
func ends(g *reach.Graph) string {
	var all []string
	for _, root := range g.Roots {
		for _, n := range below(root) {
			if slices.ContainsFunc(n.Arcs, func(arc *reach.Arc) bool { return arc.To == nil }) {
				all = append(all, root.Frame.Func.Name()+" to "+n.Frame.Func.Name())
			}
		}
	}
	slices.Sort(all)
	return strings.Join(slices.Compact(all), ", ")
}

func below(root *reach.Node) []*reach.Node {
	nodes := []*reach.Node{root}
	for i := 0; i < len(nodes); i++ { // the list grows
		for _, arc := range nodes[i].Arcs {
			if arc.To != nil && !slices.Contains(nodes, arc.To) {
				nodes = append(nodes, arc.To)
			}
		}
	}
	return nodes
}

func TestWiringPicksTargets(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"a function value", "func A() { run(bill) }; func B() { run(repay) }", "A to bill, B to repay"},
		{"through a cycle", `func A() { down(3, bill) }; func B() { down(3, repay) }
			func down(n int, work func()) { if n > 0 { down(n-1, work) } else { run(work) } }`,
			"A to bill, B to repay"},
		{"an interface in a field", `type doer interface{ do() }
			type biller struct{}; func (biller) do() { bill() }
			type repayer struct{}; func (repayer) do() { repay() }
			type service struct{ doer doer }; func (s service) serve() { s.doer.do() }
			func A() { service{biller{}}.serve() }; func B() { service{repayer{}}.serve() }`, "A to bill, B to repay"},
		{"what the wiring rules out starts its own ways", `type task struct{ work func() }
			func A() { kept, dropped := task{bill}, task{repay}; _ = dropped; run(kept.work) }`,
			"A to bill, repay to repay"},
		{"a cycle that nothing calls", "func a() { bill(); b() }; func b() { repay(); a() }", "b to bill, b to repay"},
	} {
		if got := ends(unfold(t, test.text+payments)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestCallsThatAgreeShareANode(t *testing.T) {
	const depth = 30
	var text strings.Builder
	text.WriteString("func A() { step0(bill) }; func B() { step0(repay) }\n")
	for i := range depth {
		fmt.Fprintf(&text, "func step%d(work func()) { step%d(work); step%[2]d(work) }\n", i, i+1)
	}
	fmt.Fprintf(&text, "func step%d(work func()) { run(work) }\n", depth)
	g := unfold(t, text.String()+payments)
	if want := 2 * (depth + 4); g.Size() != want || ends(g) != "A to bill, B to repay" {
		t.Errorf("got %d nodes and %q, want %d: one for each function and closure", g.Size(), ends(g), want)
	}
}

// Plumbing has a context for each closure, but not for each pair of them.
func TestMaxContexts(t *testing.T) {
	for closures, want := range map[int]bool{2: false, 4 * value.MaxContexts: true} {
		var text strings.Builder
		text.WriteString("func both(first, second func()) { first(); second() }\nfunc All() {\n")
		for pair := range closures * closures {
			fmt.Fprintf(&text, "both(pay%d, pay%d)\n", pair/closures, pair%closures)
		}
		text.WriteString("}\n")
		for i := range closures {
			fmt.Fprintf(&text, "func pay%d() { charge.New(nil) }\n", i)
		}
		g := unfold(t, text.String())
		merged := slices.ContainsFunc(below(g.Roots[0]), (*reach.Node).Merged)
		if merged != want || strings.Count(ends(g), "All to ") != closures {
			t.Errorf("%d closures: merged is %t, and the ways are %s", closures, merged, ends(g))
		}
	}
}
