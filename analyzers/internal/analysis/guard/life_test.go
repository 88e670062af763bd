package guard_test

import (
	"fmt"
	"testing"
)

// claims returns the start of a body that goes on only if a statement changes a row.
func claims(query, args string) string {
	return "if !s.Won(`" + query + "`, id" + args + ") { return nil }\n"
}

func TestReleases(t *testing.T) {
	due := claims("UPDATE orders SET status = $2 WHERE id = $1 AND status = $3", ", Charging, Due")
	after := func(undo string) string { return "if err := pay(id); err != nil { " + undo + " }; return nil" }
	runs := func(query string) string { return after("s.db.Exec(`" + query + "`, id)") }
	insert := claims("INSERT INTO orders (id, status) VALUES ($1, 'charging') ON CONFLICT DO NOTHING", "")
	const partial = `
-- migrations/1_orders.sql --
CREATE TABLE orders (id text, status text);
CREATE UNIQUE INDEX ON orders (id) WHERE status <> 'failed';`
	checkDefences(t, []storageCase{
		{"kept", "claim", due + "return pay(id)", ""},
		{"its condition stays true", "",
			claims("UPDATE orders SET status = $2 WHERE id = $1 AND status = $3", ", Due, Due") + "return pay(id)", ""},
		{"back to due", "lease", due + after("s.Set(id, Due)"), ""},
		{"on to failed", "claim", due + after("s.Set(id, Failed)"), ""},
		{"back to due after a decline", "claim", due + after("if declined(err) { s.Set(id, Due) }"), ""},
		{"back to due unless declined", "lease",
			due + after("if declined(err) { s.Set(id, Failed) } else { s.Set(id, Due) }"), ""},
		{"failed may be claimed", "lease",
			claims("UPDATE orders SET status = 'charging' WHERE id = $1 AND status NOT IN ('charging', 'paid')", "") +
				after("s.Set(id, Failed)"), ""},
		{"a flag is cleared", "lease", claims("UPDATE orders SET busy = true WHERE id = $1 AND NOT busy", "") +
			runs("UPDATE orders SET busy = false WHERE id = $1"), ""},
		{"a time is cleared", "lease", claims("UPDATE orders SET began = now() WHERE id = $1 AND began IS NULL", "") +
			runs("UPDATE orders SET began = NULL WHERE id = $1"), ""},
		{"another column is cleared", "claim", claims("UPDATE orders SET began = now() WHERE id = $1 AND began IS NULL", "") +
			runs("UPDATE orders SET note = NULL WHERE id = $1"), ""},
		{"out of a partial index", "lease", insert + after("s.Set(id, Failed)"), partial},
		{"still in a partial index", "claim", insert + after("s.Set(id, Due)"), partial},
		{"an upsert takes a failed row over", "lease", claims(`INSERT INTO orders (id, status) VALUES ($1, 'charging')
			ON CONFLICT (id) DO UPDATE SET status = 'charging' WHERE orders.status = 'failed'`, "") +
			after("s.Set(id, Failed)"), ""},
	})
}

func TestLeaseTerms(t *testing.T) {
	holds := func(until, args string) string {
		return claims("UPDATE orders SET until = "+until+" WHERE id = $1 AND until < now()", args) + "return pay(id)"
	}
	due := claims("UPDATE orders SET status = 'charging', began = now() WHERE id = $1 AND status = 'due'", "") +
		"return pay(id)"
	const oneByOne = `func Sweep(s Store) {
		var id string
		s.db.QueryRow("SELECT id FROM orders WHERE status = 'charging' AND began < now() - interval '10 minutes'").Scan(&id)
		%s
		s.Set(id, Due)
	}`
	sweep := func(query, args string) string {
		return "func Sweep(s Store) { s.db.Exec(`" + query + "`" + args + ") }"
	}
	checkDefences(t, []storageCase{
		{"in SQL", "lease 5 min", holds("now() + interval '5 minutes'", ""), ""},
		{"in Go", "lease 5 min", holds("$2", ", time.Now().Add(5*time.Minute)"), ""},
		{"in seconds", "lease 2 min", holds("now() + make_interval(secs => $2)", ", (2*time.Minute).Seconds()"), ""},
		{"as text", "lease 10 min", holds("now() + $2::interval", `, "10 minutes"`), ""},
		{"in a null type", "lease 1 h", holds("$2", ", sql.NullTime{Time: time.Now().Add(time.Hour), Valid: true}"), ""},
		{"in Unix time", "lease 1 min", claims("UPDATE orders SET until = $2 WHERE id = $1 AND until < $3",
			", time.Now().Unix()+60, time.Now().Unix()") + "return pay(id)", ""},
		{"from its old value", "lease 5 min", holds("until + interval '5 minutes'", ""), ""},
		{"a billing period", "claim", holds("$2", ", time.Now().AddDate(0, 1, 0)"), ""},
		{"not shown", "claim", holds("$2", ", time.Now().Add(TTL())"), `var TTL func() time.Duration`},
		{"swept by age", "lease 10 min", due, sweep("UPDATE orders SET status = $1 WHERE status = $2 AND began < $3",
			", Due, Charging, time.Now().Add(-10*time.Minute)")},
		{"swept at start-up", "lease", due, sweep("UPDATE orders SET status = 'due' WHERE status = 'charging'", "")},
		{"declines are swept", "claim", due,
			sweep("UPDATE orders SET status = 'due' WHERE status = 'failed' AND began < now() - interval '1 hour'", "")},
		{"swept aside", "claim", due,
			sweep("UPDATE orders SET status = 'stuck' WHERE status = 'charging' AND began < now() - interval '1 hour'", "")},
		{"swept one by one", "lease 10 min", due, fmt.Sprintf(oneByOne, "")},
		{"reconciled one by one", "claim", due,
			fmt.Sprintf(oneByOne, "if _, err := charge.Get(id, nil); err == nil { return }")},
		{"a version that is read", "lease", `var v int; s.db.QueryRow("SELECT v FROM orders WHERE id = $1", id).Scan(&v)
			` + claims("UPDATE orders SET v = v + 1 WHERE id = $1 AND v = $2", ", v") + "return pay(id)", ""},
		{"a version that is sent", "claim",
			claims("UPDATE orders SET v = v + 1 WHERE id = $1 AND v = $2", ", os.Args[1]") + "return pay(id)", ""},
		{"reset by hand", "claim", due,
			sweep("UPDATE orders SET status = 'due' WHERE status = 'charging' AND id = $1", ", os.Args[1]")},
	})
}

func TestAgeLimits(t *testing.T) {
	const read = "o, err := s.Order(id); if err != nil { return err }\n"
	refuses := func(test string) string { return read + "if " + test + " { return nil }; return pay(id)" }
	checkDefences(t, []storageCase{
		{"since", "age limit 23 h", refuses("time.Since(o.Placed) > 23*time.Hour"), ""},
		{"in hours", "age limit 20 h", refuses("time.Since(o.Placed).Hours() >= 20"), ""},
		{"before a cut-off", "age limit 12 h", refuses("o.Placed.Before(time.Now().Add(-12*time.Hour))"), ""},
		{"in Unix time", "age limit 1 h", refuses("time.Now().Unix()-o.Placed.Unix() > 3600"), ""},
		{"too long", "", refuses("o.Placed.Before(time.Now().AddDate(0, 0, -3))"), ""},
		{"too young", "", refuses("time.Since(o.Placed) < time.Hour"), ""},
		{"a predicate", "age limit 1 h", refuses("!fresh(o)"),
			`func fresh(o *Order) bool { return !time.Now().After(o.Placed.Add(time.Hour)) }`},
		{"a validator", "age limit 1 h", read + "if err := fresh(o); err != nil { return err }; return pay(id)",
			`func fresh(o *Order) error { if time.Since(o.Placed) > time.Hour { return ErrNotFound }; return nil }`},
		{"on some paths only", "", refuses(`o.Intent != "" && time.Since(o.Placed) > time.Hour`), ""},
		{"by a time that each run moves", "", read + `if time.Since(o.Placed) > time.Hour { return nil }
			s.db.Exec("UPDATE orders SET placed_at = $2 WHERE id = $1", id, time.Now()); return pay(id)`, ""},
	})
}

func TestClaimsBySchema(t *testing.T) {
	schema := func(columns string) string {
		return "\n-- migrations/1_orders.sql --\nCREATE TABLE orders (" + columns + ");"
	}
	once := func(columns, values, args string) string {
		return claims("INSERT INTO orders ("+columns+") VALUES ("+values+") ON CONFLICT DO NOTHING", args) + "return pay(id)"
	}
	flagged := func(returning, test string) string {
		return `var n int; var flag bool
			err := s.db.QueryRow("INSERT INTO orders (id) VALUES ($1) ON CONFLICT (id) DO UPDATE SET n = 1 RETURNING ` +
			returning + `", id).Scan(&n, &flag)
			if err != nil || ` + test + ` { return err }; return pay(id)`
	}
	checkDefences(t, []storageCase{
		{"unique", "claim", once("id", "$1", ""), schema("id text UNIQUE")},
		{"no index", "", once("id", "$1", ""), schema("id text")},
		{"altered out of sight", "claim", once("id, note", "$1, ''", ""), schema("id text")},
		{"a new value through a wrapper", "", once("id, n", "$1, $2", ", rand.Text()"), schema("id text, n text UNIQUE")},
		{"beside a new value", "claim", once("id, n", "$1, $2", ", rand.Text()"), schema("id text UNIQUE, n text UNIQUE")},
		{"a bound NULL", "", once("id, n", "$1, $2", ", nil"), schema("id text, n text, UNIQUE (id, n)")},
		{"the winner's flag", "claim", flagged("n, xmax = 0", "!flag"), ""},
		{"the loser's flag", "claim", flagged("n, xmax <> 0", "flag"), ""},
		{"the loser's flag, the wrong way round", "", flagged("n, xmax <> 0", "!flag"), ""},
		{"not the flag", "", flagged("n, xmax = 0", "n == 0"), ""},
	})
}
