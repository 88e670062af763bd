package callgraph_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/callgraph"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sourcetest"
)

const pay = `
func pay(w http.ResponseWriter, r *http.Request) { charge.New(&stripe.ChargeParams{Amount: stripe.Int64(1)}) }
`

// build returns the program of a text, with its edges.
func build(t *testing.T, text string) *ir.Program {
	t.Helper()
	p := ir.New(sourcetest.Digests(t, text), catalog.New(), true)
	callgraph.Build(p)
	return p
}

// targets returns what the dynamic calls of the function Run may run.
func targets(p *ir.Program) string {
	var names []string
	for call := range p.Func(sourcetest.Module + ":Run").All() {
		for _, e := range call.Edges() {
			switch {
			case e.Unseen:
				names = append(names, "unseen")
			case e.Guessed:
				names = append(names, "perhaps "+e.Func.Name())
			case e.Via.Valid() && e.Func != nil:
				names = append(names, e.Func.Name())
			}
		}
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

func TestTargets(t *testing.T) {
	const types = `
		type Doer interface{ Do() }
		type A struct{}
		type B struct{}
		func (A) Do() {}
		func (B) Do() {}
		func f() {}
		func g() {}
	`
	for _, test := range []struct{ name, text, want string }{
		{"only what flows", `var _ Doer = B{}; func Run() { pick().Do() }; func pick() Doer { return A{} }`, "A.Do"},
		{"through a field", `type S struct{ d Doer }; func New() S { return S{B{}} }; func Run(s S) { s.d.Do() }`, "B.Do"},
		{"through a map", `var m = map[int]func(){1: f, 2: g}; func Run(i int) { m[i]() }`, "f, g"},
		{"over a channel", `var c = make(chan func()); func Send() { c <- g }; func Run() { (<-c)() }`, "g"},
		{"through a sync.Map", `var m sync.Map; func init() { m.Store(1, f) }
			func Run() { v, _ := m.Load(1); v.(func())() }`, "f"},
		{"as a callback", `func Run(once *sync.Once) { once.Do(f) }`, "f"},
		{"converted elsewhere", `func Other() Doer { return B{} }; func Run(d Doer) { d.Do() }`, "perhaps B.Do"},
		{"only fitting", `func Run(d Doer) { d.Do() }`, "perhaps A.Do, perhaps B.Do"},
		{"a function from nowhere", `func Run(work func()) { work() }`, "unseen"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := targets(build(t, types+test.text)); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
