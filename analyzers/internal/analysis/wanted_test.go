package analysis_test

import (
	"context"
	"fmt"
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

// A shelf holds libraries, and notes which are read.
type shelf struct {
	libraries map[string]*digest.Package
	read      []string
}

func (s *shelf) Readable(path string) bool { return s.libraries[path] != nil }

func (s *shelf) Read(_ context.Context, paths []string) ([]*digest.Package, error) {
	var pkgs []*digest.Package
	for _, path := range paths {
		pkgs, s.read = append(pkgs, s.libraries[path]), append(s.read, strings.TrimPrefix(path, "lib.test/"))
	}
	return pkgs, nil
}

// linkOnDemand links text as the command does, and returns the libraries that it read.
func linkOnDemand(t *testing.T, text string) (*check.Program, []string) {
	t.Helper()
	_, pkgs := sourcetest.WithLibraries(t, text)
	from := &shelf{libraries: map[string]*digest.Package{}}
	own := slices.DeleteFunc(pkgs, func(pkg *digest.Package) bool {
		from.libraries[pkg.Path] = pkg
		return pkg.Dependency
	})
	program, err := check.LinkOnDemand(t.Context(), new(config.Config), own, nil, from)
	if err != nil || len(program.Problems) > 0 {
		t.Fatal(err, program.Problems)
	}
	return program, from.read
}

func TestLibrariesAreFollowedFourDeep(t *testing.T) {
	for _, depth := range []int{4, 5} {
		text := `func Collect(id string) { hop1.Run(func() error { return Pay(id) }) }` + libraries
		for i := 1; i < depth; i++ {
			next := fmt.Sprint("hop", i+1)
			if i == depth-1 {
				next = "loop"
			}
			text += fmt.Sprintf("-- lib.test/hop%d/hop.go --\nfunc Run(f func() error) error { return %s.Run(f) }\n", i, next)
		}
		program, read := linkOnDemand(t, text)
		flow := program.Flows[0]
		seen, asks := len(flow.In(payment.Retry)) == 1, len(flow.Doubts) == 1
		if len(read) != 4 || seen != (depth == 4) || asks == seen {
			t.Errorf("at depth %d: read %v, scopes %v, doubts %v", depth, read, flow.Scopes, flow.Doubts)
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
			program, read := linkOnDemand(t, c.text+libraries)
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
