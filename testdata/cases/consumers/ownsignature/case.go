// A webhook's signature is checked by hand.
// expect: warning consumerclaim
package ownsignature

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func verified(body []byte, signature string) bool {
	return strings.HasSuffix(signature, fmt.Sprintf("%x", sha256.Sum256(body)))
}

func Receive(_ http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	if !verified(body, r.Header.Get("Stripe-Signature")) {
		return
	}

	var event struct{ ID string }
	if json.Unmarshal(body, &event) == nil {
		_ = bill(event.ID) // want warning consumerclaim
	}
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}
