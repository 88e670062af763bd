// A Connect method charges with no key, and a client that retries after a deadline pays twice.
// expect: error missingkey
package connectkeyless

import (
	"context"
	"net/http"

	"connectrpc.com/connect"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(routes *http.ServeMux) { routes.Handle(NewWalletHandler(wallet{})) }

type wallet struct{}

func (wallet) Debit(_ context.Context, req *connect.Request[DebitRequest]) (*connect.Response[DebitResponse], error) {
	return connect.NewResponse(&DebitResponse{}), pay(req.Msg.Customer)
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
