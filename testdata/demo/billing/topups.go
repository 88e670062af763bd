package billing

import (
	"context"

	"example.com/demo/retry"
)

// TopUp adds credit to a wallet. The key makes the attempts one charge, and
// the claim stops a later request for the same top-up.
func (s *Service) TopUp(ctx context.Context, topUp Bill) error {
	first, err := s.store.StartTopUp(ctx, topUp.ID)
	if err != nil || !first {
		return err
	}
	payment := Payment{Key: "top-up-" + topUp.ID, Customer: topUp.Customer, Cents: topUp.Cents}
	if err := retry.Do(ctx, 3, func() error { return s.gateway.Charge(ctx, payment) }); err != nil {
		return err
	}
	return s.store.FinishTopUp(ctx, topUp.ID)
}
