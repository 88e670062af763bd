package analysis_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/check"
	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sourcetest"
)

const libraries = `
func Pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Customer: &customer})
	return err
}
-- lib.test/again/again.go --
func Persist(work func() error) error { return loop.Run(work) }
func Once(work func() error) error    { return work() }
func Reflect(work func() error) error { reflect.ValueOf(work).Call(nil); return nil }
-- lib.test/loop/loop.go --
func Run(work func() error) (err error) {
	for range 3 {
		if err = work(); err == nil { return nil }
	}
	return err
}
-- lib.test/jobs/jobs.go --
type Job interface{ Run() error }
type Spec struct{ Work func() error }
func Every(job Job)    { for range time.Tick(time.Hour) { job.Run() } }
func Start(spec *Spec) { for range time.Tick(time.Hour) { spec.Work() } }
func Keep(job Job)     { kept = job }
var kept Job
-- lib.test/clock/clock.go --
func Sleep(d time.Duration) bool { time.Sleep(d); return true }
-- lib.test/web/web.go --
func Post(path string, handle func(body string) error) {
	http.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) { handle(r.FormValue("body")) })
}
-- lib.test/inbox/inbox.go --
func Next() (string, error) {
	event, err := webhook.ConstructEvent(nil, "", "")
	return event.ID, err
}
-- lib.test/store/store.go --
type DB struct{ db *sql.DB }
type Tx struct{ tx *sql.Tx }
func (d DB) Begin() (Tx, error) { tx, err := d.db.Begin(); return Tx{tx}, err }
func (t Tx) Commit() error      { return t.tx.Commit() }
-- lib.test/runner/runner.go --
type Runner interface{ Do(work func() error) error }
-- lib.test/stubborn/stubborn.go --
type stubborn struct{}
func New() runner.Runner                    { return stubborn{} }
func (stubborn) Do(work func() error) error { return loop.Run(work) }
-- lib.test/note/note.go --
func Print(values ...any)               {}
func Parse(text string) (string, error) { return text, nil }
-- github.com/cenkalti/backoff/backoff.go --
func Unlisted(work func() error) error { return work() }
`

// linkOnDemand links text as the command does, and returns the libraries that it read.
func linkOnDemand(t *testing.T, text string) (*check.Program, []string) {
	t.Helper()
	_, all := sourcetest.WithLibraries(t, text+libraries)
	var read []string
	for {
		pkgs := slices.DeleteFunc(slices.Clone(all), func(pkg *digest.Package) bool {
			return pkg.Dependency && !slices.Contains(read, strings.TrimPrefix(pkg.Path, "lib.test/"))
		})
		program := check.Link(t.Context(), new(config.Config), pkgs, nil, true)
		if len(program.Problems) > 0 || len(read) > len(all) {
			t.Fatalf("problems: %v, after reading %v", program.Problems, read)
		}
		if len(program.Wanted) == 0 {
			return program, read
		}
		for _, path := range program.Wanted {
			read = append(read, strings.TrimPrefix(path, "lib.test/"))
		}
	}
}

func TestLibrariesAreReadOnDemand(t *testing.T) {
	const object = "\ntype renewal struct{ id string }\nfunc (r renewal) Run() error { return Pay(r.id) }"
	for name, c := range map[string]struct {
		text, read string
		scope      payment.ScopeKind
		declare    string // the symbol that a doubt names
	}{
		"callback through two libraries": {
			`func Collect(id string) { again.Persist(func() error { return Pay(id) }) }`,
			"again loop", payment.Retry, ""},
		"callback that runs once": {
			`func Collect(id string) { again.Once(func() error { return Pay(id) }) }`,
			"again", 0, ""},
		"callback by reflection": {
			`func Collect(id string) {
				for range time.Tick(time.Hour) { again.Reflect(func() error { return Pay(id) }) }
			}`,
			"again", payment.Schedule, "lib.test/again:Reflect"},
		"object":          {`func Start(id string) { jobs.Every(renewal{id}) }` + object, "jobs", payment.Schedule, ""},
		"object not used": {`func Start(id string) { jobs.Keep(renewal{id}) }` + object, "jobs", 0, "example.com/shop:renewal.Run"},
		"field": {
			`func Start(id string) { jobs.Start(&jobs.Spec{Work: renewal{id}.Run}) }` + object,
			"jobs", payment.Schedule, ""},
		"handler":     {`func Routes() { web.Post("/pay", Pay) }`, "web", payment.Request, ""},
		"sleep":       {`func Run(id string) { for clock.Sleep(time.Hour) { Pay(id) } }`, "clock", payment.Schedule, ""},
		"receipt":     {`func Run() { for { if id, err := inbox.Next(); err == nil { Pay(id) } } }`, "inbox", payment.Consumer, ""},
		"transaction": {`func Settle(db store.DB, id string) { tx, _ := db.Begin(); Pay(id); tx.Commit() }`, "store", payment.Transaction, ""},
		"interface with its code elsewhere": {
			`func Collect(id string) { stubborn.New().Do(func() error { return Pay(id) }) }`,
			"runner stubborn loop", payment.Retry, ""},
		"interface with no code": {
			`func Collect(r runner.Runner, id string) { r.Do(func() error { return Pay(id) }) }`,
			"runner", 0, "lib.test/runner:Runner.Do"},
		"object that is only printed": {`func Show(id string) { note.Print(renewal{id}) }` + object, "", 0, ""},
		"call in a batch": {
			`func All(ids []string) { for _, id := range ids { id, _ = note.Parse(id); Pay(id) } }`,
			"", 0, ""},
		"library in the catalog": {
			`func Collect(id string) { backoff.Unlisted(func() error { return Pay(id) }) }`,
			"", 0, ""},
	} {
		t.Run(name, func(t *testing.T) {
			program, read := linkOnDemand(t, c.text)
			if got := strings.Join(read, " "); got != c.read {
				t.Errorf("read %q, want %q", got, c.read)
			}
			var scope payment.ScopeKind
			var doubts string
			for _, flow := range program.Flows {
				for _, s := range flow.Scopes {
					scope = s.Kind
				}
				for _, d := range flow.Doubts {
					doubts += d.Note + "\n"
				}
			}
			if scope != c.scope {
				t.Errorf("the scope is %v, want %v", scope, c.scope)
			}
			if asks := strings.Contains(doubts, "declare "+c.declare); asks != (c.declare != "") {
				t.Errorf("the doubts are %q, want a declaration of %q", doubts, c.declare)
			}
		})
	}
}
