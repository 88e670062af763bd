package scope_test

import (
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
)

const pay = `
func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Customer: &customer})
	return err
}
`

// A row is some code that calls pay, and the scopes of its flows.
type row struct{ name, want, text string }

func check(t *testing.T, shared string, rows []row) {
	t.Helper()
	for _, r := range rows {
		t.Run(r.name, func(t *testing.T) {
			if got := flowtest.Each(t, r.text+"\n"+shared+pay, flowtest.Scopes); got != r.want {
				t.Errorf("got the scopes %q, want %q", got, r.want)
			}
		})
	}
}

func TestWhatEndsALoop(t *testing.T) {
	check(t, "", []row{
		{"success", "retry", `func Run(c string) { for range 3 { if pay(c) == nil { break } } }`},
		{"success, in the condition", "retry", `func Run(c string) { for pay(c) != nil { time.Sleep(time.Second) } }`},
		{"success, by goto", "retry", `func Run(c string) { again: if pay(c) != nil { goto again } }`},
		{"a failure", "none", `func Run(c string) { for range 3 { if pay(c) != nil { break } } }`},
		{"only the count", "none", `func Run(c string) { for range 3 { pay(c) } }`},
		{"success of a later step", "retry", `func Run(db *sql.DB, c string) {
			for range 3 {
				if pay(c) != nil { return }
				if db.Ping() == nil { return }
			}
		}`},
		{"success, over a table of policies", "retry", `func Run(c string, policies []struct{ Wait time.Duration }) {
			for _, p := range policies {
				time.Sleep(p.Wait)
				if pay(c) == nil { return }
			}
		}`},
		{"success, over other customers", "none", `func Run(all []string) {
			for _, c := range all { if pay(c) == nil { return } }
		}`},
	})
}

// A list is worked through once, unless an item that fails comes round again.
func TestItemsThatFail(t *testing.T) {
	check(t, "", []row{
		{"end a counted loop", "none", `func Run(all []string) error {
			for i := 0; i < len(all); i++ { if err := pay(all[i]); err != nil { return err } }
			return nil
		}`},
		{"break a counted loop", "none", `func Run(all []string) {
			for i := 0; i < len(all); { if pay(all[i]) != nil { break }; i++ }
		}`},
		{"end a range of numbers", "none", `func Run(all []string) {
			for i := range len(all) { if pay(all[i]) != nil { return } }
		}`},
		{"are skipped", "none", `func Run(all []string) {
			for i := 0; i < len(all); i++ { if pay(all[i]) != nil { continue }; log.Print(i) }
		}`},
		{"are skipped by a step of their own", "none", `func Run(all []string) {
			for i := 0; i < len(all); { if pay(all[i]) != nil { i++; continue }; log.Print(i); i++ }
		}`},
		{"are skipped, going down", "none", `func Run(all []string) {
			for i := len(all) - 1; i >= 0; { if pay(all[i]) != nil { i--; continue }; log.Print(i); i-- }
		}`},
		{"hold the index", "retry", `func Run(all []string) {
			for i := 0; i < len(all); { if pay(all[i]) == nil { i++ } }
		}`},
		{"hold the index, going down", "retry", `func Run(all []string) {
			for i := len(all) - 1; i >= 0; { if pay(all[i]) == nil { i-- } }
		}`},
		{"hold the index in a later step", "retry", `func Run(db *sql.DB, all []string) {
			for i := 0; i < len(all); { if pay(all[i]) != nil { return }; if db.Ping() == nil { i++ } }
		}`},
		{"hold the index, told by a flag", "retry", `func paid(c string) bool { return pay(c) == nil }
			func Run(all []string) { for i := 0; i < len(all); { if paid(all[i]) { i++ } } }`},
		{"step back", "retry", `func Run(all []string) {
			for i := 0; i < len(all); i++ { if pay(all[i]) != nil { i-- } }
		}`},
		{"step back, going down", "retry", `func Run(all []string) {
			for i := len(all) - 1; i >= 0; i-- { if pay(all[i]) != nil { i++ } }
		}`},
		{"stay at the head", "retry", `func Run(all []string) {
			for len(all) > 0 { if pay(all[0]) == nil { all = all[1:] } }
		}`},
		{"stay at the head, and end the loop", "none", `func Run(all []string) {
			for len(all) > 0 { if pay(all[0]) != nil { return }; all = all[1:] }
		}`},
		{"are appended", "retry", `func Run(all []string) {
			for len(all) > 0 { c := all[0]; all = all[1:]; if pay(c) != nil { all = append(all, c) } }
		}`},
		{"are listed for a report", "none", `func Run(all []string) (failed []string) {
			for len(all) > 0 { c := all[0]; all = all[1:]; if pay(c) != nil { failed = append(failed, c) } }
			return failed
		}`},
		{"are sent back", "retry", `func Run(queue chan string) {
			for c := range queue { if pay(c) != nil { queue <- c } }
		}`},
		{"stay in a map", "retry", `func Run(due map[string]bool) {
			for len(due) > 0 { for c := range due { if pay(c) == nil { delete(due, c) } } }
		}`},
		{"stay in a map, and end the loop", "none", `func Run(due map[string]bool) {
			for len(due) > 0 { for c := range due { if pay(c) != nil { return }; delete(due, c) } }
		}`},
	})
}

func TestSuccessToldByAnObject(t *testing.T) {
	const run = `
type run struct {
	customer, state string
	done            bool
	err             error
}
func (r *run) flag() { if pay(r.customer) == nil { r.done = true } }
func (r *run) assign() { r.done = pay(r.customer) == nil }
func (r *run) keep() { r.err = pay(r.customer) }
func (r *run) advance() { if pay(r.customer) != nil { r.state = "failed"; return }; r.state = "paid" }
func (r *run) either() { pay(r.customer); r.done = true }
func (r *run) logged() { log.Print(r.customer); r.flag() }
func (r *run) reset() { r.done = false }
func (r *run) finished() bool { return r.done }
`
	// The methods that a row leaves uncalled have flows with no scope.
	check(t, run, []row{
		{"a flag", "none; retry", `func Run(c string) { for r := (&run{customer: c}); !r.done; { r.flag() } }`},
		{
			"a flag of a local", "none; retry",
			`func Run(c string) { r := run{customer: c}; for !r.done { r.assign() } }`,
		},
		{"a flag of the receiver", "none; retry", `func (r *run) Run() { for !r.done { r.flag() } }`},
		{"a flag, two calls down", "none; retry", `func (r *run) Run() { for !r.done { r.logged() } }`},
		{"a flag behind a method", "none; retry", `func (r *run) Run() { for !r.finished() { r.flag() } }`},
		{"a flag of a local behind a method", "none; retry", `func Run(r run) { for !r.finished() { r.flag() } }`},
		{"a flag of a field", "none; retry", `type job struct{ run *run }
			func (j *job) Run() { for i := 0; i < 3 && !j.run.done; i++ { j.run.flag() } }`},
		{"an error", "none; retry", `func (r *run) Run() { for range 3 { if r.keep(); r.err == nil { return } } }`},
		{"a state", "none; retry", `func (r *run) Run() { for r.state != "paid" { r.advance() } }`},
		{"a flag that a failure sets too", "none", `func (r *run) Run() { for !r.done { r.either() } }`},
		{"a flag that is lowered again", "none", `func (r *run) Run() { for !r.done { r.flag(); r.reset() } }`},
		{"the flag of another", "none", `func (r *run) Run(other *run) { for !other.done { r.flag() } }`},
	})
}

func TestSuccessToldPastADeferredCall(t *testing.T) {
	const loop = `func Run(c string) { for range 3 { if try(c) { return } } }` + "\n"
	check(t, "", []row{
		{"that recovers", "retry", loop + `func try(c string) (ok bool) {
			defer func() { if recover() != nil { ok = false } }()
			if err := pay(c); err != nil { panic(err) }
			return true
		}`},
		{"that recovers into an error", "retry", `func Run(c string) { for range 3 { if try(c) == nil { return } } }
		func try(c string) (err error) {
			defer func() { if cause := recover(); cause != nil { err = fmt.Errorf("%v", cause) } }()
			if err := pay(c); err != nil { panic(err) }
			return nil
		}`},
		{"that only reads the result", "retry", loop + `func try(c string) (ok bool) {
			defer func() { log.Print(ok) }()
			return pay(c) == nil
		}`},
		{"that recovers nothing", "none", loop + `func try(c string) (ok bool) {
			defer func() { log.Print(ok) }()
			if err := pay(c); err != nil { panic(err) }
			return true
		}`},
	})
}

func TestStepsThatAFlagMarks(t *testing.T) {
	const saga = `
type step struct {
	run     func() error
	retried bool
}
func again(run func() error) { for range 3 { if run() == nil { return } } }
func idle() error { return nil }
func Run(c string) { for _, s := range steps(c) { s.execute() } }
`
	const (
		inline = `func (s step) execute() {
			if !s.retried { s.run(); return }
			for range 3 { if s.run() == nil { return } }
		}
		`
		helper = "func (s *step) execute() { if s.retried { again(s.run) } else { s.run() } }\n"
		steps  = "func steps(c string) []step { bill := func() error { return pay(c) }\n"
	)
	check(t, saga, []row{
		{"unmarked", "none", inline + steps + `return []step{{run: bill}, {run: idle, retried: true}} }`},
		{"unmarked, with a helper", "none", helper + steps + `return []step{{bill, false}, {idle, true}} }`},
		{"marked", "retry", inline + steps + `return []step{{run: bill, retried: true}, {run: idle}} }`},
		{"marked, with a helper", "retry", helper + steps + `return []step{{bill, true}, {idle, false}} }`},
		{"listed both ways", "none; retry", inline + steps + `return []step{{bill, false}, {bill, true}} }`},
		{"marked by a variable", "none; retry", inline + steps + `return []step{{bill, len(c) > 3}} }`},
		{
			"marked later", "none; retry", inline + steps +
				`all := []step{{run: bill}}; all[0].retried = true; return all }`,
		},
	})
}

func TestLoopsThatWait(t *testing.T) {
	check(t, "", []row{
		{"on a ticker", "schedule", `func Run(c string) { for range time.Tick(time.Hour) { pay(c) } }`},
		{"by sleeping", "schedule", `func Run(c string) { for { pay(c); time.Sleep(time.Hour) } }`},
		{"until cancelled", "schedule", `func Run(ctx context.Context, c string) {
			for {
				select {
				case <-ctx.Done(): return
				case <-time.After(time.Hour): pay(c)
				}
			}
		}`},
		{"until some failures", "schedule", `func Run(c string) {
			for failures := 0; failures < 5; time.Sleep(time.Hour) { if pay(c) != nil { failures++ } }
		}`},
		{"between the items of a list", "none", `func Run(all []string) {
			for _, c := range all { time.Sleep(time.Second); pay(c) }
		}`},
		{"between the lines of a file", "none", `func Run(lines *bufio.Scanner) {
			for tick := time.Tick(time.Second); lines.Scan(); <-tick { pay(lines.Text()) }
		}`},
		{"between attempts", "retry", `func Run(c string) {
			for range time.Tick(time.Second) { if pay(c) == nil { return } }
		}`},
		{"around a retry", "schedule, retry", `func Run(c string) {
			for range time.Tick(time.Hour) { for range 3 { if pay(c) == nil { break } } }
		}`},
	})
}

func TestAgainWithNoLoop(t *testing.T) {
	check(t, "", []row{
		{"recursion on a failure", "retry", `func Run(c string, n int) { if pay(c) != nil && n > 0 { Run(c, n-1) } }`},
		{"recursion over a list", "none", `func Run(all []string) { if len(all) > 0 { pay(all[0]); Run(all[1:]) } }`},
		{"recursion after a sleep", "schedule", `func Run(c string) { pay(c); time.Sleep(time.Hour); Run(c) }`},
		{"a second call on a failure", "none; retry", `func Run(c string) { if pay(c) != nil { pay(c) } }`},
		{"a second call for another customer", "none", `func Run(c, d string) { if pay(c) != nil { pay(d) } }`},
		{"a second call on success", "none", `func Run(c string) { if pay(c) == nil { pay(c) } }`},
	})
}
