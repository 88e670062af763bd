// One helper reads both the host name and the deployment's stage from the environment. Only the stage, which
// every replica shares, is in the key.
// expect: quiet
package getenvstage

import (
	"log"
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func getenv(name, fallback string) string {
	if v := os.Getenv(name); v != "" {
		return v
	}
	return fallback
}

func Collect(o Order) error {
	log.Printf("charging %s on %s", o.ID, getenv("HOSTNAME", "localhost"))
	return pay(o, getenv("DEPLOY_STAGE", "dev")+"-"+o.ID)
}

func pay(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}
