// Two instances of one generic bus carry the same type. The consumer publishes on the one that charges.
// expect: error missingkey, error consumerclaim
package twobusespays

import (
	"context"
	"encoding/json"
	"log"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Bus[T any] struct{ subscribers []func(T) error }

func NewBus[T any]() *Bus[T] { return &Bus[T]{} }

func (b *Bus[T]) Subscribe(f func(T) error) { b.subscribers = append(b.subscribers, f) }

func (b *Bus[T]) Publish(event T) error {
	for _, f := range b.subscribers {
		if err := f(event); err != nil {
			return err
		}
	}
	return nil
}

type App struct{ placed, shipped *Bus[Order] }

func NewApp() *App {
	a := &App{placed: NewBus[Order](), shipped: NewBus[Order]()}
	a.placed.Subscribe(pay)
	a.shipped.Subscribe(mail)
	return a
}

func (a *App) Checkout(o Order) error { return a.placed.Publish(o) }

func (a *App) Run(ctx context.Context, deliveries <-chan amqp.Delivery) error {
	for d := range deliveries {
		var o Order
		if err := json.Unmarshal(d.Body, &o); err != nil {
			return err
		}
		if err := a.placed.Publish(o); err != nil { // want error consumerclaim
			return err
		}
		if err := d.Ack(false); err != nil {
			return err
		}
	}
	return nil
}

func mail(o Order) error {
	log.Print("receipt for ", o.ID)
	return nil
}

func pay(o Order) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	_, err := paymentintent.New(params) // want error missingkey
	return err
}
