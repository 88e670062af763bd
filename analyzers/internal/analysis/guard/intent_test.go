package guard_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// checkBlame runs cases whose want is a part of the one flaw that is told, or "" for none.
func checkBlame(t *testing.T, cases []storageCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			misses := flowtest.Only(t, storagePrelude+c.body+storageEpilogue+c.rest).Misses
			if c.want == "" && len(misses) == 0 || c.want != "" && len(misses) == 1 && strings.Contains(misses[0].Why, c.want) {
				return
			}
			var got []string
			for _, m := range misses {
				got = append(got, m.Name+" "+m.Why)
			}
			t.Errorf("got %q, want %q", got, c.want)
		})
	}
}

func TestBlameOfStatements(t *testing.T) {
	const (
		paid = "if err := pay(id); err != nil { return err }\n"
		once = `"INSERT INTO receipts (id) VALUES ($1) ON CONFLICT DO NOTHING"`
		read = "o, err := s.Order(id); if err != nil { return err }\n"
	)
	checkBlame(t, []storageCase{
		{"a claim after the call", "comes after the call", paid + `if !s.Won(` + once + `, id) { log.Print("twice") }; return nil`, ""},
		{"a claim within other work after the call", "", paid + `return book(s, id)`, `
			func book(s Store, id string) error {
				if !s.Won("UPDATE phases SET state = 'closed' WHERE id = $1 AND state = 'open'", id) { return ErrNotFound }
				_, err := s.db.Exec("INSERT INTO ledger (ref) VALUES ($1)", id)
				return err
			}`},
		{"a row lock after the call", "", paid + `return s.db.QueryRow("SELECT n FROM counters FOR UPDATE").Scan(new(int))`, ""},
		{"a count that only a wrapper sees", "", paid + `
			_, err := s.Run("UPDATE jobs SET state = 'done' WHERE id = $1 AND state = 'running'", id); return err`,
			`func (s Store) Run(query string, args ...any) (sql.Result, error) { return s.db.Exec(query, args...) }`},
		{"the lock of a migration", "", `if err := migrate(s.db); err != nil { return err }; return pay(id)`, `
			func migrate(db *sql.DB) error {
				tx, err := db.Begin()
				if err != nil { return err }
				if _, err := tx.Exec("SELECT pg_advisory_xact_lock(1)"); err != nil { return err }
				if _, err := tx.Exec("INSERT INTO versions (n) VALUES (2)"); err != nil { return err }
				return tx.Commit()
			}`},
		{"a dropped claim", "outcome dropped", `if _, err := s.db.Exec(` + once + `, id); err != nil { return err }; return pay(id)`, ""},
		{"a row that is made sure of", "", `
			if _, err := s.db.Exec(` + once + `, id); err != nil { return err }
			if err := s.db.QueryRow("SELECT payer FROM receipts WHERE id = $1", id).Scan(&id); err != nil { return err }
			return pay(id)`, ""},
		{"a row that is made if there is none", "", `
			err := s.db.QueryRow("SELECT payer FROM receipts WHERE id = $1", id).Scan(&id)
			if errors.Is(err, sql.ErrNoRows) && !s.Won(` + once + `, id) { return err }
			return pay(id)`, ""},
		{"a flag that is cleared", "", `s.db.Exec("UPDATE cards SET main = false WHERE payer = $1 AND main", id); return pay(id)`, ""},
		{"a claim on other work", "", `if s.Won(` + once + `, id) { log.Print("welcome") }; return pay(id)`, ""},
		{"a loser that is only logged", "the loser goes on", `if !s.Won(` + once + `, id) { log.Print("twice") }; return pay(id)`, ""},
		{"a condition that stays true", "own condition true", `
			if !s.Won("UPDATE orders SET status = 'charging' WHERE id = $1 AND status IN ('due', 'charging')", id) { return nil }
			return pay(id)`, ""},
		{"a read of what is written later", "only reads", read + `if o.Status == Paid { return nil }; ` + paid + `return s.Set(id, Paid)`, ""},
		{"a read of another column", "", read + `if o.Intent == "" { return nil }; ` + paid + `return s.Set(id, Paid)`, ""},
		{"a write after a failure", "", read + `if o.Status == Failed { return nil }
			if err := pay(id); err != nil { return s.Set(id, Failed) }; return nil`, ""},
	})
}

func TestBlameOfMemory(t *testing.T) {
	const table = "var known = map[string]bool{}\nvar shared sync.Map\n"
	checkBlame(t, []storageCase{
		{"a map of what was paid", "one process", `if known[id] { return nil }; known[id] = true; return pay(id)`, table},
		{"a map of sessions", "", `if !known[id] { return nil }; return pay(id)`, table + `func Login(id string) { known[id] = true }`},
		{"a map of the banned", "", `if known[id] { return nil }; return pay(id)`, table + `func Ban(id string) { known[id] = true }`},
		{"a helper that answers", "one process", `if seen(id) { return nil }; return pay(id)`,
			table + `func seen(id string) bool { _, old := shared.LoadOrStore(id, true); return old }`},
		{"a limiter for each customer", "", `if !allow(id) { return nil }; return pay(id)`, table + `
			func allow(id string) bool {
				n, _ := shared.LoadOrStore(id, new(atomic.Int64))
				return n.(*atomic.Int64).Add(1) < 10
			}`},
		{"a map under a mutex", "one process", `if !first(id) { return nil }; return pay(id)`, table + `
			var mu sync.Mutex
			func first(id string) bool { mu.Lock(); defer mu.Unlock(); if known[id] { return false }; known[id] = true; return true }`},
		{"limiters under a mutex", "", `if !allow(id) { return nil }; return pay(id)`, `
			var mu sync.Mutex
			var limiters = map[string]interface{ Allow() bool }{}
			func allow(id string) bool {
				mu.Lock()
				defer mu.Unlock()
				if limiters[id] == nil { limiters[id] = limiters[""] }
				return limiters[id].Allow()
			}`},
		{"a metric within a read", "", `if !active(s, id) { return nil }; return pay(id)`, `
			var latest atomic.Int64
			func active(s Store, id string) bool {
				latest.CompareAndSwap(0, 1)
				_, err := s.Order(id)
				return err == nil
			}`},
	})
}

func TestInsertsThatOnlyKeepARecord(t *testing.T) {
	const schema = `
-- schema.sql --
CREATE TABLE notes (id text PRIMARY KEY, ref text);
CREATE TABLE plans (id serial PRIMARY KEY, remote text UNIQUE, request_key text UNIQUE);`
	insert := func(statement, value string) string {
		return `if _, err := s.db.Exec("INSERT INTO ` + statement + ` VALUES ($1)", ` + value + `); err != nil { return err }
			return pay(id)`
	}
	records := []storageCase{
		{"under a random ID", "", insert("notes (id)", "rand.Text()"), schema},
		{"under a random number", "", insert("plans (remote)", "rand.Text()"), schema},
		{"with an empty null type", "", insert("plans (remote)", "sql.NullString{}"), schema},
		{"with a nil pointer", "", "var remote *string\n" + insert("plans (remote)", "remote"), schema},
	}
	checkBlame(t, append(records,
		storageCase{"under a random key", "never conflicts", insert("plans (request_key)", "rand.Text()"), schema}))
	checkDefences(t, append(records,
		storageCase{"with a null type that is set", "claim", insert("plans (remote)", "sql.NullString{String: id, Valid: true}"), schema}))
}

func TestInsertUnderTheIDOfANewStripeObject(t *testing.T) {
	const text = `
		func Enrol(db *sql.DB, id string) error {
			params := &stripe.CustomerParams{}
			KEY
			made, err := customer.New(params)
			if err != nil { return err }
			if _, err := db.Exec("INSERT INTO payers (remote) VALUES ($1)", made.ID); err != nil { return err }
			_, err = charge.New(&stripe.ChargeParams{Customer: &made.ID})
			return err
		}
-- schema.sql --
CREATE TABLE payers (id serial PRIMARY KEY, remote text UNIQUE);`
	for key, claimed := range map[string]bool{"": false, "params.SetIdempotencyKey(id)": true} {
		if f := onlyPayment(t, strings.Replace(text, "KEY", key, 1)); f.Claimed != claimed || len(f.Misses) > 0 {
			t.Errorf("with %q: got Claimed %t and the misses %v, want %t and none", key, f.Claimed, f.Misses, claimed)
		}
	}
}

func TestLockThatAFlagAsksFor(t *testing.T) {
	const find = `
		func find(tx *sql.Tx, id string, lock bool) error {
			query := "SELECT id FROM orders WHERE id = $1"
			if lock {
				query += " FOR UPDATE"
			}
			return tx.QueryRow(query, id).Scan(&id)
		}`
	body := func(lock string) string {
		return `tx, err := s.db.Begin(); if err != nil { return err }
			if err := find(tx, id, ` + lock + `); err != nil { return err }
			return pay(id)`
	}
	unlocked := storageCase{"not asked for", "", body("false"), find}
	checkDefences(t, []storageCase{{"asked for", "lock", body("true"), find}, unlocked})
	checkBlame(t, []storageCase{unlocked})
}

func TestItemOfAnInvoiceThatWasLookedFor(t *testing.T) {
	const text = `
		func Bill(payer, other string) error {
			found := invoice.List(&stripe.InvoiceListParams{Customer: &payer})
			if found.Next() { return nil }
			if err := found.Err(); err != nil { return err }
			made, err := invoice.New(&stripe.InvoiceParams{Customer: &payer})
			if err != nil { return err }
			log.Print(made.ID)
			_, err = invoiceitem.New(&stripe.InvoiceItemParams{Invoice: stripe.String(INVOICE)})
			return err
		}`
	for id, want := range map[string]bool{"made.ID": true, "other": false} {
		if got := onlyPayment(t, strings.Replace(text, "INVOICE", id, 1)).Checked; got != want {
			t.Errorf("an item of %s: got Checked %t, want %t", id, got, want)
		}
	}
}

func TestLookUpThatAnswersWithOneFlag(t *testing.T) {
	const text = `
		func unpaid(id string) bool {
			list := charge.List(&stripe.ChargeListParams{Customer: &id})
			BODY
		}
		func Collect(id string) {
			if unpaid(id) {
				charge.New(&stripe.ChargeParams{Customer: &id})
			}
		}`
	for body, want := range map[string]bool{
		"return !list.Next() && list.Err() == nil":                                   true,
		"return !list.Next() || list.Err() != nil":                                   false,
		"found := list.Next(); if list.Err() != nil { return false }; return !found": true,
		"found := list.Next(); if list.Err() != nil { return true }; return !found":  false,
	} {
		if got := onlyPayment(t, strings.Replace(text, "BODY", body, 1)).Checked; got != want {
			t.Errorf("%s: got Checked %t, want %t", body, got, want)
		}
	}
}

func TestClaimThatARequestCanBypass(t *testing.T) {
	const text = `
		func Serve(db *sql.DB) {
			next := http.Handler(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { charge.New(&stripe.ChargeParams{}) }))
			http.HandleFunc("POST /pay", func(w http.ResponseWriter, r *http.Request) {
				key := r.Header.Get("Idempotency-Key")
				if key == "" {
					next.ServeHTTP(w, r)
				} else if reserve(db, key) {
					next.ServeHTTP(w, r)
				}
			})
		}
		func reserve(db *sql.DB, key string) bool {
			return db.QueryRow("INSERT INTO keys (k) VALUES ($1) ON CONFLICT DO NOTHING RETURNING k", key).Scan(&key) == nil
		}`
	flows := slices.DeleteFunc(flowtest.Flows(t, text), func(f *payment.Flow) bool { return f.Claimed })
	if len(flows) != 1 || len(flows[0].Misses) != 1 || !strings.Contains(flows[0].Misses[0].Why, "only some") {
		t.Errorf("got the unclaimed flows %v, want one that names the claim on the other path", flows)
	}
}

func TestSubscriptionsThatComeWithTheirCustomer(t *testing.T) {
	const text = `
		func Subscribe(id string) error {
			payer, err := customer.Get(id, nil)
			if err != nil { return err }
			TEST
			_, err = subscription.New(&stripe.SubscriptionParams{Customer: &id})
			return err
		}`
	for test, want := range map[string]bool{
		`for _, s := range payer.Subscriptions.Data { if s.Status != "canceled" { return nil } }`: true,
		`if len(payer.Subscriptions.Data) > 0 { return nil }`:                                     true,
		`if len(payer.Subscriptions.Data) == 0 { return nil }`:                                    false,
		`if payer.Deleted { return nil }`:                                                         false,
	} {
		if got := onlyPayment(t, strings.Replace(text, "TEST", test, 1)).Checked; got != want {
			t.Errorf("%s: got Checked %t, want %t", test, got, want)
		}
	}
}

func TestUnreadStatementInAConstructorGuardsNothing(t *testing.T) {
	text := `
		type Jobs struct{ db *sql.DB }
		func open(db *sql.DB, on []bool) *Jobs {
			query := "CALL a"` + strings.Repeat("\nif on[len(query)] { query += `x` } else { query += `y` }", 8) + `
			_, err := db.Exec(query)
			ON_ERROR
			return &Jobs{db}
		}
		func Run(db *sql.DB, on []bool) {
			if open(db, on) != nil {
				charge.New(&stripe.ChargeParams{})
			}
		}`
	for onError, want := range map[string]int{"log.Print(err)": 0, "if err != nil { return nil }": 1} {
		if got := onlyPayment(t, strings.Replace(text, "ON_ERROR", onError, 1)).Doubts; len(got) != want {
			t.Errorf("%s: got the doubts %v, want %d", onError, got, want)
		}
	}
}

func onlyPayment(t *testing.T, text string) *payment.Flow {
	t.Helper()
	flows := slices.DeleteFunc(flowtest.Flows(t, text), func(f *payment.Flow) bool { return !f.Call.Payment })
	if len(flows) != 1 {
		t.Fatalf("got %d payments, want one", len(flows))
	}
	return flows[0]
}
