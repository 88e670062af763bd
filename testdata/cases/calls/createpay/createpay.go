// Each attempt drafts an invoice and pays it. Paying is safe only for an invoice that outlives the attempt,
// and this one does not.
// expect: error missingkey, error retryclaim
package createpay

import (
	"github.com/avast/retry-go/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoice"
)

func Bill(customerID string) error {
	return retry.Do(func() error {
		inv, err := invoice.New(&stripe.InvoiceParams{Customer: &customerID}) // want error missingkey; error retryclaim
		if err != nil {
			return err
		}
		_, err = invoice.Pay(inv.ID, nil)
		return err
	})
}
