package usage

import (
	"context"
	"time"

	"cirello.io/pglock"
	"github.com/go-co-op/gocron"
	consul "github.com/hashicorp/consul/api"
	"go.etcd.io/etcd/client/v3/concurrency"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/leaderelection"
)

func period() string { return "rent-" + time.Now().Format("2006-01") }

// want tickerlock
func Gocron() {
	_, _ = gocron.NewScheduler(time.UTC).Every(1).Hour().Do(func() { _ = pay(period()) })
}

func GocronLocked(locker gocron.Locker) {
	s := gocron.NewScheduler(time.UTC)
	s.WithDistributedLocker(locker)
	_, _ = s.Every(1).Hour().Do(func() { _ = pay(period()) })
}

// want tickerlock
func Until(stop chan struct{}) {
	wait.Until(func() { _ = pay(period()) }, time.Hour, stop)
}

func Leader(ctx context.Context) {
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Callbacks: leaderelection.LeaderCallbacks{
		OnStartedLeading: func(ctx context.Context) {
			wait.Until(func() { _ = pay(period()) }, time.Hour, ctx.Done())
		},
	}})
}

func Etcd(ctx context.Context, m *concurrency.Mutex) {
	wait.Forever(func() {
		if m.TryLock(ctx) != nil {
			return
		}
		defer m.Unlock(ctx)
		_ = pay(period())
	}, time.Hour)
}

func Consul(lock *consul.Lock) {
	wait.Forever(func() {
		if held, err := lock.Lock(nil); err != nil || held == nil {
			return
		}
		defer lock.Unlock()
		_ = pay(period())
	}, time.Hour)
}

func Pglock(ctx context.Context, c *pglock.Client) {
	wait.Forever(func() {
		_ = c.Do(ctx, "rent", func(context.Context, *pglock.Lock) error { return pay(period()) })
	}, time.Hour)
}
