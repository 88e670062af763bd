package catalog

import "github.com/chargeonce/chargeonce/analyzers/internal/payment"

func retriers() []Library {
	const failsafe = "github.com/failsafe-go/failsafe-go"
	counts := Callback{Func: Arg(0), Attempt: Arg(0)}
	// once is for a retry that an option can limit to its first attempt.
	once := func(f Operand) Callback { return retries(f).unlessOnce() }
	const retryable = "retryable error"
	counted := func(f Operand) Callback { return Callback{Func: f, Scope: payment.Retry, Attempt: Arg(0)} }
	return []Library{
		library("cenkalti/backoff",
			in("github.com/cenkalti/backoff",
				// The operation moved from first to second place in v5.
				top("Retry", retries(Every)),
				top("RetryWithData RetryNotify RetryNotifyWithData RetryNotifyWithTimer RetryNotifyWithTimerAndData", once(Arg(0))),
				top("WithMaxRetries", when(OneAttempt, equals(Arg(1), "", "0"))),
				top("WithMaxTries", when(OneAttempt, equals(Arg(0), "", "1"))),
				on("BackOff ExponentialBackOff", "NextBackOff", attempt()),
				on("ExponentialBackOff", "GetElapsedTime", clock()),
			),
			in("github.com/cenkalti/backoff/v3 github.com/cenkalti/backoff/v4", top("Retry", once(Arg(0)))),
			in("github.com/cenkalti/backoff/v5", top("Retry", once(Arg(1)))),
		),
		library("avast/retry-go", in("github.com/avast/retry-go",
			top("Do DoWithData", once(Arg(0))),
			on("Retrier RetrierWithData", "Do", once(Arg(0))),
			top("Attempts", when(OneAttempt, equals(Arg(0), "", "1"))),
			top("OnRetry DelayType", counts),
		)),
		library("sethvargo/go-retry", in("github.com/sethvargo/go-retry",
			top("Do DoValue Constant Exponential Fibonacci", Callback{Func: Arg(2), Scope: payment.Retry, Asks: retryable}),
			top("RetryableError", Option{retryable}),
		)),
		library("samber/lo", in("github.com/samber/lo",
			top("Attempt AttemptWhile", counted(Arg(1))),
			top("AttemptWithDelay AttemptWhileWithDelay", counted(Arg(2))),
			top("RandomString", random()),
			top("ToPtr FromPtr", Copy{From: Arg(0)}),
			top("CoalesceOrEmpty", Copy{From: Arg(0), Rest: true}),
			top("Keys Values", Source{Kind: payment.MapOrder}),
		)),
		library("failsafe-go",
			in(failsafe,
				on("Executor", "Run RunAsync RunWithExecution RunAsyncWithExecution Get GetAsync GetWithExecution GetAsyncWithExecution",
					Callback{Func: Arg(0), Scope: payment.Retry, Needs: "retry policy"}),
				on("Executor", "WithContext", Copy{From: Receiver}),
				on("ExecutionInfo", "Attempts Executions Retries Hedges", attempt()),
				on("ExecutionInfo", "ElapsedTime StartTime", clock()),
				on("ExecutionAttempt", "IsRetry IsFirstAttempt IsHedge", attempt()),
				on("ExecutionAttempt", "AttemptStartTime ElapsedAttemptTime", clock()),
			),
			in(failsafe+"/retrypolicy", top("NewBuilder NewWithDefaults", Option{"retry policy"})),
			in(failsafe+"/hedgepolicy", top("NewBuilderWithDelay NewBuilderWithDelayFunc NewWithDelay NewWithDelayFunc", Option{"retry policy"})),
		),
		library("eapache/go-resiliency", in("github.com/eapache/go-resiliency/retrier",
			on("Retrier", "Run", retries(Arg(0))),
			on("Retrier", "RunCtx", retries(Arg(1))),
			on("Retrier", "RunFn", Callback{Func: Arg(1), Scope: payment.Retry, Attempt: Arg(1)}),
		)),
		library("Kubernetes retry and wait",
			in("k8s.io/client-go/util/retry",
				top("RetryOnConflict", retries(Arg(1))),
				top("OnError", retries(Arg(2))),
			),
			in("k8s.io/client-go/util/workqueue",
				on("TypedRateLimitingInterface TypedRateLimiter", "NumRequeues", attempt()),
			),
			in("k8s.io/apimachinery/pkg/util/wait",
				top("ExponentialBackoff PollUntil PollInfinite PollImmediateUntil PollImmediateInfinite", retries(Arg(1))),
				top("ExponentialBackoffWithContext Poll PollImmediate PollUntilWithContext PollInfiniteWithContext", retries(Arg(2))),
				top("PollImmediateUntilWithContext PollImmediateInfiniteWithContext", retries(Arg(2))),
				top("PollUntilContextCancel PollWithContext PollImmediateWithContext", retries(Arg(3))),
				top("PollUntilContextTimeout", retries(Arg(4))),
			),
		),
	}
}
