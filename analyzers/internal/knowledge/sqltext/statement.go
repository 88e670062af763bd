// Package sqltext reads SQL from its tokens: [Classify] tells what a query writes,
// tests and returns, and whether it can serve as a claim or a lock; [Edits] tells
// what a migration does to tables. It knows PostgreSQL, MySQL and SQLite, and
// passes over what it does not know.
package sqltext

import "time"

// Gap stands in a statement's text for a piece that only the running program knows.
const Gap = "_x_"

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
	Session bool // a lock that belongs to the connection and not to a transaction

	// Flag says that it returns one row in which a column, the first unless FlagAt
	// says otherwise, is true or positive for the winner only; or, if FlagsLoser is
	// set, for the loser only. A SELECT that counts rows or asks if any exists wins if it finds one.
	Flag       bool
	FlagAt     int
	FlagsLoser bool

	// Columns are the names in the conditions of a SELECT ... FOR UPDATE, or those
	// that an UPDATE sets other than from themselves.
	Columns []string

	Query string // its name in a comment, as sqlc writes it: "-- name: CreatePayment :one"

	Writes   []Write  // an INSERT's columns with their values, or an UPDATE's SET list
	OnRepeat []Write  // an upsert's DO UPDATE or ON DUPLICATE KEY UPDATE list
	Conflict []string // the conflict columns that an INSERT names
	Results  []Result // the SELECT or RETURNING list, in order
	// Tests are the conditions that every row it reads or changes must meet: the
	// terms that AND joins in its WHERE clause, and in that of a subquery or common
	// table expression that picks its rows.
	Tests []Test
	// Touch says that an insert's loser is counted as changing a row if the
	// connection counts found rows, as with MySQL's ON DUPLICATE KEY UPDATE id = id.
	Touch bool
	// Newest says that a SELECT sorts its rows in descending order, as to find the latest.
	Newest bool
	// Tallies says that a SELECT counts its rows or takes their maximum, as to number the next one.
	Tallies bool
	// Constraint is the name that an insert gives in ON CONFLICT ON CONSTRAINT.
	Constraint string
	// Checked says that an insert adds no row if its own WHERE NOT EXISTS finds one.
	// That read is not atomic with the write: two runs at once both pass it.
	Checked bool
}

// A Write gives a column a value.
type Write struct {
	Column string // lower case, unquoted; "" if an INSERT lists no columns
	Value  Expr
}

// A Result is one item of a SELECT or RETURNING list.
type Result struct {
	Name  string // its alias, or else its column; "*" for all columns of Table
	Table string // the table that Value's column belongs to, with aliases resolved; "" if that is not clear
	Value Expr
}

// A Test compares a column with a value.
type Test struct {
	Column string
	Table  string // the column's, with aliases resolved; "" if that is not clear
	// "=", "<>", "<", "<=", ">", ">=", "in", "not in", "is null", "is not null"; a bare flag is "= true" or "= false".
	Operator string
	Values   []Expr // one, or those of a list
	Optional bool   // it is one side of an OR, as in "until IS NULL OR until < now()"
}

// An Expr is as much of an expression as the analysis needs.
type Expr struct {
	Kind ExprKind
	// Text is a Literal's value without quotes, the column of a Column or Step, or
	// the name of a Bound value that has one.
	Text  string
	Index int // of a Bound value, counting from zero; -1 if it is bound by name
	// Offset is what is added to the clock or to the column: -23h in
	// "now() - interval '23 hours'". A month counts as 30 days. Vague says that
	// something is added and the text does not show how much; Index is then the
	// bound value that does, or -1.
	Offset time.Duration
	Vague  bool
	// Unit is what each 1 of that bound value adds: -1s in "now() - $1 * interval
	// '1 second'", and -1ns in "now() - $1::interval", where it is a time.Duration.
	Unit time.Duration
}

// An ExprKind classifies an Expr. Casts, parentheses and functions that only
// respell a value are seen through, and COALESCE is its first argument. In an
// upsert, excluded.a and VALUES(a) are the value that the insert gives to a.
type ExprKind int

// The kinds of expression.
const (
	Opaque    ExprKind = iota
	Literal            // a string, number, true, false or null
	Bound              // a placeholder
	Column             // a column as it is
	Step               // a column plus or minus something: "tries + 1"
	Clock              // now() and its likes, with an Offset
	Date               // the clock cut to a day or more: current_date
	Generated          // a new value each time: gen_random_uuid(), nextval(), a serial column's default
)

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
