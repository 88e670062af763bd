// A job's chain keeps out only this process's earlier run.
// expect: warning tickerlock
package cronthenlocal

import (
	"context"
	"log"
	"time"

	"github.com/bsm/redislock"
	"github.com/robfig/cron/v3"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func exclusive(locker *redislock.Client) cron.JobWrapper {
	return func(job cron.Job) cron.Job {
		return cron.FuncJob(func() {
			lock, err := locker.Obtain(context.Background(), "rent", time.Hour, nil)
			if err != nil {
				return
			}
			defer lock.Release(context.Background())
			job.Run()
		})
	}
}

func Register(c *cron.Cron, locker *redislock.Client, tenant string) error {
	if _, err := c.AddJob("@hourly", cron.NewChain(exclusive(locker)).Then(cron.FuncJob(func() { log.Print("alive") }))); err != nil {
		return err
	}
	_, err := c.AddJob("@monthly", cron.NewChain(cron.SkipIfStillRunning(cron.DefaultLogger)).Then(cron.FuncJob(func() {
		params := &stripe.ChargeParams{Amount: stripe.Int64(90000), Currency: stripe.String("usd")}
		params.SetIdempotencyKey("rent-" + tenant + time.Now().Format("2006-01"))
		if _, err := charge.New(params); err != nil { // want warning tickerlock; payment(schedule: stable key)
			log.Print(err)
		}
	})))
	return err
}
