package scope_test

import "testing"

func TestScopesOfAWholeFunction(t *testing.T) {
	check(t, "", []row{
		{"a handler", "request", `func Serve(_ http.ResponseWriter, r *http.Request) { pay(r.FormValue("c")) }`},
		{"a webhook is no request", "consumer", `func Serve(_ http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			if event, err := webhook.ConstructEvent(body, r.Header.Get("Stripe-Signature"), ""); err == nil { pay(event.ID) }
		}`},
		{"given a message", "consumer", `func Handle(event stripe.Event) { pay(event.ID) }`},
		{"given a message that its caller made", "none", `func Run(c string) { handle(stripe.Event{ID: c}) }
			func handle(event stripe.Event) { pay(event.ID) }`},
		{"given a transaction", "transaction", `func Settle(tx *sql.Tx, c string) { pay(c); tx.Exec("") }`},
		{"given a pool", "none", `func Settle(db *sql.DB, c string) { pay(c); db.Exec("") }`},
	})
}

// A deferred call runs where its function returns, and not where it is written.
func TestDeferredPayment(t *testing.T) {
	const begin = "func begin(db *sql.DB) *sql.Tx { tx, err := db.Begin(); if err != nil { panic(err) }; return tx }"
	check(t, begin, []row{
		{"after the commit", "none", `func Run(db *sql.DB, c string) {
			tx := begin(db)
			defer pay(c)
			tx.Commit()
		}`},
		{"only after the commit", "none", `func Run(db *sql.DB, c string) (err error) {
			tx := begin(db)
			defer tx.Rollback()
			defer func() { if err == nil { pay(c) } }()
			if _, err := tx.Exec(""); err != nil { return err }
			return tx.Commit()
		}`},
		{"before a deferred commit", "transaction", `func Run(db *sql.DB, c string) {
			tx := begin(db)
			defer tx.Commit()
			defer pay(c)
		}`},
		{"after a deferred commit", "none", `func Run(db *sql.DB, c string) {
			defer pay(c)
			tx := begin(db)
			defer tx.Commit()
		}`},
		{"in a function that only panics", "none", `func Run(c string) { defer pay(c); panic(c) }`},
	})
}
