package catalog

import "github.com/chargeonce/chargeonce/analyzers/internal/payment"

// A workflow engine runs each step at least once, and records its result. No sleep
// here has the role Wait: a workflow that sleeps in a loop runs once in the cluster,
// and so is no schedule.
func workflows() []Library {
	return []Library{temporal(), restate(), dbos()}
}

func temporal() Library {
	const path = "go.temporal.io/sdk"
	activity := Callback{Func: Arg(1), Args: Arg(2), Scope: payment.Consumer, Unless: OneAttempt}
	starts := func(f Operand) Enqueue { return Enqueue{Func: f, Args: f + 1} }
	return library("Temporal",
		in(path+"/client",
			on("Client", "ExecuteWorkflow", Callback{Func: Arg(2), Detached: true}, starts(Arg(2)),
				when(UniqueJob, steady(Arg(1), "ID"))),
		),
		in(path+"/worker",
			on("ActivityRegistry", "RegisterActivity RegisterActivityWithOptions", consumes(Arg(0)).method("*")),
			on("WorkflowRegistry", "RegisterWorkflow RegisterWorkflowWithOptions", Callback{Func: Arg(0), Detached: true}),
		),
		in(path+"/workflow",
			top("ExecuteActivity ExecuteLocalActivity", activity),
			top("ExecuteChildWorkflow", Callback{Func: Arg(1), Args: Arg(2)}),
			top("WithActivityOptions WithLocalActivityOptions",
				when(OneAttempt, equals(Arg(1), "RetryPolicy.MaximumAttempts", "1"))),
			top("WithRetryPolicy", when(OneAttempt, equals(Arg(1), "MaximumAttempts", "1"))),
			top("Now SideEffect SideEffectWithOptions MutableSideEffect MutableSideEffectWithOptions", External{}),
			top("GetInfo GetRandomStream", External{}),
			top("Now", Recorded{Kind: payment.Clock}),
			top("GetRandomStream", Recorded{Kind: payment.Random}),
			top("SideEffect SideEffectWithOptions", Recorded{Func: Last}),
		),
		in(path+"/converter", on("EncodedValue", "Get", Decode{Into: Arg(0)})),
		in(path+"/activity",
			top("GetInfo GetLogger RecordHeartbeat", Delivery{Noun: "Temporal activities", Inside: true}),
		),
		in(path+"/internal",
			on("ActivityInfo WorkflowInfo", "Attempt", attempt()),
			on("ActivityInfo", "TaskToken StartedTime Deadline", perDelivery()),
			on("ActivityInfo", "ActivityRunID ScheduledTime", messageID()),
			// By default it is the activity's number within its run.
			on("ActivityInfo", "ActivityID", Recorded{Kind: payment.Attempt, PerStep: true}),
			on("WorkflowInfo", "OriginalRunID", messageID()),
			on("WorkflowExecution", "ID RunID", JobID{}),
		),
	)
}

// Restate runs a whole handler again after any error that is not terminal.
func restate() Library {
	const handlers = "NewServiceHandler NewObjectHandler NewObjectSharedHandler NewWorkflowHandler NewWorkflowSharedHandler"
	return library("Restate", in("github.com/restatedev/sdk-go",
		top("Reflect", consumes(Arg(0)).method("*")),
		top(handlers, consumes(Arg(0))),
		top("Run RunAsync RunVoid", Callback{Func: Arg(1), Scope: payment.Consumer}),
		top("Run", Recorded{Func: Arg(1)}, External{}),
		top("UUID Rand RandSource", Recorded{Kind: payment.Random}, External{}),
	))
}

// DBOS runs a whole workflow again when it recovers one.
func dbos() Library {
	return library("DBOS", in("github.com/dbos-inc/dbos-transact-golang/dbos",
		top("RegisterWorkflow", consumes(Arg(1))),
		top("RunWorkflow", consumes(Arg(1)), Enqueue{Func: Arg(1), Args: Arg(2)}),
		top("WithWorkflowID WithDeduplicationID", when(UniqueJob, steady(Arg(0), ""))),
		top("RunAsStep Go", Callback{Func: Arg(1), Scope: payment.Consumer}),
		top("RunAsStep", Recorded{Func: Arg(1)}, External{}),
		top("RunAsTransaction", retransacts(Arg(2))),
		top("GetWorkflowID", JobID{}, External{}),
		top("GetStepID", Recorded{Kind: payment.Attempt, PerStep: true}, External{}),
	))
}
