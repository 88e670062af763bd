// Package gateway talks to Stripe.
package gateway

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/stripe/stripe-go/v82"
	"github.com/stripe/stripe-go/v82/client"

	"example.test/parcels/app"
)

type Stripe struct{ api *client.API }

func NewStripe() *Stripe { return &Stripe{api: client.New(os.Getenv("STRIPE_KEY"), nil)} }

func base(ctx context.Context, m app.Money) stripe.Params {
	return stripe.Params{Context: ctx, IdempotencyKey: stripe.String(m.Ref)}
}

func classify(err error) error {
	var e *stripe.Error
	if errors.As(err, &e) && e.Type == stripe.ErrorTypeCard {
		return fmt.Errorf("%w: %s", app.ErrDeclined, e.Code)
	}
	return err
}

func (s *Stripe) Debit(ctx context.Context, m app.Money) error {
	params := &stripe.PaymentIntentParams{
		Params:     base(ctx, m),
		Amount:     stripe.Int64(m.Cents),
		Currency:   stripe.String("gbp"),
		Customer:   stripe.String(m.Party),
		Confirm:    stripe.Bool(true),
		OffSession: stripe.Bool(true),
	}
	params.AddMetadata("ref", m.Ref)
	_, err := s.api.PaymentIntents.New(params)
	return classify(err)
}

func (s *Stripe) Debited(ctx context.Context, ref string) (bool, error) {
	it := s.api.PaymentIntents.Search(&stripe.PaymentIntentSearchParams{
		SearchParams: stripe.SearchParams{Context: ctx, Query: fmt.Sprintf("metadata['ref']:'%s'", ref)},
	})
	if it.Next() {
		return true, nil
	}
	return false, it.Err()
}

func (s *Stripe) Send(ctx context.Context, m app.Money) error {
	_, err := s.api.Transfers.New(&stripe.TransferParams{
		Params:      base(ctx, m),
		Amount:      stripe.Int64(m.Cents),
		Currency:    stripe.String("gbp"),
		Destination: stripe.String(m.Party),
	})
	return err
}

func (s *Stripe) Refund(ctx context.Context, m app.Money) error {
	_, err := s.api.Refunds.New(&stripe.RefundParams{
		Params:        base(ctx, m),
		Amount:        stripe.Int64(m.Cents),
		PaymentIntent: stripe.String(m.Party),
	})
	return err
}
