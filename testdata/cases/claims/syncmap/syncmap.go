// The method is called Claim and its result gates the call, but its visible body is a sync.Map.
// expect: error missingkey, error consumerclaim
package syncmap

import (
	"encoding/json"
	"sync"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Claimer interface{ Claim(o Order) bool }

type memory struct{ seen sync.Map }

func (m *memory) Claim(o Order) bool {
	_, loaded := m.seen.LoadOrStore(o.ID, true)
	return !loaded
}

type Handler struct{ claims Claimer }

func NewHandler() *Handler { return &Handler{claims: &memory{}} }

func (h *Handler) Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	if !h.claims.Claim(o) {
		return nil
	}
	return pay(o) // want error consumerclaim
}

func pay(o Order) error {
	_, err := paymentintent.New(&stripe.PaymentIntentParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	})
	return err
}
