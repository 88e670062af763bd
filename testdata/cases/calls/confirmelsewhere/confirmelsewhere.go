// The consumer only creates the intent. Another method of the same type confirms one when the buyer asks, and
// is no part of the repeated code.
// expect: quiet
package confirmelsewhere

import (
	"encoding/json"
	"net/http"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Intents struct{ api *client.API }

func (i *Intents) Prepare(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	_, err := i.api.PaymentIntents.New(&stripe.PaymentIntentParams{ // want no payment
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}

func (i *Intents) Approve(w http.ResponseWriter, r *http.Request) {
	if _, err := i.api.PaymentIntents.Confirm(r.PathValue("intent"), nil); err != nil { // want no payment
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
}
