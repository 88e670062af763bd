package catalog

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A Library is the rows of one library, under the heading that the manual lists it.
type Library struct {
	Topic string
	Name  string
	Rows  []Row
}

// Libraries returns the built-in rows, library by library.
func Libraries() []Library {
	return slices.Concat(
		topic("Stripe", stripeHelpers()),
		topic("Standard library", standard()),
		topic("HTTP clients", httpClients()),
		topic("Retries", retriers()),
		topic("Message brokers", brokers()),
		topic("Jobs and functions", jobs()),
		topic("Durable execution", workflows()),
		topic("SQL", databases()),
		topic("Other stores", stores()),
		topic("Schedulers", schedulers()),
		topic("Locks", locks()),
		topic("Identifiers", identifiers()),
		topic("Routers and RPC", routers()),
		topic("Injection and containers", containers()),
		topic("Servers, logs and errors", plumbing()),
	)
}

// The functions below let a table be written one line to a row. In each of them
// a string is a list, separated by spaces, and the rows are all the combinations.

func topic(name string, libraries []Library) []Library {
	for i := range libraries {
		libraries[i].Topic = name
	}
	return libraries
}

func library(name string, packages ...[]Row) Library {
	return Library{Name: name, Rows: slices.Concat(packages...)}
}

// in places rows in packages.
func in(paths string, lines ...[]Row) []Row {
	var rows []Row
	for path := range strings.FieldsSeq(paths) {
		for _, line := range lines {
			for _, row := range line {
				row.Package = path
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// top gives roles to package-level functions, variables and constants.
func top(names string, roles ...Role) []Row {
	rows := make([]Row, len(roles))
	for i, role := range roles {
		rows[i] = Row{Names: strings.Fields(names), Role: role}
	}
	return rows
}

// on gives roles to methods and fields.
func on(types, names string, roles ...Role) []Row {
	var rows []Row
	members := strings.Fields(names)
	for name := range strings.FieldsSeq(types) {
		for _, role := range roles {
			rows = append(rows, Row{Type: name, Names: members, Role: role})
		}
	}
	return rows
}

// typed gives roles to types.
func typed(types string, roles ...Role) []Row { return on(types, "", roles...) }

// The roles that most tables use.

func random() Source      { return Source{Kind: payment.Random} }
func clock() Source       { return Source{Kind: payment.Clock} }
func attempt() Source     { return Source{Kind: payment.Attempt} }
func perDelivery() Source { return Source{Kind: payment.Delivery} }
func perProcess() Source  { return Source{Kind: payment.Process} }
func messageID() Source   { return Source{Kind: payment.MessageID} }

func retries(f Operand) Callback   { return Callback{Func: f, Scope: payment.Retry} }
func schedules(f Operand) Callback { return Callback{Func: f, Scope: payment.Schedule} }
func transacts(f Operand) Callback { return Callback{Func: f, Scope: payment.Transaction} }

// retransacts is for a transaction that its library runs again after a conflict.
func retransacts(f Operand) Callback {
	return Callback{Func: f, Scope: payment.Transaction, Reruns: true}
}

// consumes is detached because a loop that subscribes again is no retry of a handler.
func consumes(f Operand) Callback {
	return Callback{Func: f, Scope: payment.Consumer, Detached: true}
}

func (c Callback) method(name string) Callback { c.Method = name; return c }
func (c Callback) unlessOnce() Callback        { c.Unless = OneAttempt; return c }
func (c Callback) passing(a Operand) Callback  { c.Args = a; return c }

// locking is for a lock whose loser gets an error.
func locking(family string, name Operand) Acquire {
	return Acquire{Kind: payment.Lock, Family: family, Name: name, Answer: Refusal}
}
