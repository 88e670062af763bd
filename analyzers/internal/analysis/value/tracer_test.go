package value_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/callgraph"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/fixpoint"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sourcetest"
)

// ask runs a question on what the function Run, with the given body, passes to sink.
func ask(t *testing.T, body string, question func(values *value.Tracer, f *value.Frame, v, at ir.Instr)) {
	t.Helper()
	p := ir.New(sourcetest.Digests(t, `
		type pair struct{ left, right string }
		var global string
		func sink[T any](T) {}
		func same(s string) string { return s }
		func fill(p *pair, s string) { p.left = s }
		func last(n int, s string) string { if n == 0 { return s }; return last(n-1, s) }
		func double(d time.Duration) time.Duration { return d + d }
		func grow(n int) time.Duration { return grow(n-1) + time.Second }
		func Set() { global = "elsewhere" }
		func Run(input string, flag bool) {`+body+"}"), catalog.New(), true)
	callgraph.Build(p)
	values := value.NewTracer(p, nil, fixpoint.NewSolver(t.Context(), fixpoint.Budget{Task: 1 << 22, Total: 1 << 22}))
	run := p.Func(sourcetest.Module + ":Run")
	for call := range run.Each(digest.Call) {
		if call.Symbol().Name() == "sink" {
			if err := values.Solver.Attempt(func() {
				question(values, values.Root(run), call.Arg(0),
					call)
			}); err != nil {
				t.Fatalf("%s: %v", body, err)
			}
		}
	}
}

func sorted(words []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(words))), " | ")
}

// origins spells the constants, inputs and ingredients that reach sink.
func origins(t *testing.T, body string, mode value.Mode) string {
	t.Helper()
	var got []string
	ask(t, body, func(values *value.Tracer, f *value.Frame, v, at ir.Instr) {
		for _, o := range values.Trace(f, v, nil, at, mode) {
			switch {
			case o.Kind == value.Unknown:
				got = append(got, "unknown")
			case o.Kind == value.Ingredient:
				got = append(got, o.Ingredient.String())
			case o.Kind == value.Literal, o.Instr.Op == digest.Param:
				got = append(got, o.Instr.Text())
			}
		}
	})
	return sorted(got)
}

func TestWhatAValueMayBe(t *testing.T) {
	for body, want := range map[string]string{
		`s := "a"; if flag { s = "b" }; sink(s)`:                     "a | b",
		`p := pair{"a", "b"}; sink(p.right)`:                         "b",
		`p := &pair{left: "a"}; p.left = "b"; sink(p.left)`:          "b",
		`p := &pair{left: "a"}; sink(p.left); p.left = "b"`:          "a",
		`p := &pair{right: "a"}; fill(p, "b"); sink(p.left)`:         "b",
		`m := map[string]string{"x": "a", "y": "b"}; sink(m["y"])`:   "b",
		`m := map[string]string{"x": "a", "y": "b"}; sink(m[input])`: "a | b",
		`same("a"); sink(same("b"))`:                                 "b",
		`last(3, "a"); sink(last(3, input))`:                         "input",
		`s := "a"; get := func() string { return s }; sink(get())`:   "a",
		`c := make(chan string, 1); c <- "a"; sink(<-c)`:             "a",
		"sink(global)":              "elsewhere",
		"sink(input + rand.Text())": "",
	} {
		if got := origins(t, body, 0); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func TestWhatAValueIsMadeFrom(t *testing.T) {
	for body, want := range map[string]string{
		"sink(input + rand.Text())":                                           "input | random",
		"sink(sha256.Sum256([]byte(rand.Text())))":                            "random",
		"p := pair{input, rand.Text()}; sink(p.left)":                         "input",
		"p := pair{input, rand.Text()}; sink(fmt.Sprint(p))":                  "input | random",
		"var b strings.Builder; b.WriteString(rand.Text()); sink(b.String())": "random",
		"sink(time.Now().Unix())":                                             "clock",
		"sink(time.Now().Year())":                                             "",
		"sink(os.Getpid())":                                                   "process",
	} {
		if got := origins(t, body, value.Deep); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func TestMaxNearEffort(t *testing.T) {
	for steps, want := range map[int]string{value.MaxNearEffort / 20: "input", value.MaxNearEffort: "unknown"} {
		body := strings.Repeat("input = strings.TrimSpace(input)\n", steps) + "sink(input)"
		if got := origins(t, body, value.Deep|value.Near); got != want {
			t.Errorf("%d steps away: got %q, want %q", steps, got, want)
		}
	}
}

func TestTexts(t *testing.T) {
	for body, want := range map[string]string{
		`sink("a" + input + same("b"))`:                                                     "a?b",
		`sink(fmt.Sprintf("a/%s/%s", "b", input))`:                                          "a/b/?",
		`s := "a"; if flag { s += "b" }; sink(s + "c")`:                                     "abc | ac",
		`sink(strings.Join([]string{"a", input}, "/"))`:                                     "a/?",
		`sink(strings.Join(strings.Fields(input), "/"))`:                                    "?",
		`var b strings.Builder; b.WriteString("a"); b.WriteString(input); sink(b.String())`: "a?",
	} {
		var got []string
		ask(t, body, func(values *value.Tracer, f *value.Frame, v, at ir.Instr) {
			for _, text := range values.Texts(f, v, nil, at) {
				got = append(got, text.With("?"))
			}
		})
		if sorted(got) != want {
			t.Errorf("%s: got %q, want %q", body, sorted(got), want)
		}
	}
}

func TestTimes(t *testing.T) {
	const unread = -1
	for body, want := range map[string]float64{
		"sink(time.Now().Add(-2 * time.Second).Add(5 * time.Second))": 3,
		"sink(double(double(time.Second)))":                           4,
		"sink(grow(3))":                                               unread,
		"var d time.Duration; for flag { d += time.Second }; sink(d)": unread,
	} {
		var got float64 = unread
		ask(t, body, func(values *value.Tracer, f *value.Frame, v, at ir.Instr) {
			if sum, ok := values.Time(value.Operand{Frame: f, At: at, Value: v}); ok {
				got = sum.Offset / 1e9
			}
		})
		if got != want {
			t.Errorf("%s: got %v seconds, want %v", body, got, want)
		}
	}
}
