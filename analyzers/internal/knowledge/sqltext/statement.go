// Package sqltext tells, from its tokens, whether a SQL statement can serve as
// a claim or a lock. It knows PostgreSQL, MySQL and SQLite.
package sqltext

// A Statement is what the text of a statement shows.
type Statement struct {
	Kind  Kind
	Table string // lower case, without schema or quotes; "" if there is none
	Name  string // for messages, as in "INSERT INTO receipts" or "pg_try_advisory_lock"

	// Identity lists the bound values, counting from zero, that competitors must
	// agree on to collide: those of the conflict columns, of an UPDATE's equality
	// tests, or of a lock's name.
	Identity []int
	// Named lists those of an insert's conflict columns that are bound from a record:
	// by the placeholder's name, or by the column's own if the text lists no columns.
	Named []string
	// Guessed says that an insert names no conflict column, so that Identity
	// lists all its values and any of them may be the unique one.
	Guessed bool
	// Generated says that the statement itself makes the identity anew each time,
	// as with gen_random_uuid() or now().
	Generated bool

	Returns bool // it returns rows
	Flag    bool // it returns one row whose first column is true or positive for the winner only
	Session bool // a lock that belongs to the connection and not to a transaction

	// From and To are the literals, if they are literals, that an UPDATE tests a
	// column for and sets it to. A plain UPDATE has only To.
	From, To []string

	// Columns are the names in the conditions of a SELECT ... FOR UPDATE, or those
	// that an UPDATE sets other than from themselves.
	Columns []string
}

// A Kind classifies a statement.
type Kind int

// The kinds of statement.
const (
	Other      Kind = iota
	Select          // a read that locks nothing
	Insert          // the loser gets a unique violation
	InsertOnce      // the loser changes no row: DO NOTHING, IGNORE, a conditional upsert
	Upsert          // always succeeds
	Update          // tests no column that it changes
	UpdateOnce      // tests a column that it changes, leases rows with SKIP LOCKED, or is DELETE ... RETURNING
	Delete
	LockRows // SELECT ... FOR UPDATE
	TryLock  // an advisory lock that answers with a flag
	WaitLock // an advisory lock that blocks
	Unlock
	Begin
	Commit
	Rollback
)
