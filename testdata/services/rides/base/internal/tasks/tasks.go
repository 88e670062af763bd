// Package tasks runs the asynq tasks that the dispatch service enqueues.
package tasks

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/hibiken/asynq"

	"example.test/rides/internal/billing"
	"example.test/rides/internal/config"
)

const TypeCancellationFee = "ride:cancellation_fee"

type Server struct {
	server *asynq.Server
	fares  *billing.Fares
}

func NewServer(cfg config.Config, fares *billing.Fares) *Server {
	return &Server{server: asynq.NewServer(asynq.RedisClientOpt{Addr: cfg.RedisAddr}, asynq.Config{Concurrency: 8}), fares: fares}
}

func (s *Server) Start() error {
	mux := asynq.NewServeMux()
	mux.HandleFunc(TypeCancellationFee, s.cancellationFee)
	return s.server.Start(mux)
}

func (s *Server) Stop() { s.server.Shutdown() }

func (s *Server) cancellationFee(ctx context.Context, task *asynq.Task) error {
	var payload struct {
		RideID string `json:"ride_id"`
	}
	if err := json.Unmarshal(task.Payload(), &payload); err != nil {
		return fmt.Errorf("%w: %w", err, asynq.SkipRetry)
	}
	return s.fares.ChargeCancellation(ctx, payload.RideID)
}
