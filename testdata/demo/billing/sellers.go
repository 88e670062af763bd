package billing

import "context"

const commissionPercent = 10

// PaySeller passes a sale on to its seller, less our commission.
func (s *Service) PaySeller(ctx context.Context, seller string, cents int64) error {
	return s.gateway.Transfer(ctx, seller, cents-cents*commissionPercent/100)
}
