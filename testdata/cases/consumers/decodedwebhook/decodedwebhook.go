// The webhook is decoded by hand into a stripe.Event, with no call to the webhook package.
// expect: error missingkey, error consumerclaim
package decodedwebhook

import (
	"encoding/json"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Webhook(w http.ResponseWriter, r *http.Request) {
	var event stripe.Event
	if err := json.NewDecoder(r.Body).Decode(&event); err != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	if event.Type == stripe.EventTypeCustomerCreated && pay(Order{Customer: event.GetObjectValue("id"), Cents: 500}) != nil { // want error consumerclaim
		w.WriteHeader(http.StatusInternalServerError)
	}
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
