// With nil params stripe-go sends no key at all.
// expect: warning missingkey
package nilparams

import (
	"github.com/stripe/stripe-go/v76/transfer"
)

func Collect() error {
	_, err := transfer.New(nil) // want warning missingkey; payment(no scope: no key)
	return err
}
