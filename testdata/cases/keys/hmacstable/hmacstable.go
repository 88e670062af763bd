// The key is an HMAC of the order's identity. The clock is read beside it, but only for a deadline and a log
// line.
// expect: quiet
package hmacstable

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"log"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(ctx context.Context, secret []byte, o Order) error {
	start := time.Now()
	defer func() { log.Print("charge took ", time.Since(start)) }()
	ctx, cancel := context.WithDeadline(ctx, start.Add(time.Minute))
	defer cancel()

	mac := hmac.New(sha256.New, secret)
	fmt.Fprintf(mac, "%s|%s", o.Customer, o.ID)
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.Params = stripe.Params{Context: ctx, IdempotencyKey: stripe.String(hex.EncodeToString(mac.Sum(nil)))}
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}
