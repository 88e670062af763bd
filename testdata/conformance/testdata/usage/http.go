package usage

import (
	"net/url"

	"github.com/go-resty/resty/v2"
	"github.com/google/uuid"
	"github.com/hashicorp/go-retryablehttp"
)

const stripeAPI = "https://api.stripe.com"

func RestyKeyed(id string) error {
	_, err := resty.New().SetBaseURL(stripeAPI).R().SetHeader("Idempotency-Key", id).Post("/v1/charges")
	return err
}

// want stablekey
func RestyRandom() error {
	client := resty.New()
	client.SetBaseURL(stripeAPI + "/v1")
	request := client.R()
	request.SetHeaders(map[string]string{"Idempotency-Key": uuid.NewString()})
	_, err := request.Post("/charges")
	return err
}

// want missingkey
func RestyConfirmed() error {
	_, err := resty.New().R().SetFormData(map[string]string{"confirm": "true"}).Post(stripeAPI + "/v1/payment_intents")
	return err
}

func RestyUnconfirmed() error {
	_, err := resty.New().R().SetFormData(map[string]string{"amount": "500"}).Post(stripeAPI + "/v1/payment_intents")
	return err
}

func RestyElsewhere() error {
	_, err := resty.New().SetBaseURL("https://pay.example").R().Post("/v1/charges")
	return err
}

// want missingkey retryclaim
func RestyResends() error {
	_, err := resty.New().SetRetryCount(3).R().Execute("POST", stripeAPI+"/v1/charges")
	return err
}

// want missingkey retryclaim
func RetryableHTTP(form url.Values) error {
	_, err := retryablehttp.PostForm(stripeAPI+"/v1/charges", form)
	return err
}
