package guard_test

import (
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
)

// storagePrelude is what the tests of tables share. A body goes between its two halves.
const storagePrelude, storageEpilogue = `
type Status string

const Due, Charging, Paid, Failed Status = "due", "charging", "paid", "failed"

var ErrNotFound = errors.New("not found")

type Order struct {
	ID, Intent string
	Status     Status
	Started    sql.NullTime
	Placed     time.Time
}

func (o *Order) Payable() bool { return o.Status == Due || o.Status == Failed }

type Store struct{ db *sql.DB }

func (s Store) Order(id string) (*Order, error) {
	var o Order
	err := s.db.QueryRow("SELECT id, intent, status, started_at, placed_at FROM orders WHERE id = $1", id).
		Scan(&o.ID, &o.Intent, &o.Status, &o.Started, &o.Placed)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrNotFound
	}
	if err != nil {
		return nil, fmt.Errorf("order: %w", err)
	}
	return &o, nil
}

func (s Store) Set(id string, to Status) error {
	_, err := s.db.Exec("UPDATE orders SET status = $2 WHERE id = $1", id, to)
	return err
}

func (s Store) Add(id string, status Status) error {
	_, err := s.db.Exec("INSERT INTO orders (id, status) VALUES ($1, $2)", id, status)
	return err
}

func (s Store) Won(query string, args ...any) bool {
	result, err := s.db.Exec(query, args...)
	if err != nil {
		return false
	}
	n, _ := result.RowsAffected()
	return n == 1
}

func declined(err error) bool {
	var e *stripe.Error
	return errors.As(err, &e) && e.Type == stripe.ErrorTypeCard
}

func pay(id string) error {
	_, err := charge.New(&stripe.ChargeParams{Customer: &id})
	return err
}

func Collect(s Store, id string) error {
`, "\n}\n"

// A storageCase is the body of Collect, the defences that must be found, and more declarations.
type storageCase struct{ name, want, body, rest string }

func checkDefences(t *testing.T, cases []storageCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, d := range flowtest.Only(t, storagePrelude+c.body+storageEpilogue+c.rest).Defences {
				summary, _, _ := strings.Cut(d.Summary, ":")
				got = append(got, summary)
			}
			if got := strings.Join(got, ", "); got != c.want {
				t.Errorf("got defences %q, want %q", got, c.want)
			}
		})
	}
}

func TestPriorChecksOfState(t *testing.T) {
	const (
		check = "prior check"
		read  = "o, err := s.Order(id); if err != nil { return err }\n"
		mark  = "\nif err := s.Set(id, Charging); err != nil { return err }\n"
		pays  = mark + "return pay(id)"
		start = `
			if _, err := s.db.Exec("UPDATE orders SET started_at = $2 WHERE id = $1", id, time.Now()); err != nil {
				return err
			}
			return pay(id)`
	)
	checkDefences(t, []storageCase{
		{"only due passes", check, read + `if o.Status != Due { return nil }` + pays, ""},
		{"only paid stops", "", read + `if o.Status == Paid { return nil }` + pays, ""},
		{"a switch", check, read + `switch o.Status { case Paid, Charging: return nil }` + pays, ""},
		{"either of two passes", "", read + `if o.Status != Charging && o.Status != Due { return nil }` + pays, ""},
		{"a method", check, read + `if !o.Payable() { return nil }` + pays, ""},
		{"a list", check, read + `if !slices.Contains([]Status{Due, Failed}, o.Status) { return nil }` + pays, ""},
		{"a validator", check, read + `if err := valid(o); err != nil { return err }` + pays,
			`func valid(o *Order) error { if o.Status != Due { return errors.New("no") }; return nil }`},
		{"tested in a callee", check, read + `return settle(s, o, id)`,
			`func settle(s Store, o *Order, id string) error { if o.Status != Due { return nil }` + pays + "}"},
		{"all in a helper", check, `if err := begin(s, id); err != nil { return err }; return pay(id)`,
			`func begin(s Store, id string) error {` + read + `if o.Status != Due { return ErrNotFound }` + mark + "return nil }"},
		{"written only if credit covers it", "", read + `if o.Status != Due { return nil }
			if err := cover(s, id); err != nil { return err }; return pay(id)`,
			`func cover(s Store, id string) error { if len(id) > 9 { return s.Set(id, Paid) }; return nil }`},
		{"written unless that fails", check, read + `if o.Status != Due { return nil }
			if err := start(s, id); err != nil { return err }; return pay(id)`,
			`func start(s Store, id string) error { if id == "" { return ErrNotFound }; return s.Set(id, Charging) }`},
		{"written afterwards", "", read + `if o.Status != Due { return nil }
			if err := pay(id); err != nil { return err }; return s.Set(id, Paid)`, ""},
		{"not tested", "", read + `_ = o` + pays, ""},
		{"another column", "", read + `if o.Intent != "" { return nil }` + pays, ""},
		{"a time that is set", check, read + `if o.Started.Valid { return nil }` + start, ""},
		{"a time that is not zero", check, read + `if !o.Started.Time.IsZero() { return nil }` + start, ""},
		{"pays if the read fails", "", `if o, err := s.Order(id); err == nil && o.Status != Due { return nil }` + pays, ""},
		{"reset after any error", "", read + `if !o.Payable() { return nil }` + mark +
			`if err := pay(id); err != nil { return s.Set(id, Failed) }; return nil`, ""},
		{"reset after a decline", check, read + `if !o.Payable() { return nil }` + mark +
			`if err := pay(id); declined(err) { return s.Set(id, Failed) }; return nil`, ""},
		{"failed for good", check, read + `if o.Status != Due { return nil }` + mark +
			`if err := pay(id); err != nil { return s.Set(id, Failed) }; return nil`, ""},
		{"taken off a list", check, `
			rows, err := s.db.Query("SELECT id FROM orders WHERE status = $1", Due)
			if err != nil { return err }
			var due []string
			for rows.Next() { var id string; rows.Scan(&id); due = append(due, id) }
			for _, id := range due {` + mark + `pay(id) }; return nil`, ""},
		{"left on a list", "", `
			rows, err := s.db.Query("SELECT id FROM orders WHERE status <> $1", Paid)
			if err != nil { return err }
			var due []string
			for rows.Next() { var id string; rows.Scan(&id); due = append(due, id) }
			for _, id := range due {` + mark + `pay(id) }; return nil`, ""},
		{"under a row lock", "claim", `
			tx, err := s.db.Begin(); if err != nil { return err }; defer tx.Rollback()
			var status string
			err = tx.QueryRow("SELECT status FROM orders WHERE id = $1 FOR UPDATE", id).Scan(&status)
			if err != nil || status != "due" { return err }
			if _, err := tx.Exec("UPDATE orders SET status = 'charging' WHERE id = $1", id); err != nil { return err }
			if err := tx.Commit(); err != nil { return err }
			return pay(id)`, ""},
	})
}

func TestPriorChecksOfPresence(t *testing.T) {
	const (
		check = "prior check"
		pays  = "\nif err := s.Add(id, Charging); err != nil { return err }; return pay(id)"
		read  = "o, err := s.Order(id); if err != nil && !errors.Is(err, ErrNotFound) { return err }\n"
	)
	scan := func(typ, query string) string {
		return "var v " + typ + "; if err := s.db.QueryRow(`" + query + "`, id).Scan(&v); err != nil { return err }\n"
	}
	exists := func(more string) string {
		return scan("bool", "SELECT EXISTS (SELECT 1 FROM orders WHERE id = $1"+more+")")
	}
	checkDefences(t, []storageCase{
		{"a record", check, read + `if o != nil { return nil }` + pays, ""},
		{"a record that is ignored", "", read + `_ = o` + pays, ""},
		{"a record that is paid", "", read + `if o != nil && o.Status == Paid { return nil }` + pays, ""},
		{"a record that has not failed", check, read + `if o != nil && o.Status != Failed { return nil }` + pays, ""},
		{"a record with Stripe's ID", "", read + `if o != nil && o.Intent != "" { return nil }` + pays, ""},
		{"only not found passes", check, `if _, err := s.Order(id); !errors.Is(err, ErrNotFound) { return err }` + pays, ""},
		{"any error passes", "", `if _, err := s.Order(id); err == nil { return nil }` + pays, ""},
		{"told by its text", check, `_, err := s.Order(id)
			if err == nil || !strings.Contains(err.Error(), "not found") { return err }` + pays, ""},
		{"another row must be there", "", `o, err := s.Order(id); if err != nil { return err }
			if o.Status != Paid { return nil }` + pays, ""},
		{"made if there is none", check, read + `
			if o == nil { if err := s.Add(id, Charging); err != nil { return err } } else if !o.Payable() { return nil }
			return pay(id)`, ""},
		{"found or made", "", read + `
			if o == nil { if err := s.Add(id, Charging); err != nil { return err } }
			return pay(id)`, ""},
		{"exists", check, exists("") + `if v { return nil }` + pays, ""},
		{"exists, the wrong way round", "", exists("") + `if !v { return nil }` + pays, ""},
		{"exists as paid", "", exists(" AND status = 'paid'") + `if v { return nil }` + pays, ""},
		{"exists as begun", check, exists(" AND status IN ('charging', 'paid')") + `if v { return nil }` + pays, ""},
		{"exists with Stripe's ID", "", exists(" AND intent IS NOT NULL") + `if v { return nil }` + pays, ""},
		{"exists lately", "", exists(" AND placed_at > now() - interval '30 seconds'") + `if v { return nil }` + pays, ""},
		{"a count", check, scan("int", "SELECT count(*) FROM orders WHERE id = $1") + `if v > 0 { return nil }` + pays, ""},
		{"a count of tries", "", scan("int", "SELECT count(*) FROM orders WHERE id = $1") + `if v >= 3 { return nil }` + pays, ""},
		{"a first row", check, `rows, err := s.db.Query("SELECT 1 FROM orders WHERE id = $1", id)
			if err != nil || rows.Next() { return err }` + pays, ""},
		{"a helper that fails open", "", `if seen(s, id) { return nil }` + pays,
			`func seen(s Store, id string) bool { _, err := s.Order(id); return err == nil }`},
		{"a helper that fails closed", check, `if seen(s, id) { return nil }` + pays,
			`func seen(s Store, id string) bool { _, err := s.Order(id); return !errors.Is(err, ErrNotFound) }`},
		{"looked up by a new ID", "", `id = rand.Text(); ` + read + `if o != nil { return nil }` + pays, ""},
		{"deleted after any error", "", read + `if o != nil { return nil }
			if err := s.Add(id, Charging); err != nil { return err }
			if err := pay(id); err != nil { s.db.Exec("DELETE FROM orders WHERE id = $1", id) }; return nil`, ""},
		{"within the insert", check, `
			if !s.Won("INSERT INTO orders (id) SELECT $1 WHERE NOT EXISTS (SELECT 1 FROM orders WHERE id = $1)", id) {
				return nil
			}
			return pay(id)`, ""},
	})
}
