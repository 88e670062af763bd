// The gateway is made by reflection, so only its methods link the Stripe adapter to the consumer's interface.
// expect: error missingkey, error consumerclaim
package unseenwiring

import (
	"encoding/json"

	"github.com/segmentio/kafka-go"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Gateway interface {
	Charge(o Order) error
}

type Handler struct{ gw Gateway }

func NewHandler(gw Gateway) *Handler { return &Handler{gw: gw} }

func (h *Handler) Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	return h.gw.Charge(o)
}
