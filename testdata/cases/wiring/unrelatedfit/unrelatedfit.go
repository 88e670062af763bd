// A type that charges with no key happens to fit the consumer's interface, but no chain of imports joins their
// packages.
// expect: warning missingkey
package unrelatedfit

import (
	"encoding/json"

	"github.com/segmentio/kafka-go"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Statistics interface {
	Add(customer string, cents int64) error
}

type Handler struct{ Statistics Statistics }

func (h *Handler) Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	return h.Statistics.Add(o.Customer, o.Cents)
}
