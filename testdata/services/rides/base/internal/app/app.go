// Package app wires the programs together.
package app

import (
	"context"

	"github.com/redis/go-redis/v9"
	"github.com/robfig/cron/v3"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"

	"example.test/rides/internal/billing"
	"example.test/rides/internal/config"
	"example.test/rides/internal/events"
	"example.test/rides/internal/gateway"
	"example.test/rides/internal/tasks"
)

func provideDB(cfg config.Config) (*gorm.DB, error) {
	return gorm.Open(postgres.Open(cfg.DatabaseURL), &gorm.Config{TranslateError: true})
}

func provideRedis(cfg config.Config) *redis.Client {
	return redis.NewClient(&redis.Options{Addr: cfg.RedisAddr})
}

func provideGateway(s *gateway.Stripe) billing.Gateway { return s }

type Worker struct {
	tasks    *tasks.Server
	consumer *events.Consumer
	cron     *cron.Cron
}

func NewWorker(t *tasks.Server, c *events.Consumer, cr *cron.Cron) *Worker {
	return &Worker{tasks: t, consumer: c, cron: cr}
}

func (w *Worker) Run(ctx context.Context) error {
	if err := w.tasks.Start(); err != nil {
		return err
	}
	defer w.tasks.Stop()
	w.cron.Start()
	defer w.cron.Stop()
	return w.consumer.Run(ctx)
}
