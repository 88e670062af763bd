package judge_test

import (
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
)

func TestKeysFromStorage(t *testing.T) {
	const program = `
func Collect(db *sql.DB, id string) {
	var key string
	BODY
	params := &stripe.ChargeParams{Customer: &id}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	var e *stripe.Error
	declined := errors.As(err, &e) && e.Type == stripe.ErrorTypeCard
	_ = declined
	AFTER
}`
	exec := func(query, args string) string { return "db.Exec(`" + query + "`, id" + args + ")\n" }
	scan := func(query, args string) string { return "db.QueryRow(`" + query + "`, id" + args + ").Scan(&key)\n" }
	read := scan("SELECT k FROM orders WHERE id = $1", "")
	countUp := exec("UPDATE orders SET tries = tries + 1 WHERE id = $1", "")
	const readTries = `var n int; db.QueryRow("SELECT tries FROM orders WHERE id = $1", id).Scan(&n)
		key = id + strconv.Itoa(n)
		`
	readDue := strings.Replace(readTries, "$1", "$1 AND state = 'due'", 1)
	countInto := func(state string) string {
		return "AFTER if err != nil {" + exec("UPDATE orders SET tries = tries + 1, state = '"+state+"' WHERE id = $1", "") + "}"
	}
	for _, c := range []struct{ name, body, unstable string }{
		{"a column", read, ""},
		{"a generated ID", scan("INSERT INTO tries (o) VALUES ($1) RETURNING id", ""), "tries.id"},
		{"what was written", scan("INSERT INTO tries (o) VALUES ($1) RETURNING o", ""), ""},
		{"a new value that comes back", scan("INSERT INTO tries (o, k) VALUES ($1, $2) RETURNING k", ", rand.Text()"), "rand.Text"},
		{"the last ID", `r, _ := db.Exec("INSERT INTO tries (o) VALUES (?)", id); n, _ := r.LastInsertId(); key = fmt.Sprint(n)`,
			"tries.id"},
		{"the latest row", exec("INSERT INTO tries (o) VALUES ($1)", "") +
			scan("SELECT id FROM tries WHERE o = $1 ORDER BY id DESC LIMIT 1", ""), "tries.id"},
		{"a new row that is read again", `var made string
			db.QueryRow("INSERT INTO tries (o) VALUES ($1) RETURNING id", id).Scan(&made)
			db.QueryRow("SELECT id FROM tries WHERE id = $1", made).Scan(&key)`, "tries.id"},
		{"an old row that is read again", exec("INSERT INTO tries (o) VALUES ($1)", "") +
			scan("SELECT id FROM tries WHERE id = $1", ""), ""},
		{"the number before a counter's", scan("UPDATE counters SET n = n + 1 WHERE id = $1 RETURNING n - 1", ""), "counters.n"},
		{"the first row", exec("INSERT INTO tries (o) VALUES ($1)", "") +
			scan("SELECT id FROM tries WHERE o = $1 ORDER BY id LIMIT 1", ""), ""},
		{"the latest of another kind", exec("INSERT INTO tries (o, kind) VALUES ($1, 'log')", "") +
			scan("SELECT id FROM tries WHERE o = $1 AND kind = 'bill' ORDER BY id DESC", ""), ""},
		{"rewritten", exec("UPDATE orders SET k = $2 WHERE id = $1", ", rand.Text()") + read, "orders.k"},
		{"written once", exec("UPDATE orders SET k = $2 WHERE id = $1 AND k IS NULL", ", rand.Text()") + read, ""},
		{"kept by an upsert", exec("INSERT INTO orders (id, k) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET n = 1",
			", rand.Text()") + read, ""},
		{"rewritten by an upsert", exec("INSERT INTO orders (id, k) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET k = excluded.k",
			", rand.Text()") + read, "orders.k"},
		{"counted up in Go", readTries + exec("UPDATE orders SET tries = $2 WHERE id = $1", ", n+1"), "orders.tries"},
		{"written back", readTries + exec("UPDATE orders SET tries = $2 WHERE id = $1", ", n"), ""},
		{"counts every error", readTries + "AFTER if err != nil {" + countUp + "}", "orders.tries"},
		{"counts and parks", readDue + countInto("unknown"), ""},
		{"counts and leaves it due", readDue + countInto("due"), "orders.tries"},
		{"counted up for other rows", `func() { for _, id := range os.Args {` + countUp + "} }()\n" + readTries, ""},
		{"counts declines", readTries + "AFTER if declined {" + countUp + "}", ""},
		{"counts successes", readTries + "AFTER if err == nil {" + countUp + "}", ""},
		{"another table's counter", readTries + exec("UPDATE jobs SET tries = tries + 1 WHERE id = $1", ""), ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			before, after, _ := strings.Cut(c.body, "AFTER")
			text := strings.NewReplacer("BODY", before, "AFTER", after).Replace(program)
			var got []string
			for _, ingredient := range flowtest.Only(t, text).Key.Ingredients {
				got = append(got, ingredient.Name)
			}
			if got := strings.Join(got, ", "); got != c.unstable {
				t.Errorf("got unstable ingredients %q, want %q", got, c.unstable)
			}
		})
	}
}

func TestKeysNameColumns(t *testing.T) {
	const program = `
type Order struct{ ID, Key string }

func (o *Order) fields() []any { return []any{&o.ID, &o.Key} }

type scanner interface{ Scan(...any) error }

func Collect(db *sql.DB, id string) {
	var o Order
	row := db.QueryRow("SELECT o.id, o.reference FROM orders o WHERE o.id = $1", id)
	BODY
	params := &stripe.ChargeParams{Customer: &id}
	params.SetIdempotencyKey("order-" + o.Key)
	charge.New(params)
}`
	for _, body := range []string{
		"row.Scan(&o.ID, &o.Key)",
		"row.Scan(o.fields()...)",
		"row.Scan(append(o.fields(), new(int))...)",
		"into := []any{&o.ID, &o.Key}; row.Scan(into...)",
		"func(row scanner) { row.Scan(&o.ID, &o.Key) }(row)",
	} {
		got := flowtest.Only(t, strings.Replace(program, "BODY", body, 1)).Key.Text
		if want := "order-{orders.reference}"; got != want {
			t.Errorf("%s: got key %q, want %q", body, got, want)
		}
	}
}

func TestNewRowKeysAWriteThatMovesNoMoney(t *testing.T) {
	const program = `
func Enrol(db *sql.DB, email string) {
	var key string
	BODY
	params := &stripe.CustomerParams{Email: &email}
	params.SetIdempotencyKey(key)
	customer.New(params)
}`
	for body, want := range map[string]int{
		`db.QueryRow("INSERT INTO users (email) VALUES ($1) RETURNING id", email).Scan(&key)`:    0,
		`db.QueryRow("INSERT INTO users (id) VALUES ($1) RETURNING id", rand.Text()).Scan(&key)`: 0,
		`key = rand.Text()`: 1,
	} {
		if got := flowtest.Only(t, strings.Replace(program, "BODY", body, 1)).Key.Ingredients; len(got) != want {
			t.Errorf("%s: got the ingredients %v, want %d", body, got, want)
		}
	}
}

func TestFieldThatIsSetOutOfSightMakesNoConstantKey(t *testing.T) {
	const program = `
type Order struct{ ID string }

func Collect() {
	var o Order
	params := &stripe.ChargeParams{}
	params.SetIdempotencyKey(fmt.Sprintf("order-%s", o.ID))
	charge.New(params)
}`
	if got := flowtest.Only(t, program).Key.Reuses; len(got) > 0 {
		t.Errorf("got the reuses %v, want none", got)
	}
}

func TestKeyThatIsReadBackBehindAClaim(t *testing.T) {
	const program = `
func Collect(db *sql.DB, id string) {
	const claim = "UPDATE orders SET state = 'charging' WHERE id = $1 AND state = 'due' RETURNING id"
	if db.QueryRow(claim, id).Scan(&id) != nil {
		return
	}
	var key string
	db.QueryRow("SELECT k FROM keys WHERE o = $1", id).Scan(&key)
	if key == "" {
		key = rand.Text()
		db.Exec("INSERT INTO keys (o, k) VALUES ($1, $2)", id, key)
	}
	params := &stripe.ChargeParams{}
	params.SetIdempotencyKey(key)
	charge.New(params)
}`
	if f := flowtest.Only(t, program); !f.Claimed || len(f.Key.Ingredients) > 0 {
		t.Errorf("got Claimed %t and the ingredients %v, want a claim and none", f.Claimed, f.Key.Ingredients)
	}
}
