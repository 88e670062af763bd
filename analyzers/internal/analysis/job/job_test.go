package job_test

import (
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
)

// The worker's key is the payload, which is the time at which the job was enqueued.
const jobs = `
func Register(mux *asynq.ServeMux) {
	mux.HandleFunc("fee", func(_ context.Context, task *asynq.Task) error {
		params := &stripe.ChargeParams{}
		params.SetIdempotencyKey(string(task.Payload()))
		_, err := charge.New(params)
		return err
	})
	mux.HandleFunc("mail", func(context.Context, *asynq.Task) error { return nil })
}

func enqueue(c *asynq.Client, kind string, options ...asynq.Option) {
	c.Enqueue(asynq.NewTask(kind, []byte(time.Now().String())), options...)
}

func won(db *sql.DB) (ok bool) {
	db.QueryRow("SELECT pg_try_advisory_lock(1)").Scan(&ok)
	return ok
}

func Run(c *asynq.Client, db *sql.DB) { BODY }
-- github.com/hibiken/asynq/asynq.go --
type (
	Client   struct{}
	ServeMux struct{}
	Task     struct{}
	Option   interface{ option() }
)

func NewTask(string, []byte, ...Option) *Task { return nil }
func Unique(time.Duration) Option { return nil }
func MaxRetry(int) Option { return nil }
func (*Task) Payload() []byte { return nil }
func (*Client) Enqueue(*Task, ...Option) (any, error) { return nil, nil }
func (*ServeMux) HandleFunc(string, func(context.Context, *Task) error) {}
`

func TestJobsThatEveryReplicaEnqueues(t *testing.T) {
	const hourly = "for range time.Tick(time.Hour) "
	for body, want := range map[string]string{
		`enqueue(c, "fee")`:                                       "stable",
		hourly + `{ enqueue(c, "fee") }`:                          "clock",
		`enqueue(c, "fee");` + hourly + `{ enqueue(c, "mail") }`:  "stable",
		hourly + `{ if won(db) { enqueue(c, "fee") } }`:           "stable",
		hourly + `{ won(db); enqueue(c, "fee") }`:                 "clock",
		hourly + `{ enqueue(c, "fee", asynq.Unique(time.Hour)) }`: "stable",
	} {
		if got := flowtest.Each(t, strings.Replace(jobs, "BODY", body, 1), flowtest.Key); got != want {
			t.Errorf("%s: the key is %s, want %s", body, got, want)
		}
	}
}

func TestWorkerOfJobsWithOneAttempt(t *testing.T) {
	for body, want := range map[string]string{
		`enqueue(c, "fee")`:                                       "consumer",
		`enqueue(c, "fee", asynq.MaxRetry(0))`:                    "none",
		`enqueue(c, "fee", asynq.MaxRetry(3))`:                    "consumer",
		`enqueue(c, "fee", asynq.MaxRetry(0)); enqueue(c, "fee")`: "consumer",
		`enqueue(c, "mail", asynq.MaxRetry(0))`:                   "consumer",
	} {
		if got := flowtest.Each(t, strings.Replace(jobs, "BODY", body, 1), flowtest.Scopes); got != want {
			t.Errorf("%s: got the scopes %s, want %s", body, got, want)
		}
	}
}
