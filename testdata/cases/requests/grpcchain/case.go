// The second of two chained gRPC interceptors opens a transaction around the method, which charges under a
// stable key.
// expect: warning txclaim
package grpcchain

import (
	"context"
	"database/sql"
	"log"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"google.golang.org/grpc"
)

func NewServer(db *sql.DB) *grpc.Server {
	s := grpc.NewServer(grpc.ChainUnaryInterceptor(logged, transactional(db)))
	RegisterWalletServer(s, wallet{})
	return s
}

func logged(ctx context.Context, req any, info *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
	log.Print(info.FullMethod)
	return next(ctx, req)
}

type txKey struct{}

func transactional(db *sql.DB) grpc.UnaryServerInterceptor {
	return func(ctx context.Context, req any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return nil, err
		}
		defer tx.Rollback()
		reply, err := next(context.WithValue(ctx, txKey{}, tx), req)
		if err != nil {
			return nil, err
		}
		return reply, tx.Commit()
	}
}

type wallet struct{}

func (wallet) Debit(_ context.Context, req *DebitRequest) (*DebitReply, error) {
	return &DebitReply{}, pay(req.Customer, "debit-"+req.ID)
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(request, transaction: stable key)
	return err
}
