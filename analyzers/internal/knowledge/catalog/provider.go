package catalog

import "time"

// A Provider holds what is particular to a payment provider, apart from its calls.
type Provider struct {
	Host string // of its API

	// KeyLife is how long it keeps a key at least, and KeyLifeV2 how long for a
	// path that starts with /v2.
	KeyLife, KeyLifeV2 time.Duration

	// Refusals are the types and codes of the errors after which it is certain that
	// a request moved no money. Any other error leaves the outcome unknown.
	Refusals []string

	// Customer is the field of a request that lets a card be used more than once.
	Customer string
}

// Stripe returns the record of the one provider that the catalog knows.
func Stripe() Provider {
	return Provider{
		Host:      "api.stripe.com",
		KeyLife:   24 * time.Hour,
		KeyLifeV2: 30 * 24 * time.Hour,
		Refusals: []string{
			"card_error", "invalid_request_error",
			"card_declined", "expired_card", "incorrect_cvc", "incorrect_number", "insufficient_funds",
			"authentication_required",
		},
		Customer: "Customer",
	}
}
