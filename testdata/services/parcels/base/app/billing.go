// Package app holds the rules of billing.
package app

import (
	"context"
	"errors"

	"example.test/parcels/repo"
)

var ErrDeclined = errors.New("declined")

// Money is an amount for or from a party. Ref names the payment.
type Money struct {
	Party, Ref string
	Cents      int64
}

type Payments interface {
	Debit(context.Context, Money) error
	Debited(ctx context.Context, ref string) (bool, error)
	Send(context.Context, Money) error
	Refund(context.Context, Money) error
}

type Billing struct {
	shipments *repo.Shipments
	ledger    *repo.Ledger
	pay       Payments
}

func NewBilling(s *repo.Shipments, l *repo.Ledger, p Payments) *Billing {
	return &Billing{shipments: s, ledger: l, pay: p}
}

func (b *Billing) BuyLabel(ctx context.Context, id string) error {
	s, err := b.shipments.StartPaying(ctx, id)
	if err != nil {
		return err
	}
	err = b.pay.Debit(ctx, Money{Party: s.Sender, Cents: s.Postage, Ref: "label-" + s.ID})
	if errors.Is(err, ErrDeclined) {
		return errors.Join(err, b.shipments.SetStatus(ctx, id, "draft"))
	}
	if err != nil {
		return err
	}
	return b.shipments.SetStatus(ctx, id, "paid")
}

func (b *Billing) BuyCredit(ctx context.Context, customer, request string, cents int64) error {
	return b.pay.Debit(ctx, Money{Party: customer, Cents: cents, Ref: "credit-" + customer + "-" + request})
}

type Delivered struct {
	EventID  string `json:"event_id"`
	Shipment string `json:"shipment"`
}

func (b *Billing) PayCourier(ctx context.Context, e Delivered) error {
	s, err := b.shipments.Get(ctx, e.Shipment)
	if err != nil {
		return err
	}
	fee := s.Postage / 2
	if err := b.shipments.AddEarning(ctx, s.ID, fee); err != nil {
		if errors.Is(err, repo.ErrConflict) {
			return nil
		}
		return err
	}
	return b.pay.Send(ctx, Money{Party: s.Courier, Cents: fee, Ref: "earning-" + s.ID})
}

type Lost struct {
	Shipment string `json:"shipment"`
	Cents    int64  `json:"cents"`
}

func (b *Billing) Compensate(ctx context.Context, e Lost) error {
	s, err := b.shipments.Get(ctx, e.Shipment)
	if err != nil {
		return err
	}
	ref := "lost-" + e.Shipment
	fresh, err := b.ledger.Enter(ctx, ref)
	if err != nil || !fresh {
		return err
	}
	return b.pay.Refund(ctx, Money{Party: s.Intent, Cents: e.Cents, Ref: ref})
}
