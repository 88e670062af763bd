// Core NATS never sends a message again.
// expect: warning missingkey
package corenats

import (
	"github.com/nats-io/nats.go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Listen(conn *nats.Conn) error {
	_, err := conn.QueueSubscribe("orders", "billing", func(m *nats.Msg) { _ = billKeyless(string(m.Data)) })
	return err
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want warning missingkey; payment(no scope: no key)
	return err
}
