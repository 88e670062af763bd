package catalog

import "slices"

// A Condition holds when an operand, or a field of it, visibly matches Text on
// every path to the call. A boolean reads "true" or "false", and a number as it is
// written in decimal.
type Condition struct {
	Of    Operand
	Field string // may lead through structs and lists, as in "*.InsertOpts.MaxAttempts"
	Text  string
	Match Match
}

// A Match says how a Condition compares a value with its Text.
type Match int

// The matches.
const (
	Contains Match = iota // a constant that contains Text in any letter case
	Equals                // the constant Text
	Present               // any value that is not left empty, constant or not
	Possible              // likewise, on some path or in some element
	Steady                // as Present, if nothing in it is made anew each time
)

func contains(of Operand, field, text string) Condition {
	return Condition{Of: of, Field: field, Text: text}
}

func equals(of Operand, field, text string) Condition {
	return Condition{Of: of, Field: field, Text: text, Match: Equals}
}

func present(of Operand, field string) Condition {
	return Condition{Of: of, Field: field, Match: Present}
}

func steady(of Operand, field string) Condition {
	return Condition{Of: of, Field: field, Match: Steady}
}

// A Setting is an Option that depends on the function's operands: it is on if one
// of AnyOf holds and Unless does not. Like any option, it reaches a later call if
// the function's result went into that call's receiver or arguments, and it is on
// at the function's own call.
//
//	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "billing"})
//	msg, err := reader.ReadMessage(ctx)
type Setting struct {
	Name   string
	AnyOf  []Condition
	Unless Condition
}

// On reports whether the option is on, given which conditions hold.
func (s Setting) On(holds func(Condition) bool) bool {
	return slices.ContainsFunc(s.AnyOf, holds) && (s.Unless.Of == 0 || !holds(s.Unless))
}

func when(name string, anyOf ...Condition) Setting { return Setting{Name: name, AnyOf: anyOf} }

// The options that mean the same in every library.
const (
	// OneAttempt says that the library runs the work at most once, so that it is
	// neither a retry nor a consumer.
	OneAttempt = "one attempt"

	// UniqueJob says that the library drops a job of which it has a copy already.
	UniqueJob = "unique job"

	// FoundRows says that a connection counts the rows that a statement matches,
	// and not those that it changes. The loser of an insert that only touches the
	// row that is there then counts 1, as the winner does.
	FoundRows = "count matched rows"

	// Upserts says that a write to a document store inserts if nothing matches.
	Upserts = "upsert"

	// ReturnsNew says that such a write returns the document as it has left it.
	ReturnsNew = "return the new document"

	// Expires says that what is written lasts only for the operand of the setting's
	// condition: a duration, or else a number of seconds.
	Expires = "time to live"

	// Resends says that an HTTP client sends a failed request again by itself.
	Resends = "resend"
)
