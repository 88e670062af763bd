package failure

import (
	"errors"

	"github.com/stripe/stripe-go/v76"
)

func IsDecline(err error) bool {
	var refusal *stripe.Error
	return errors.As(err, &refusal) && refusal.Type == stripe.ErrorTypeCard
}
