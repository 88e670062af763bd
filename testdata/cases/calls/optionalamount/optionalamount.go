// The refund gets an Amount when the message names one. On that path a redelivery refunds again.
// expect: error missingkey, error consumerclaim
package optionalamount

import (
	"encoding/json"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/refund"
	"github.com/twmb/franz-go/pkg/kgo"
)

func Handle(rec *kgo.Record) error {
	var item struct {
		Charge string
		Cents  int64
	}
	if err := json.Unmarshal(rec.Value, &item); err != nil {
		return err
	}
	params := &stripe.RefundParams{Charge: &item.Charge}
	if item.Cents > 0 {
		params.Amount = &item.Cents
	}
	_, err := refund.New(params) // want error consumerclaim; error missingkey
	return err
}
