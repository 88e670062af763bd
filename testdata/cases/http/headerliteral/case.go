// A request's headers are a literal, with a key from the clock.
// expect: error stablekey
package headerliteral

import (
	"fmt"
	"net/http"
	"strings"
	"time"
)

const base = "https://api.stripe.com"

func Pay(w http.ResponseWriter, r *http.Request) {
	address := fmt.Sprintf("%s/v1/customers/%s/balance_transactions", base, r.PathValue("customer"))
	req, _ := http.NewRequest("POST", address, strings.NewReader("amount=900"))
	req.Header = http.Header{"Idempotency-Key": {time.Now().String()}} // want error stablekey
	resp, err := http.DefaultClient.Do(req.WithContext(r.Context()))
	if err != nil {
		http.Error(w, "payment failed", http.StatusBadGateway)
		return
	}
	resp.Body.Close()
}
