package flow_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
)

func TestWays(t *testing.T) {
	const shared = `
func pay() error { _, err := charge.New(&stripe.ChargeParams{}); return err }

func claimed(db *sql.DB) {
	result, _ := db.Exec("INSERT INTO claims (id) VALUES (1) ON CONFLICT DO NOTHING")
	if n, _ := result.RowsAffected(); n == 1 {
		pay()
	}
}
`
	for name, test := range map[string]struct {
		text string
		want []int // of the flows from Run, sorted
	}{
		"two callers": {`func Run() { a(); b() }; func a() { pay() }; func b() { pay() }`, []int{2}},
		"diamonds":    {`func Run() { a(); a(); a() }; func a() { pay(); pay() }`, []int{6}},
		"cycle":       {`func Run(n int) { a(n) }; func a(n int) { pay(); if n > 0 { a(n - 1) } }`, []int{1}},
		"each flow has its own": {
			`func Run(db *sql.DB) { a(); b(); claimed(db) }; func a() { pay() }; func b() { pay() }`, []int{1, 2},
		},
		"one method under two names": {`
			type S struct{}
			func (*S) pay() error { return pay() }
			func Run(s *S, kind string) { map[string]func() error{"a": s.pay, "b": s.pay}[kind]() }`, []int{1}},
		"a branch in plumbing": {`
			func Run(quiet bool) { traced(quiet, pay) }
			func traced(quiet bool, work func() error) error {
				if quiet {
					return work()
				}
				defer log.Print("done")
				return work()
			}`, []int{1}},
	} {
		t.Run(name, func(t *testing.T) {
			var got []int
			for _, f := range flowtest.Flows(t, shared+test.text) {
				if f.Trigger.Name == "Run" {
					got = append(got, f.Ways)
				}
			}
			if slices.Sort(got); !slices.Equal(got, test.want) {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}

func TestWaysAreCapped(t *testing.T) {
	text := "func Run() { f() }\n"
	name := "f"
	for range 70 {
		text += strings.ReplaceAll("func F() { Fx(); Fx() }\n", "F", name)
		name += "x"
	}
	text += "func " + name + "() { charge.New(&stripe.ChargeParams{}) }"
	if got := flowtest.Only(t, text).Ways; got != 1<<40 {
		t.Errorf("got %d ways", got)
	}
}
