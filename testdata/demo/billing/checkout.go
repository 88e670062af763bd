package billing

import "context"

// Checkout saves an order and takes its payment.
func (s *Service) Checkout(ctx context.Context, order Bill) error {
	payment := Payment{Key: "order-" + order.ID, Customer: order.Customer, Cents: order.Cents}
	return s.store.PlaceOrder(ctx, order, func() error {
		return s.gateway.Charge(ctx, payment)
	})
}
