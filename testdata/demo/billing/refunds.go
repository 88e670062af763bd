package billing

import (
	"context"

	"example.com/demo/retry"
)

// Refund gives back part of a charge for a returned item.
func (s *Service) Refund(ctx context.Context, returnID, charge string, cents int64) error {
	return retry.Do(ctx, 3, func() error {
		return s.gateway.Refund(ctx, "return-"+returnID, charge, cents)
	})
}
