// A gRPC service also has a method for start-up, which is no RPC. So its keyless charge is in no request.
// expect: warning missingkey
package main

import (
	"log"
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"google.golang.org/grpc"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
)

type probe struct {
	healthpb.UnimplementedHealthServer
}

func (probe) Seed(customer string) error { return pay(customer) }

func main() {
	healthpb.RegisterHealthServer(grpc.NewServer(), probe{})
	log.Print(probe{}.Seed(os.Args[1]))
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
