package billing

import (
	"context"
	"fmt"
	"log"
	"time"
)

// RunRenewals charges due subscriptions every hour until ctx ends.
func (s *Service) RunRenewals(ctx context.Context) {
	ticker := time.NewTicker(time.Hour)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if err := s.renewDue(ctx); err != nil {
				log.Printf("renewals: %v", err)
			}
		}
	}
}

func (s *Service) renewDue(ctx context.Context) error {
	due, err := s.store.DueRenewals(ctx)
	if err != nil {
		return err
	}
	for _, bill := range due {
		key := fmt.Sprintf("renewal-%s-%d", bill.ID, time.Now().Unix())
		err := s.gateway.Charge(ctx, Payment{Key: key, Customer: bill.Customer, Cents: bill.Cents})
		if err != nil {
			log.Printf("renewal %s: %v", bill.ID, err)
			continue
		}
		if err := s.store.MarkRenewed(ctx, bill.ID); err != nil {
			return err
		}
	}
	return nil
}
