package catalog

import "github.com/chargeonce/chargeonce/analyzers/internal/payment"

// Roles that follow a job from where it is enqueued to its worker.
//
// A job's ID and arguments are stored with it, so each of its attempts sees the
// same. But a schedule that enqueues with no lock, lease or claim, and without the
// option UniqueJob, does so on every replica. For the worker of such a job, each
// JobID and whatever is unstable in the arguments then differs between repeats. If
// every visible Enqueue of a job has the option OneAttempt, its worker is no consumer.
type (
	// Enqueue marks a function that stores a job. Its worker is Func, if it has one.
	// Otherwise it is the one of the job's kind: the Kind of the NewJob that made
	// Job or, if no such function made it, the name of Job's type.
	Enqueue struct {
		Job   Operand // the job, or a list of them
		Field string  // the part of Job that holds the job, as in a Condition

		Func Operand
		Args Operand // the first of the arguments that Func gets after its context

		Defaults Defaults
		// Periodic says that the library enqueues the job again and again, on each
		// replica that makes the call.
		Periodic bool
	}

	// NewJob marks a function that makes a job of a kind.
	NewJob struct{ Kind, Args Operand }

	// Works marks a function that registers its Callback for the jobs of one kind.
	Works struct{ Kind Operand }

	// JobArgs marks the function or field that gives a worker its job's arguments.
	JobArgs struct{}

	// JobID marks a function or field that gives a worker a value that is the same
	// on each attempt of a job, and new for each job that is enqueued.
	JobID struct{}
)

// Defaults are the options that a job's type gives itself, by what its Method returns.
type Defaults struct {
	Method   string
	Settings []Setting
}

// Recorded marks a function whose result a workflow engine keeps in the run's
// history, and gives back when the run is replayed. Redelivery therefore does not
// change it, but each pass of a retry in the user's own code makes another:
//
//	for range 3 {
//		key := fmt.Sprint(order, workflow.Now(ctx).UnixNano())
//
// The result is an ingredient of the given Kind, or is what the callback Func
// returns. Either counts only if a retry around both this call and the payment
// remakes it, and is stable otherwise. So is a draw from a generator that the
// function returns. The role takes precedence over External.
type Recorded struct {
	Kind payment.IngredientKind
	Func Operand
	// PerStep says that the value names the step that is running, so that only a
	// retry around the consumer that reads it gives it another value.
	PerStep bool
}
