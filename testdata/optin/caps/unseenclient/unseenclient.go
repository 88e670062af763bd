// Nothing shows how this service's client is built. The clients that other cases build only fit its type.
// expect: quiet
package unseenclient

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

type Service struct{ API *client.API }

func (s *Service) Collect(params *stripe.ChargeParams) error {
	_, err := s.API.Charges.New(params) // want payment(no scope: stable key)
	return err
}
