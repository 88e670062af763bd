// The handler passes a literal nil, but it is tested before it is dereferenced, so the call runs.
// expect: error missingkey
package nilargumenttested

import (
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/transfer"
)

func Handle(w http.ResponseWriter, r *http.Request) { thank(nil) }

type user struct{ account string }

func thank(u *user) { reward(u) }

func reward(u *user) {
	account := "acct_house"
	if u != nil {
		account = u.account
	}
	transfer.New(&stripe.TransferParams{Amount: stripe.Int64(100), Destination: stripe.String(account)}) // want error missingkey
}
