// Package billing decides who pays what.
package billing

import (
	"context"
	"errors"
	"fmt"

	"github.com/avast/retry-go/v4"
	"github.com/samber/do/v2"

	"example.test/stays/internal/psp"
	"example.test/stays/internal/store"
)

// ErrTaken says that the deposit is paid, or being paid.
var ErrTaken = errors.New("deposit already taken")

type Service struct {
	store *store.Store
	psp   psp.Processor
}

func New(i do.Injector) (*Service, error) {
	return &Service{store: do.MustInvoke[*store.Store](i), psp: do.MustInvoke[psp.Processor](i)}, nil
}

func (s *Service) TakeDeposit(ctx context.Context, bookingID string) error {
	b, err := s.store.Booking(ctx, bookingID)
	if err != nil {
		return err
	}
	mine, err := s.store.BeginDeposit(ctx, b.ID)
	if err != nil {
		return err
	}
	if !mine {
		return ErrTaken
	}
	intent, err := retry.DoWithData(func() (string, error) {
		return s.psp.Charge(ctx, psp.Charge{
			Customer: b.CustomerID, Card: b.CardID, Cents: b.DepositCents,
			Key: "deposit/" + b.ID,
		})
	}, retry.Attempts(3), retry.RetryIf(func(err error) bool { return !psp.Declined(err) }))
	if err != nil {
		return err
	}
	return s.store.FinishDeposit(ctx, b.ID, intent)
}

// SellGiftCard charges once for each token that the client makes up.
func (s *Service) SellGiftCard(ctx context.Context, customer, card, token string, cents int64) error {
	_, err := s.psp.Charge(ctx, psp.Charge{
		Customer: customer, Card: card, Cents: cents,
		Key: fmt.Sprintf("gift/%s/%s", customer, token),
	})
	return err
}

func (s *Service) ChargeExtra(ctx context.Context, e store.Extra) error {
	b, err := s.store.Booking(ctx, e.BookingID)
	if err != nil {
		return err
	}
	switch err := s.store.AddExtra(ctx, e); {
	case errors.Is(err, store.ErrDuplicate):
		return nil
	case err != nil:
		return err
	}
	_, err = s.psp.Charge(ctx, psp.Charge{
		Customer: b.CustomerID, Card: b.CardID, Cents: e.Cents,
		Key: "extra/" + b.ID + "/" + e.Ticket,
	})
	return err
}

func (s *Service) PayHost(ctx context.Context, bookingID string) error {
	b, err := s.store.Booking(ctx, bookingID)
	if err != nil {
		return err
	}
	share := b.TotalCents * 85 / 100
	payout, err := s.store.OpenPayout(ctx, b.ID, share)
	if errors.Is(err, store.ErrDuplicate) {
		return nil
	}
	if err != nil {
		return err
	}
	transfer, err := s.psp.Transfer(ctx, b.HostAccount, share, fmt.Sprintf("payout/%d", payout))
	if err != nil {
		return err
	}
	return s.store.ClosePayout(ctx, payout, transfer)
}

// ClawBack takes a disputed amount back from the host.
func (s *Service) ClawBack(ctx context.Context, disputeID, bookingID string, cents int64) error {
	transfer, err := s.store.TransferOf(ctx, bookingID)
	if err != nil {
		return err
	}
	if opened, err := s.store.OpenDispute(ctx, disputeID, bookingID); err != nil || !opened {
		return err
	}
	return s.psp.Reverse(ctx, transfer, cents, "dispute/"+disputeID)
}
