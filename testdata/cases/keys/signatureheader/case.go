// A webhook's signature is made anew for each delivery.
// expect: error stablekey, error consumerclaim
package signatureheader

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"github.com/stripe/stripe-go/v76/webhook"
)

func Receive(_ http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	signature := r.Header.Get("Stripe-Signature")
	if _, err := webhook.ConstructEvent(body, signature, os.Getenv("SECRET")); err == nil {
		_ = bill(fmt.Sprintf("%x", sha256.Sum256([]byte(signature)))) // want error consumerclaim; error stablekey
	}
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
