package guard_test

import (
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
)

// around returns a program whose function Run has the given body.
func around(body string) string {
	return `
type execer interface{ Exec(string, ...any) (sql.Result, error) }

var errTaken = errors.New("taken")

func claim(db execer, id string) (bool, error) {
	result, err := db.Exec("INSERT INTO claims (id) VALUES ($1) ON CONFLICT DO NOTHING", id)
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n == 1, err
}

func first(db execer, id string) bool { won, _ := claim(db, id); return won }

func mustClaim(db execer, id string) error {
	if !first(db, id) {
		return errTaken
	}
	return nil
}

func logged(db execer, id string) (won bool) {
	defer func() { log.Print(won) }()
	return first(db, id)
}

func lock(db *sql.Conn) (ok bool) {
	db.QueryRowContext(nil, "SELECT pg_try_advisory_lock(1)").Scan(&ok)
	return ok
}

func unlock(db *sql.Conn) { db.ExecContext(nil, "SELECT pg_advisory_unlock(1)") }

func begin(db *sql.DB) *sql.Tx {
	tx, err := db.Begin()
	if err != nil {
		panic(err)
	}
	return tx
}

func pay() { charge.New(&stripe.ChargeParams{}) }

func Run(db *sql.DB, conn *sql.Conn, id string, flag bool) {` + body + `}
-- schema.sql --
CREATE TABLE claims (id text PRIMARY KEY);
`
}

// A guard holds if only its winner gets to the call.
func TestWhoReachesTheCall(t *testing.T) {
	for body, want := range map[string]string{
		"if won, err := claim(db, id); err == nil && won { pay() }":                     "claim",
		"if !first(db, id) { return }; pay()":                                           "claim",
		"if mustClaim(db, id) == nil { pay() }":                                         "claim",
		"if logged(db, id) { pay() }":                                                   "claim",
		"skip := !first(db, id); log.Print(id); if !skip { pay() }":                     "claim",
		"func() { if first(db, id) { pay() } }()":                                       "claim",
		"if _, err := claim(db, id); err == nil { pay() }":                              "none",
		"if !first(db, id) { pay() }":                                                   "none",
		"if flag || first(db, id) { pay() }":                                            "none",
		"pay(); first(db, id)":                                                          "none",
		"defer pay(); if !first(db, id) { return }":                                     "none",
		"if first(db, rand.Text()) { pay() }":                                           "none",
		"if err := mustClaim(db, id); err == nil || errors.Is(err, errTaken) { pay() }": "none",
	} {
		if got := flowtest.Each(t, around(body), flowtest.Defences); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func TestLocksAndTransactions(t *testing.T) {
	for body, want := range map[string]string{
		"if lock(conn) { defer unlock(conn); pay() }":                       "lock",
		"if lock(conn) { unlock(conn); pay() }":                             "none",
		"lock(conn); pay()":                                                 "none",
		"if tx := begin(db); first(tx, id) && tx.Commit() == nil { pay() }": "claim",
		"if tx := begin(db); first(tx, id) { tx.Rollback(); pay() }":        "none",
		"if tx := begin(db); first(tx, id) { pay(); tx.Commit() }":          "none",
		"if tx := begin(db); first(db, id) { pay(); tx.Commit() }":          "claim",
	} {
		if got := flowtest.Each(t, around(body), flowtest.Defences); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}
