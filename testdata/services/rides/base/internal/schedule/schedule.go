// Package schedule runs the periodic work, on one replica at a time.
package schedule

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/robfig/cron/v3"

	"example.test/rides/internal/billing"
)

func New(locker *Locker, fares *billing.Fares, renewals *billing.Renewals) (*cron.Cron, error) {
	c := cron.New()
	_, renewErr := c.AddFunc("@hourly", func() {
		logFailure(locker.With(context.Background(), "renewals", renewals.RenewDue))
	})
	_, recoverErr := c.AddFunc("*/10 * * * *", func() {
		logFailure(locker.With(context.Background(), "recovery", fares.Recover))
	})
	return c, errors.Join(renewErr, recoverErr)
}

func logFailure(err error) {
	if err != nil {
		slog.Error("scheduled run", "err", err)
	}
}

type Locker struct{ rdb *redis.Client }

func NewLocker(rdb *redis.Client) *Locker { return &Locker{rdb: rdb} }

// With runs work unless another replica is running it.
func (l *Locker) With(ctx context.Context, name string, work func(context.Context) error) error {
	held, err := l.rdb.SetNX(ctx, "lock:"+name, 1, 9*time.Minute).Result()
	if err != nil || !held {
		return err
	}
	defer l.rdb.Del(ctx, "lock:"+name)
	limited, cancel := context.WithTimeout(ctx, 8*time.Minute)
	defer cancel()
	return work(limited)
}
