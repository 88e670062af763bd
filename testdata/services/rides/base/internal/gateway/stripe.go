// Package gateway talks to Stripe.
package gateway

import (
	"context"
	"errors"
	"fmt"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"

	"example.test/rides/internal/billing"
	"example.test/rides/internal/config"
)

type Stripe struct{ api *client.API }

func NewStripe(cfg config.Config) *Stripe { return &Stripe{api: client.New(cfg.StripeKey, nil)} }

func common(ctx context.Context, key string) stripe.Params {
	return stripe.Params{Context: ctx, IdempotencyKey: stripe.String(key)}
}

func (s *Stripe) Charge(ctx context.Context, d billing.Debit) (string, error) {
	params := &stripe.PaymentIntentParams{
		Params:        common(ctx, d.Key),
		Amount:        stripe.Int64(d.Cents),
		Currency:      stripe.String(string(stripe.CurrencyEUR)),
		Customer:      stripe.String(d.Customer),
		PaymentMethod: stripe.String(d.Card),
		Confirm:       stripe.Bool(true),
		OffSession:    stripe.Bool(true),
	}
	intent, err := s.api.PaymentIntents.New(params)
	var refusal *stripe.Error
	if errors.As(err, &refusal) && refusal.Type == stripe.ErrorTypeCard {
		return "", fmt.Errorf("%w: %s", billing.ErrDeclined, refusal.DeclineCode)
	}
	if err != nil {
		return "", err
	}
	return intent.ID, nil
}

func (s *Stripe) Transfer(ctx context.Context, key, account string, cents int64) (string, error) {
	t, err := s.api.Transfers.New(&stripe.TransferParams{
		Params:      common(ctx, key),
		Amount:      stripe.Int64(cents),
		Currency:    stripe.String(string(stripe.CurrencyEUR)),
		Destination: stripe.String(account),
	})
	if err != nil {
		return "", err
	}
	return t.ID, nil
}

func (s *Stripe) Reverse(ctx context.Context, key, transfer string, cents int64) error {
	_, err := s.api.TransferReversals.New(&stripe.TransferReversalParams{
		Params: common(ctx, key),
		ID:     stripe.String(transfer),
		Amount: stripe.Int64(cents),
	})
	return err
}
