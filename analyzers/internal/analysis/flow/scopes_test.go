package flow_test

import (
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

func TestScopesAlongAPath(t *testing.T) {
	const helpers = `
		func collect(c string) error { _, err := charge.New(&stripe.ChargeParams{Customer: &c}); return err }
		func again(work func() error) { for range 3 { if work() == nil { return } } }
		func inTx(db *sql.DB, work func()) { if tx, err := db.Begin(); err == nil { work(); tx.Commit() } }
	`
	describe := func(f *payment.Flow) string { return f.Trigger.Kind.String() + ": " + flowtest.Scopes(f) }
	for _, test := range []struct{ name, want, text string }{
		{"stack up, outermost first", "consumer: consumer, transaction, retry",
			`func Handle(db *sql.DB, e stripe.Event) {
			inTx(db, func() { again(func() error { return collect(e.ID) }) })
		}`},
		{"count a message once", "consumer: consumer", `func Handle(e stripe.Event) { route(e) }
			func route(e stripe.Event) { collect(e.ID) }`},
		{"are kept apart for each trigger", "request: request; schedule: schedule", `
			func Serve(http.ResponseWriter, *http.Request) { collect("a") }
			func Tick() { for range time.Tick(time.Hour) { collect("a") } }`},
		{"belong to a closure's caller", "function: none", `func Run(db *sql.DB) {
			var later func() error
			inTx(db, func() { later = func() error { return collect("a") } })
			later()
		}`},
		{
			"follow a goroutine", "request: request",
			`func Serve(http.ResponseWriter, *http.Request) { go collect("a") }`,
		},
		{"cross a channel, but for a transaction", "consumer: consumer", `var queue = make(chan string)
			func Handle(db *sql.DB, e stripe.Event) { inTx(db, func() { queue <- e.ID }) }
			func Work() { for c := range queue { collect(c) } }`},
		{"leave a worker its own flow for a sender in none", "consumer: consumer; function: none",
			`var queue = make(chan string)
			func Handle(e stripe.Event) { queue <- e.ID }
			func Add(c string) { queue <- c }
			func Work() { for c := range queue { collect(c) } }`},
		{"are those of the sender of a message", "consumer: consumer, retry", `var queue = make(chan stripe.Event)
			func Handle(e stripe.Event) { queue <- e }
			func Work() { for e := range queue { route(e) } }
			func route(e stripe.Event) { again(func() error { return collect(e.ID) }) }`},
		{"leave out a timer that drains memory", "schedule: none", `var due []string
			func Add(c string) { due = append(due, c) }
			func Tick() { for range time.Tick(time.Hour) { taken := due; due = nil; for _, c := range taken { collect(c) } } }`},
		{
			"are none in dead code", "function: none",
			`func Run() { if false { again(func() error { return collect("a") }) } }`,
		},
	} {
		if got := flowtest.Each(t, test.text+helpers, describe); got != test.want {
			t.Errorf("scopes %s: got %q, want %q", test.name, got, test.want)
		}
	}
}
