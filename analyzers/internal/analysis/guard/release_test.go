package guard_test

import (
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
)

func TestClaimReleasedAfterFailure(t *testing.T) {
	const text = `
var ErrDeclined, ErrUnavailable = errors.New("declined"), errors.New("unavailable")

func Serve(db *sql.DB, id string) {
	if err := pay(db, id); TEST {
		db.Exec("DELETE FROM claims WHERE id = $1", id)
	}
}

func pay(db *sql.DB, id string) error {
	result, err := db.Exec("INSERT INTO claims (id) VALUES ($1) ON CONFLICT DO NOTHING", id)
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return nil
	}
	_, err = charge.New(&stripe.ChargeParams{})
	var refusal *stripe.Error
	switch {
	case err == nil:
		return nil
	case errors.As(err, &refusal) && refusal.Type == stripe.ErrorTypeCard:
		return fmt.Errorf("%w: %w", ErrDeclined, err)
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

func hasType(err error) bool {
	var e *stripe.Error
	return errors.As(err, &e) && (e.Type == stripe.ErrorTypeCard || e.Type == stripe.ErrorTypeAPI)
}`
	for test, claimed := range map[string]bool{
		"errors.Is(err, ErrDeclined)":                true,
		"err != nil":                                 false,
		"errors.Is(err, ErrUnavailable)":             false,
		"err != nil && !errors.Is(err, ErrDeclined)": false,
		"hasType(err)":                               false,
	} {
		if got := flowtest.Only(t, strings.Replace(text, "TEST", test, 1)).Claimed; got != claimed {
			t.Errorf("released if %s: claimed is %t", test, got)
		}
	}
}

func TestMiddlewareThatLetsReadsBy(t *testing.T) {
	const text = `
func Mount(mux *http.ServeMux, db *sql.DB) { mux.Handle("VERB /pay", once(db, http.HandlerFunc(pay))) }

func once(db *sql.DB, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			result, _ := db.Exec("INSERT INTO seen (key) VALUES ($1) ON CONFLICT DO NOTHING", r.Header.Get("Idempotency-Key"))
			if n, _ := result.RowsAffected(); n == 0 {
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}

func pay(http.ResponseWriter, *http.Request) { charge.New(&stripe.ChargeParams{}) }`
	// A route that takes any verb is taken to be paid through by POST.
	for verb, claimed := range map[string]bool{"POST ": true, "GET ": false, "": true} {
		if got := flowtest.Only(t, strings.Replace(text, "VERB ", verb, 1)).Claimed; got != claimed {
			t.Errorf("route %q: claimed is %t", verb, got)
		}
	}
}
