package psp

import (
	"context"
	"errors"
	"fmt"

	"github.com/stripe/stripe-go/v83"
)

// Stripe is the Processor of production.
type Stripe struct{ sc *stripe.Client }

func NewStripe(key string) *Stripe { return &Stripe{sc: stripe.NewClient(key)} }

// Declined reports whether the card was refused.
func Declined(err error) bool {
	var e *stripe.Error
	return errors.As(err, &e) && e.Type == stripe.ErrorTypeCard
}

func (s *Stripe) Charge(ctx context.Context, c Charge) (string, error) {
	params := &stripe.PaymentIntentCreateParams{
		Amount:        stripe.Int64(c.Cents),
		Currency:      stripe.String("eur"),
		Customer:      stripe.String(c.Customer),
		PaymentMethod: stripe.String(c.Card),
		Confirm:       stripe.Bool(true),
		OffSession:    stripe.Bool(true),
	}
	params.SetIdempotencyKey(c.Key)
	intent, err := s.sc.V1PaymentIntents.Create(ctx, params)
	if err != nil {
		return "", fmt.Errorf("charge: %w", err)
	}
	return intent.ID, nil
}

func (s *Stripe) Transfer(ctx context.Context, account string, cents int64, key string) (string, error) {
	t, err := s.sc.V1Transfers.Create(ctx, &stripe.TransferCreateParams{
		Params:      stripe.Params{IdempotencyKey: stripe.String(key)},
		Amount:      stripe.Int64(cents),
		Currency:    stripe.String("eur"),
		Destination: stripe.String(account),
	})
	if err != nil {
		return "", fmt.Errorf("transfer: %w", err)
	}
	return t.ID, nil
}

func (s *Stripe) Reverse(ctx context.Context, transfer string, cents int64, key string) error {
	params := &stripe.TransferReversalCreateParams{ID: stripe.String(transfer), Amount: stripe.Int64(cents)}
	params.SetIdempotencyKey(key)
	_, err := s.sc.V1TransferReversals.Create(ctx, params)
	return err
}

// RefundOnce refunds part of a payment, unless Stripe has a refund for it already.
func (s *Stripe) RefundOnce(ctx context.Context, intent string, cents int64, key string) error {
	for r, err := range s.sc.V1Refunds.List(ctx, &stripe.RefundListParams{PaymentIntent: stripe.String(intent)}) {
		if err != nil {
			return fmt.Errorf("list refunds: %w", err)
		}
		if r.Status != stripe.RefundStatusFailed {
			return nil
		}
	}
	params := &stripe.RefundCreateParams{PaymentIntent: stripe.String(intent), Amount: stripe.Int64(cents)}
	params.SetIdempotencyKey(key)
	_, err := s.sc.V1Refunds.Create(ctx, params)
	return err
}
