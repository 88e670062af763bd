// The handler passes a literal nil that is dereferenced before the call, so its path cannot run.
// The other caller is in no scope, where a missing key is a warning.
// expect: warning missingkey
package nilargument

import (
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/transfer"
)

func Handle(w http.ResponseWriter, r *http.Request) { thank(nil) }

func Thank(account string) { thank(&user{account}) }

type user struct{ account string }

func thank(u *user) { reward(u) }

func reward(u *user) {
	transfer.New(&stripe.TransferParams{Amount: stripe.Int64(100), Destination: stripe.String(u.account)}) // want warning missingkey; payment(no scope: no key)
}
