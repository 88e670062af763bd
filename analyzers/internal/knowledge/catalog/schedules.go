package catalog

import "github.com/chargeonce/chargeonce/analyzers/internal/payment"

// Jobs are not detached, so that a leader who registers them still guards them.
func schedulers() []Library {
	const locker, noLocker, elector = "distributed locker", "no distributed locker", "leader election"
	cronJob := Callback{Func: Arg(1), Scope: payment.Schedule, Wrapped: true}
	job := func(f Operand) Callback {
		return Callback{Func: f, Scope: payment.Schedule, LockedBy: locker, UnlockedBy: noLocker, ElectedBy: elector}
	}
	return []Library{
		library("robfig/cron", in("github.com/robfig/cron",
			on("Cron", "AddFunc", cronJob),
			on("Cron", "AddJob Schedule", cronJob.method("Run")),
			on("Chain", "Then", Copy{From: Arg(0)}),
		)),
		library("gocron", in("github.com/go-co-op/gocron",
			on("Scheduler", "Do DoWithJobDetails", job(Arg(0)).passing(Arg(1))),
			on("Scheduler", "WithDistributedLocker", Option{locker}),
			on("Scheduler", "WithDistributedElector", Option{elector}),
			on("Scheduler", "NewJob", job(Arg(1))),
			top("NewTask", Copy{From: Arg(0), Args: Arg(1)}),
			top("WithDistributedLocker WithDistributedJobLocker", Option{locker}),
			top("WithDistributedElector", Option{elector}),
			top("WithDisabledDistributedJobLocker", when(noLocker, equals(Arg(0), "", "true"))),
		), in("github.com/go-co-op/gocron/v2",
			on("Scheduler", "Update", job(Arg(2))),
		)),
		library("Kubernetes wait", in("k8s.io/apimachinery/pkg/util/wait",
			top("Forever Until NonSlidingUntil JitterUntil BackoffUntil", schedules(Arg(0))),
			top("UntilWithContext NonSlidingUntilWithContext JitterUntilWithContext BackoffUntilWithContext", schedules(Arg(1))),
		)),
		library("River periodic jobs", in("github.com/riverqueue/river",
			// Only the leader runs the constructor.
			top("NewPeriodicJob", Callback{Func: Arg(1), Scope: payment.Schedule, Locked: true}),
		)),
	}
}

func locks() []Library {
	const comparison = "comparison"
	leads := func(f Operand) Callback { return Callback{Func: f, Field: "OnStartedLeading", Locked: true} }
	return []Library{
		library("redsync", in("github.com/go-redsync/redsync",
			on("Mutex", "Lock LockContext TryLock TryLockContext", locking("redsync", Receiver)),
			on("Mutex", "Unlock UnlockContext", Release{Family: "redsync", Name: Receiver}),
		)),
		library("redislock", in("github.com/bsm/redislock",
			top("Obtain ObtainMulti", locking("redislock", Arg(2))),
			on("Client", "Obtain ObtainMulti", locking("redislock", Arg(1))),
			on("Lock", "Release", Release{Family: "redislock"}),
		)),
		library("etcd", in("go.etcd.io/etcd/client",
			// A transaction with no comparison always succeeds.
			on("Txn", "If", Option{comparison}),
			on("Txn", "Commit", Acquire{Kind: payment.Claim, Family: "etcd key", Needs: comparison}),
			on("TxnResponse", "Succeeded", Read{Answer: Count}),
			on("Lease", "Grant", when(Expires, present(Arg(1), ""))),
			on("KV", "Delete", Release{Family: "etcd key"}),
			on("KV", "Get", Lookup{}),
			on("KV", "Put", Save{}),
			on("KV", "Get Put", Keyed{By: Arg(1)}),
		), in("go.etcd.io/etcd/client/concurrency",
			on("Mutex", "Lock TryLock", locking("etcd", Receiver)),
			on("Mutex", "Unlock", Release{Family: "etcd", Name: Receiver}),
			on("Election", "Campaign", locking("etcd", Receiver)),
			on("Election", "Resign", Release{Family: "etcd", Name: Receiver}),
			on("Session", "Close", Release{Family: "etcd"}),
			top("NewSTM", retransacts(Arg(1))),
			top("NewSTMRepeatable NewSTMSerializable NewSTMReadCommitted", retransacts(Arg(2))),
		)),
		library("Kubernetes leader election", in("k8s.io/client-go/tools/leaderelection",
			top("RunOrDie", leads(Arg(1))),
			top("NewLeaderElector", leads(Arg(0))),
			on("LeaderElector", "IsLeader", Acquire{Kind: payment.Lock, Family: "leaderelection", Answer: Count}),
		)),
		library("Consul", in("github.com/hashicorp/consul/api",
			// A lock that is given up on returns a nil channel and a nil error.
			on("Lock", "Lock", Acquire{Kind: payment.Lock, Family: "consul", Name: Receiver, Answer: Count}),
			on("Lock", "Unlock", Release{Family: "consul", Name: Receiver}),
			on("KV", "Acquire", Acquire{Kind: payment.Lock, Family: "consul", Answer: Count}),
			on("KV", "Release", Release{Family: "consul"}),
			on("KV", "CAS", Acquire{Kind: payment.Claim, Family: "consul key", Answer: Count}),
			on("KV", "Delete DeleteCAS", Release{Family: "consul key"}, External{}),
			on("KV", "Get", Lookup{}, External{}, Keyed{By: Arg(0)}),
			on("KV", "Put", Save{}, External{}, Keyed{By: Arg(0), Field: "Key"}),
			on("KV Session", Wildcard, External{}),
		)),
		library("pglock", in("cirello.io/pglock",
			on("Client", "Acquire", locking("pglock", Arg(0))),
			on("Client", "AcquireContext", locking("pglock", Arg(1))),
			on("Client", "Do", Callback{Func: Arg(2), Locked: true}),
			on("Client", "Release ReleaseContext", Release{Family: "pglock"}),
			on("Lock", "Close", Release{Family: "pglock"}),
		)),
		library("x/sync",
			in("golang.org/x/sync/singleflight", on("Group", "Do DoChan", Local{})),
			in("golang.org/x/sync/semaphore", on("Weighted", "Acquire TryAcquire", Local{})),
		),
	}
}
