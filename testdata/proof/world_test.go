package proof_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"log/slog"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v76/client"

	"proof.test/billing"
	"proof.test/fakestripe"
	"proof.test/ledger"
)

// weekend is longer than Stripe remembers a key.
const weekend = 3 * fakestripe.KeyLifetime

// A world is one test's Stripe and database, and the faults it can suffer.
type world struct {
	*testing.T
	stripe *fakestripe.Server
	config *pgxpool.Config

	// What the program under test is given.
	pool   *pgxpool.Pool
	api    *client.API
	ledger *ledger.Ledger

	wire *wire
}

func newWorld(t *testing.T) *world {
	t.Helper()
	address := os.Getenv("CHARGEONCE_PROOF_DATABASE")
	if address == "" {
		t.Fatal("CHARGEONCE_PROOF_DATABASE must hold a PostgreSQL URL; testdata/proof/run starts a cluster and sets it")
	}
	config, err := pgxpool.ParseConfig(address)
	if err != nil {
		t.Fatalf("CHARGEONCE_PROOF_DATABASE: %v", err)
	}
	schema := "proof_" + strings.ToLower(rand.Text())
	config.ConnConfig.RuntimeParams["search_path"] = schema

	w := &world{T: t, stripe: fakestripe.Start(), config: config, wire: &wire{}}
	t.Cleanup(w.stripe.Close)
	w.api = w.stripe.Client(w.wire)
	w.ledger = w.newReplica()
	w.pool = w.ledger.Pool

	tables, err := os.ReadFile("schema.sql")
	w.must(err)
	w.exec("CREATE SCHEMA " + schema + ";" + string(tables))
	t.Cleanup(func() { w.exec("DROP SCHEMA " + schema + " CASCADE") })
	return w
}

// newReplica returns a ledger with a connection pool of its own.
func (w *world) newReplica() *ledger.Ledger {
	pool, err := pgxpool.NewWithConfig(w.Context(), w.config.Copy())
	w.must(err)
	w.Cleanup(pool.Close)
	return &ledger.Ledger{Pool: pool, Stripe: w.api, Log: slog.New(slog.NewTextHandler(w.Output(), nil))}
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) mustFail(err error) {
	w.Helper()
	if err == nil {
		w.Fatal("the program did not notice the fault")
	}
}

func (w *world) exec(sql string, args ...any) {
	w.Helper()
	_, err := w.pool.Exec(context.WithoutCancel(w.Context()), sql, args...)
	w.must(err)
}

func (w *world) encode(v any) []byte {
	body, err := json.Marshal(v)
	w.must(err)
	return body
}

func newBill(customer string) billing.Bill {
	return billing.Bill{Customer: customer, Reference: "2030-01", Card: "pm_card_visa", Cents: 2900}
}

// owe puts the bill in the bills table.
func (w *world) owe(b billing.Bill) {
	w.exec(`INSERT INTO bills VALUES ($1, $2, $3, $4)`, b.Customer, b.Reference, b.Card, b.Cents)
}

// state returns the state of the bill's claim, or "" if there is none.
func (w *world) state(b billing.Bill) (state string) {
	w.must(w.pool.QueryRow(w.Context(),
		`SELECT coalesce(max(state), '') FROM payments WHERE customer = $1 AND reference = $2`,
		b.Customer, b.Reference).Scan(&state))
	return state
}

func (w *world) wantCharges(b billing.Bill, want int) {
	w.Helper()
	if got := w.stripe.Charges(b.Customer); got != want {
		w.Errorf("%s was charged %d times, want %d", b.Customer, got, want)
	}
}

// pass lets time go by. PostgreSQL's clock cannot be moved, so its rows are aged.
func (w *world) pass(d time.Duration) {
	w.stripe.Advance(d)
	w.exec(`UPDATE payments SET claimed_at = claimed_at - $1::interval, leased_until = leased_until - $1::interval`, d)
}

// await waits for something that other goroutines bring about. Its deadline
// only turns a hang into a failure.
func (w *world) await(what string, done func() bool) {
	w.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatalf("gave up waiting until %s", what)
		}
	}
}

// background runs f until the test ends.
func (w *world) background(f func(context.Context)) {
	ctx, cancel := context.WithCancel(w.Context())
	var running sync.WaitGroup
	running.Go(func() { f(ctx) })
	w.Cleanup(func() {
		cancel()
		running.Wait()
	})
}
