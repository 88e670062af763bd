package robustness

type guardStrength int

const (
	unguarded guardStrength = iota
	claim
	lock
	nearMiss
)

// A guardKind is code around a payment. In it, FAIL stands for giving up with $err.
type guardKind struct {
	name     string
	strength guardStrength

	prepare   string // declares $conn, which lives as long as the guard is held
	take      string
	won, lost string // opposite conditions on what take declares, if anything is tested
	onSuccess string
	onFailure string

	declaration      string // at package level
	needsTransaction bool
}

func guardKinds() []guardKind {
	const (
		insert   = `"INSERT INTO payments (order_id) VALUES ($1) ON CONFLICT (order_id) DO NOTHING"`
		upsert   = `"INSERT INTO payments (order_id) VALUES ($1) ON CONFLICT (order_id) DO UPDATE SET seen = now()"`
		update   = `"UPDATE orders SET state = 'paying' WHERE id = $1 AND state = 'due'"`
		lease    = `"UPDATE orders SET held_until = now() + interval '5 minutes' WHERE id = $1 AND held_until < now()"`
		orFail   = "\nif $err != nil {\nFAIL\n}\n"
		record   = `$db.ExecContext($ctx, ` + insert + `, $order)`
		connect  = `$conn, $err := $db.Conn($ctx)` + orFail
		tryLock  = "var $held bool\n" + `if $err := $conn.QueryRowContext($ctx, "SELECT pg_try_advisory_lock(7)").Scan(&$held); $err != nil {` + "\nFAIL\n}"
		waitLock = `if _, $err := $conn.ExecContext($ctx, "SELECT pg_advisory_lock(7)"); $err != nil {` + "\nFAIL\n}"
		unlock   = `$conn.ExecContext($ctx, "SELECT pg_advisory_unlock(7)")`
	)
	countRows := func(handle, statement string) string {
		return "$result, $err := " + handle + ".ExecContext($ctx, " + statement + ", $order)" + orFail +
			"$rows, $err := $result.RowsAffected()" + orFail
	}
	return []guardKind{
		{name: "none", strength: unguarded},

		{name: "insert", strength: claim, take: countRows("$db", insert), won: "$rows == 1", lost: "$rows != 1"},
		{
			name: "conditional update", strength: claim, take: countRows("$db", update), won: "$rows > 0",
			lost: "$rows == 0",
		},
		{
			name: "insert returning", strength: claim,
			take: lines(
				`var $row int64`,
				`$scanned := $db.QueryRowContext($ctx, `+insert+`+" RETURNING id", $order).Scan(&$row)`,
				`if $err := $scanned; $err != nil && !errors.Is($err, sql.ErrNoRows) {`, `FAIL`, `}`),
			won: "$scanned == nil", lost: "$scanned != nil",
		},

		{name: "lease", strength: lock, take: countRows("$db", lease), won: "$rows == 1", lost: "$rows != 1"},
		{
			name: "try-lock", strength: lock, prepare: connect, take: tryLock, won: "$held", lost: "!$held",
			onSuccess: unlock, onFailure: unlock,
		},
		{name: "blocking lock", strength: lock, prepare: connect, take: waitLock, onSuccess: unlock, onFailure: unlock},

		{
			name: "claim with its outcome dropped", strength: nearMiss,
			take: "if _, $err := " + record + "; $err != nil {\nFAIL\n}",
		},
		{name: "claim after the call", strength: nearMiss, onSuccess: record},
		{
			name: "claim the wrong way round", strength: nearMiss, take: countRows("$db", insert), won: "$rows == 0",
			lost: "$rows != 0",
		},
		{
			name: "claim for large amounts only", strength: nearMiss, take: countRows("$db", insert),
			won: "$rows == 1 || $amount < 100", lost: "$rows != 1 && $amount >= 100",
		},
		{name: "upsert", strength: nearMiss, take: countRows("$db", upsert), won: "$rows == 1", lost: "$rows != 1"},
		{
			name: "claim in the open transaction", strength: nearMiss, needsTransaction: true,
			take: countRows("$tx", insert), won: "$rows == 1", lost: "$rows != 1",
		},
		{
			name: "read before the call", strength: nearMiss,
			take: lines(
				`var $paid bool`,
				`if $err := $db.QueryRowContext($ctx, "SELECT paid FROM orders WHERE id = $1", $order).Scan(&$paid); $err != nil {`, `FAIL`, `}`),
			won: "!$paid", lost: "$paid", onSuccess: record,
		},
		{
			name: "map in memory", strength: nearMiss, declaration: "var $seen sync.Map",
			take: `_, $known := $seen.LoadOrStore($order, true)`, won: "!$known", lost: "$known",
		},
		{
			name: "try-lock with its answer dropped", strength: nearMiss, prepare: connect, take: tryLock,
			onSuccess: unlock, onFailure: unlock,
		},
		{name: "lock released before the call", strength: nearMiss, prepare: connect, take: lines(waitLock, unlock)},
	}
}
