// Package stripegw moves money through Stripe.
package stripegw

import (
	"context"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"

	"example.com/demo/billing"
)

// Gateway implements billing.Gateway.
type Gateway struct{ api *client.API }

func New(secretKey string) *Gateway {
	return &Gateway{api: client.New(secretKey, nil)}
}

func (g *Gateway) Charge(ctx context.Context, p billing.Payment) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(p.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(p.Customer),
	}
	params.Context = ctx
	params.SetIdempotencyKey(p.Key)
	_, err := g.api.Charges.New(params)
	return err
}

func (g *Gateway) Refund(ctx context.Context, key, charge string, cents int64) error {
	params := &stripe.RefundParams{
		Amount: stripe.Int64(cents),
		Charge: stripe.String(charge),
	}
	params.Context = ctx
	params.SetIdempotencyKey(key)
	_, err := g.api.Refunds.New(params)
	return err
}

func (g *Gateway) Transfer(ctx context.Context, seller string, cents int64) error {
	params := &stripe.TransferParams{
		Amount:      stripe.Int64(cents),
		Currency:    stripe.String("usd"),
		Destination: stripe.String(seller),
	}
	params.Context = ctx
	_, err := g.api.Transfers.New(params)
	return err
}
