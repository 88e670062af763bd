package guard_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

func TestJobThatIsPutBackAfterAFailure(t *testing.T) {
	const text = `
type job struct {
	id    string
	tries int
}

func Work(db *sql.DB) {
	jobs := make(chan job)
	go func() {
		for j := range jobs {
			handle(db, j)
		}
	}()
	for range time.Tick(time.Second) {
		var j job
		const take = "UPDATE jobs SET status = 'running' WHERE status = 'queued' RETURNING id, tries"
		if db.QueryRow(take).Scan(&j.id, &j.tries) == nil {
			START
		}
	}
}

func handle(db *sql.DB, j job) {
	if _, err := charge.New(&stripe.ChargeParams{Customer: &j.id}); err != nil {
		var refusal *stripe.Error
		errors.As(err, &refusal)
		status := "failed"
		if TEST {
			status = "queued"
		}
		db.Exec("UPDATE jobs SET status = $1 WHERE id = $2", status, j.id)
	}
}`
	for _, start := range []string{"handle(db, j)", "go handle(db, j)", "jobs <- j"} {
		for test, claimed := range map[string]bool{
			"j.tries < 3":                                         false,
			"refusal.Type == stripe.ErrorTypeCard":                true,
			"j.tries < 3 && refusal.Type == stripe.ErrorTypeCard": true,
		} {
			flows := flowtest.Flows(t, strings.NewReplacer("START", start, "TEST", test).Replace(text))
			i := slices.IndexFunc(flows, func(f *payment.Flow) bool { return f.Trigger.Kind == payment.Timer })
			if i < 0 || flows[i].Claimed != claimed {
				t.Errorf("%s, put back if %s: want a flow on a timer whose Claimed is %t", start, test, claimed)
			}
		}
	}
}
