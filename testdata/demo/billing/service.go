// Package billing decides who pays what. It knows neither Stripe nor SQL.
package billing

import "context"

// A Payment is a request to charge a customer.
type Payment struct {
	Key      string
	Customer string
	Cents    int64
}

// A Bill is a subscription period or an order that has not been paid.
type Bill struct {
	ID       string
	Customer string
	Cents    int64
}

// A Gateway moves money.
type Gateway interface {
	Charge(ctx context.Context, p Payment) error
	Refund(ctx context.Context, key, charge string, cents int64) error
	Transfer(ctx context.Context, seller string, cents int64) error
}

// A Store keeps the books.
type Store interface {
	DueRenewals(ctx context.Context) ([]Bill, error)
	MarkRenewed(ctx context.Context, id string) error
	// PlaceOrder saves the order if pay succeeds.
	PlaceOrder(ctx context.Context, order Bill, pay func() error) error
	// StartTopUp reports whether this is the first request for the top-up.
	StartTopUp(ctx context.Context, id string) (bool, error)
	FinishTopUp(ctx context.Context, id string) error
}

// A Service bills customers and pays sellers.
type Service struct {
	store   Store
	gateway Gateway
}

func NewService(store Store, gateway Gateway) *Service {
	return &Service{store: store, gateway: gateway}
}
