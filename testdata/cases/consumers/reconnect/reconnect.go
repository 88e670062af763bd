// An outer loop sleeps and dials again whenever the session fails. It meets other messages each time, so it is
// neither a retry nor a schedule.
// expect: warning consumerclaim
package reconnect

import (
	"context"
	"encoding/json"
	"log"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Run(ctx context.Context, url string) {
	for ctx.Err() == nil {
		err := session(url)
		if err == nil {
			return
		}
		log.Print("reconnecting: ", err)
		time.Sleep(5 * time.Second)
	}
}

func session(url string) error {
	conn, err := amqp.Dial(url)
	if err != nil {
		return err
	}
	defer conn.Close()
	ch, err := conn.Channel()
	if err != nil {
		return err
	}
	deliveries, err := ch.Consume("orders", "billing", false, false, false, false, nil)
	if err != nil {
		return err
	}
	for d := range deliveries {
		var o Order
		if err := json.Unmarshal(d.Body, &o); err != nil {
			return err
		}
		if err := pay(o); err != nil { // want warning consumerclaim
			return err
		}
		if err := d.Ack(false); err != nil {
			return err
		}
	}
	return nil
}

func pay(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}
