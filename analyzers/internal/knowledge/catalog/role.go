package catalog

import (
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A Role is one thing that the suite knows about a symbol. A symbol may have
// several, each of a different type but for Setting.
type Role interface{ role() }

// An Operand picks a value of a call. The zero Operand picks none.
type Operand int

// The operands that are not picked by number.
const (
	Receiver Operand = 1
	Last     Operand = -1 // the last argument
	Every    Operand = -2 // in a Callback, each argument that is a function
)

// Arg picks an argument, counting from zero without the receiver. The values of
// a variadic parameter count one by one.
func Arg(n int) Operand { return Operand(n + 2) }

// Index is the inverse of Arg. It is negative for the other operands.
func (o Operand) Index() int { return int(o) - 2 }

// Roles that say where a value comes from. A library function with none of them
// passes its arguments on to its result, unless it takes a context, which is taken
// for I/O. See also Accumulates.
type (
	// Source marks a function's result, a field or a variable as an ingredient.
	Source struct {
		Kind  payment.IngredientKind
		Fills Operand // the buffer that it is written to, if it is not returned
	}

	// External marks a function that does I/O: its results, and whatever it
	// writes through pointers, come from storage and are stable.
	External struct{}

	// Copy marks a function that returns an operand as it is, or a pointer to it,
	// or the field of it that Field names (as "Type.Name" in the row's package).
	Copy struct {
		From  Operand
		Field string
		Rest  bool    // or one of the arguments after From, the first that is not empty
		Args  Operand // the first of the arguments that From, a function, will be run with
	}

	// Put marks a method that writes Value into its receiver: under Fields (each
	// "Type.Name" in the row's package), and then under the map key Key.
	Put struct {
		Fields     []string
		Key, Value Operand
		// Aside says that only a Get of the key reads the entry, as with a request's bag
		// of values. Nothing else that the receiver gives is made from it.
		Aside bool
	}

	// Get marks a method that returns the entry Key of its receiver.
	Get struct{ Key Operand }

	// Named marks the value of a header in a list, whose name is in the field By beside it.
	Named struct{ By string }

	// With marks a function that returns Parent with Value added under Key.
	With struct{ Parent, Key, Value Operand }

	// Decode marks a function that overwrites Into from its other operands.
	Decode struct{ Into Operand }

	// Feed marks a function that appends its other operands to Into.
	Feed struct{ Into Operand }

	// Calendar marks a function that cuts a time to a day or coarser: always, or
	// if the constant Layout shows no time of day, or if the constant Span is at
	// least a day.
	Calendar struct{ Layout, Span Operand }

	// Ticks marks a function that turns a time or duration into a count of Unit.
	Ticks struct{ Unit time.Duration }

	// Print marks a function that formats as fmt does, and so prints the address
	// of a pointer to a scalar.
	Print struct {
		Format Operand
		Into   Operand // the writer, if the text is not returned
	}

	// Marshal marks a function that encodes its arguments as JSON, and so leaves
	// out the fields that are not exported or are tagged "-".
	Marshal struct{}

	// Sort marks a function that sorts an operand, in place or into its result.
	Sort struct{ List Operand }

	// Option marks a function whose result, or whose effect on its receiver,
	// configures the object that it reaches. Callback refers to it by Name.
	Option struct{ Name string }
)

// Roles that say how control flows.
type (
	// Wait marks a function that sleeps. Channels of times need no row.
	Wait struct{}

	// Exit marks a function that never returns.
	Exit struct{}

	// Fail marks a function whose error result is never nil. Any other library
	// function from an error to an error is taken to keep nil as nil.
	Fail struct{}

	// Inspect marks a function that looks into its Error operand, and returns
	// false if it is nil.
	Inspect struct{ Error Operand }

	// Flag marks a function that reads a stop flag or says whether work was cancelled.
	Flag struct{}

	// Raise marks a function that sets the flag that is its first operand to its last.
	Raise struct{}
)

// Roles that make a scope.
type (
	// Callback marks a function that runs the function or object Func. A library
	// function with no such row is taken to run its function arguments once, in
	// its caller's scopes.
	Callback struct {
		Func   Operand
		Method string  // the method that is run if Func is an object; "*" for each exported one
		Field  string  // the field of Func that holds the function, if Func is a struct
		Args   Operand // the first of the arguments that are passed on to it

		Scope    payment.ScopeKind // zero if it opens none
		Reruns   bool              // a Transaction that its library also retries
		Rearmed  bool              // a Schedule only if the callback arms it again
		Detached bool              // it runs later, outside its caller's scopes and guards
		Locked   bool              // it runs under a cluster-wide lock
		Wrapped  bool              // it runs inside the functions that its receiver was made with
		Attempt  Operand           // the callback's parameter that counts attempts

		// Options, by Name, that must reach the receiver or an argument.
		Needs      string // for there to be a scope at all
		Unless     string // takes the scope away
		LockedBy   string // for Locked to hold
		UnlockedBy string // undoes LockedBy
		ElectedBy  string // for Locked to hold, whatever UnlockedBy says

		// Asks is an Option, by Name, that the callback must ask for to be run again:
		// there is a scope only if it, or code that it reaches, may call such a function.
		Asks string
	}

	// Message marks a type whose values are delivered at least once.
	Message struct {
		Noun string // as in "Kafka messages"
	}

	// Delivery marks a function that returns messages or a channel of them.
	Delivery struct {
		Noun   string
		Unless Condition // delivery is at most once
		Once   string    // so it is if this option reaches the call
		Parses bool      // it makes the message from bytes that it is given
		Inside bool      // it receives nothing, but only a consumer may call it
	}

	// Published marks a field whose function is given the messages that the program
	// itself has sent. It consumes nothing.
	Published struct{}

	// Begin marks a function that opens a transaction, and returns it or turns
	// its receiver into one.
	Begin struct{}

	// End marks a method that ends the transaction that is its receiver.
	End struct{ Commit bool }

	// Handle marks a type that statements run through, or a function that returns
	// one where the type does not tell.
	Handle struct{ Kind HandleKind }
)

// A HandleKind says which connection a statement runs on.
type HandleKind int

// The kinds of handle.
const (
	Pool        HandleKind = iota + 1 // any connection
	Connection                        // always the same one
	Transaction                       // that of an open transaction
)

// Roles that make a claim or a lock.
type (
	// Statement marks a function that runs SQL. The text is Template, with the
	// operand Text in place of its "%s" (an empty Template is "%s"), followed by
	// the Clauses that built the receiver. The bound values follow Text.
	Statement struct {
		Template string
		Text     Operand
		Through  Operand // the handle, if it is not the receiver
		Answer   Answer
		Into     Operand // where rows are scanned to
		Field    string  // the field of Text that holds the SQL, if Text is a struct
		Returns  string  // what its first result holds of the rows: a column, or "*" for records
		Defaults string  // what an insert gives the columns that no Clause sets, as in "a = now(), b = now()"
	}

	// Clause marks a builder's method, whose result stands for its receiver with
	// Template added. A constant operand Text goes in for "%s" as it is, a map or
	// struct as "column = ?" for each entry that is set. On a type or a field,
	// Clause applies when a value of the type, or one with that field set, is the
	// Text of such a method. The strings in the field then go in for "%s".
	// The bound values follow Text, or are all the arguments if there is no Text.
	Clause struct {
		Template string
		Text     Operand
		On       Operand // what it adds to, if that is not the receiver
		As       Rendering
	}

	// Acquire marks a function that tries to take a claim or a lock.
	Acquire struct {
		Kind   payment.GuardKind // Claim, Lock or both
		Family string            // pairs it with Release
		Name   Operand           // what competitors collide on
		Expiry Operand           // a duration
		If     Condition         // it is no guard otherwise
		Answer Answer

		ExpiryField string    // the field of Expiry that holds the duration, if Expiry is a struct
		Needs       string    // an Option, by Name, that must reach the call for it to be a guard
		Inverted    Condition // it answers with Absence instead
		Plain       bool      // it is most often called just to add, with no thought of a guard
	}

	// Expire marks a function that gives the claim Name of its Family a time to
	// live. A claim that the code goes on to expire lasts that long, as if it had
	// been taken with that Expiry.
	Expire struct {
		Family    string
		Name      Operand
		After, At Operand // a duration, or else a time
	}

	// Document marks a conditional write to a document store, which has the role
	// Acquire too. Package docquery puts its operands into SQL. It is a guard only
	// if that statement would be one, or if its condition cannot be read.
	Document struct {
		// MongoDB has the condition and the change in two operands. A Change that
		// Replaces the document sets each of its fields.
		Filter, Change Operand
		Replaces       bool
		ByID           bool   // Filter is only the document's ID
		Finds          bool   // it returns the document, as it was before unless ReturnsNew reaches it
		Matched        string // the field of its result that counts the documents that were there
		// An insert has only the document, and its result has that one's ID in the field NewID.
		Inserts Operand
		NewID   string
		// DynamoDB has them in the fields of one.
		Input Operand
	}

	// Release marks a function that gives up a claim or lock of its Family.
	Release struct {
		Family string
		Name   Operand
		If     Condition // it releases nothing otherwise
	}

	// Read marks a function or field that tells how the Statement or Acquire that
	// made the operand From (the receiver by default) turned out. A function that
	// it is given runs for each row.
	Read struct {
		From   Operand
		Answer Answer
		Into   Operand // the first destination of a scan
		Column string  // the column of a new row that it returns
	}

	// Duplicate marks a function, variable, constant or error type that tells a
	// unique violation from other errors.
	Duplicate struct{}

	// Lookup marks a function that reads storage other than by SQL. It is no guard.
	Lookup struct {
		Resource string // of a read at Stripe, as in Write
	}

	// Save marks a function that writes storage other than by SQL. It is no guard.
	Save struct{}

	// Keyed marks a read or write of a store that has no tables, and says what tells
	// its entries apart: a key, or a collection.
	Keyed struct {
		By    Operand
		Field string // of By, if that is a struct

		Family string  // of a write: pairs it with Release
		Expiry Operand // of a write: a duration
	}

	// Local marks a function that excludes or remembers within one process only.
	Local struct{}
)

// An Answer says how a call shows that it lost to a competitor. With each of
// them, a call that fails returns an error and zero values.
type Answer int

// The answers.
const (
	Later     Answer = iota // by a Read of its result; its error says nothing of losing
	Count                   // its boolean, number or channel is zero
	OneRow                  // it fails for want of a row, or scans a false flag
	Rows                    // the list that it returns or fills is empty
	More                    // it returns false: there is no next row
	Refusal                 // it returns an error
	Violation               // it returns an error, which must be told from others
	Absence                 // it returns no error, whereas the winner gets the error that says "not found"
)
