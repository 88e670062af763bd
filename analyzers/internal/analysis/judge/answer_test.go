package judge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// handling returns a webhook's handler with the given body.
func handling(body string) string {
	return `
func claimed(db *sql.DB, id string) bool {
	result, err := db.Exec("INSERT INTO claims (id) VALUES ($1) ON CONFLICT DO NOTHING", id)
	if err != nil {
		return false
	}
	n, _ := result.RowsAffected()
	return n == 1
}

func locked(db *sql.Conn) (ok bool) {
	db.QueryRowContext(nil, "SELECT pg_try_advisory_lock(1)").Scan(&ok)
	return ok
}

func paid(id string) (bool, error) {
	found := paymentintent.List(&stripe.PaymentIntentListParams{Customer: &id})
	return found.Next(), found.Err()
}

func recent(event stripe.Event) bool { return time.Since(time.Unix(event.Created, 0)) < 20*time.Hour }

func pay(customer, card, key string) error {
	params := &stripe.PaymentIntentParams{Customer: &customer, PaymentMethod: &card, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := paymentintent.New(params)
	return err
}

func Handle(db *sql.DB, conn *sql.Conn, event stripe.Event, cards []string) {
	id := event.GetObjectValue("id")
	log.Print(id)
` + body + "\n}"
}

// holds spells the ways to pay twice that a flow holds against.
func holds(f *payment.Flow) string {
	var names []string
	for name, answer := range map[string]payment.Answer{"repeat": f.Repeat, "race": f.Race, "replay": f.Replay} {
		if answer.Holds {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestWhatEachDefenceHoldsAgainst(t *testing.T) {
	const unpaid = "if found, err := paid(id); err == nil && !found"
	const stableKey, randomKey = `{ pay(id, "", id) }`, `{ pay(id, "", rand.Text()) }`
	for body, want := range map[string]string{
		randomKey:                               "",
		stableKey:                               "race repeat",
		"if claimed(db, id)" + randomKey:        "race repeat replay",
		unpaid + randomKey:                      "repeat replay",
		"if locked(conn)" + randomKey:           "race",
		unpaid + " && locked(conn)" + randomKey: "race repeat replay",
		"if recent(event)" + stableKey:          "race repeat replay",
		"if recent(event)" + randomKey:          "",
		// A claim before a retry does not stop the attempts.
		`if claimed(db, id) { for pay(id, "", rand.Text()) != nil {} }`: "race replay",
	} {
		if got := flowtest.Each(t, handling(body), holds); got != want {
			t.Errorf("%s: holds against %q, want %q", body, got, want)
		}
	}
}

func TestIngredients(t *testing.T) {
	for body, want := range map[string]string{
		`pay(id, "", id+time.Now().Format(time.DateOnly))`:                        "stable",
		`pay(id, "", id+time.Now().Format(time.RFC3339))`:                         "clock",
		`pay(id, "", cmp.Or(id, rand.Text()))`:                                    "random",
		`pay(id, "", "")`:                                                         "missing",
		`for i := range 3 { if pay(id, "", fmt.Sprint(id, i)) == nil { break } }`: "attempt",
		`for i, c := range cards { pay(c, "", fmt.Sprint(id, i)) }`:               "stable",
	} {
		if got := flowtest.Each(t, handling(body), flowtest.Key); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func TestWhatARetrySends(t *testing.T) {
	describe := func(f *payment.Flow) string {
		for _, s := range f.Scopes {
			if s.Kind == payment.Retry {
				return fmt.Sprintf("fallback %q, key varies %t", s.Fallback, s.KeyVaries)
			}
		}
		return "no retry"
	}
	const declined = `var refusal *stripe.Error
		if !errors.As(err, &refusal) || refusal.Type != stripe.ErrorTypeCard { return }`
	for body, want := range map[string]string{
		`for range 3 { if pay(id, "", id) == nil { return } }`:                  `fallback "", key varies false`,
		`for _, c := range cards { if pay(id, c, id+c) == nil { return } }`:     `fallback "card", key varies true`,
		`for _, c := range cards { err := pay(id, c, id+c); ` + declined + ` }`: "no retry",
		`for _, c := range cards { if pay(c, "", c) == nil { return } }`:        "no retry",
		`if pay(id, "a", id) != nil { pay(id, "b", id) }`:                       `fallback "card", key varies false; no retry`,
	} {
		if got := flowtest.Each(t, handling(body), describe); got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

// A flow lists only so many of the calls on its other ways, and counts them all.
func TestMaxForks(t *testing.T) {
	for calls, want := range map[int]int{65: 64, 66: 64, 10: 9} {
		f := flowtest.Only(t, `
			func Handle(stripe.Event) { each() }
			func one() { charge.New(nil) }
			func each() {`+strings.Repeat("one(); ", calls)+"}")
		if len(f.Forks) != want || f.Ways != calls {
			t.Errorf("%d calls: got %d forks of %d ways, want %d", calls, len(f.Forks), f.Ways, want)
		}
	}
}

// Below three functions a formula keeps its sources, but not its constants.
func TestMaxNesting(t *testing.T) {
	formula := func(depth int, core string) string {
		key := strings.Repeat("strings.TrimPrefix(", depth) + core + strings.Repeat(`, "x")`, depth)
		return flowtest.Only(t, handling(`pay(id, "", `+key+")")).Key.Formula
	}
	for depth, seen := range map[int]bool{3: true, 4: false} {
		if differs := formula(depth, `"a"+id`) != formula(depth, `"b"+id`); differs != seen {
			t.Errorf("at depth %d: another constant changes the formula is %t", depth, differs)
		}
		if formula(depth, "id") == formula(depth, "id+event.Account") {
			t.Errorf("at depth %d: another source leaves the formula alone", depth)
		}
	}
}
