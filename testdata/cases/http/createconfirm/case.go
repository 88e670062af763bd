// The handler creates a PaymentIntent and goes on to confirm it, both through one helper.
// expect: error missingkey, error consumerclaim
package createconfirm

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"

	"github.com/hibiken/asynq"
)

func post(route string, form url.Values, into any) error {
	resp, err := http.PostForm("https://api.stripe.com/v1/"+route, form) // want error missingkey
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	return json.NewDecoder(resp.Body).Decode(into)
}

func Handle(_ context.Context, t *asynq.Task) error {

	var intent struct{ ID string }
	if err := post("payment_intents", url.Values{"customer": {string(t.Payload())}}, &intent); err != nil { // want error consumerclaim
		return err
	}
	return post("payment_intents/"+intent.ID+"/confirm", nil, &intent)
}
