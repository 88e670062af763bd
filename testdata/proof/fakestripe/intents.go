package fakestripe

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/stripe/stripe-go/v76"
)

// DeclinedCard is the payment method that the server declines.
const DeclinedCard = "pm_card_chargeDeclined"

type intent struct {
	ID       string                     `json:"id"`
	Customer string                     `json:"customer"`
	Card     string                     `json:"payment_method"`
	Amount   int64                      `json:"amount"`
	Metadata map[string]string          `json:"metadata"`
	Status   stripe.PaymentIntentStatus `json:"status"`

	confirm bool
}

func parseIntent(form url.Values) (intent, bool) {
	amount, err := strconv.ParseInt(form.Get("amount"), 10, 64)
	in := intent{
		Customer: form.Get("customer"),
		Card:     form.Get("payment_method"),
		Amount:   amount,
		Metadata: map[string]string{},
		confirm:  form.Get("confirm") == "true",
	}
	for field := range form {
		if name, ok := strings.CutPrefix(field, "metadata["); ok {
			in.Metadata[strings.TrimSuffix(name, "]")] = form.Get(field)
		}
	}
	return in, err == nil && form.Has("currency")
}

// create stores the intent. The caller holds s.mu.
func (s *Server) create(in intent) answer {
	in.ID = fmt.Sprintf("pi_%d", len(s.intents)+1)
	switch {
	case !in.confirm:
		in.Status = stripe.PaymentIntentStatusRequiresConfirmation
	case in.Card == DeclinedCard:
		in.Status = stripe.PaymentIntentStatusRequiresPaymentMethod
	default:
		in.Status = stripe.PaymentIntentStatusSucceeded
	}
	s.intents = append(s.intents, in)
	if in.Status == stripe.PaymentIntentStatusRequiresPaymentMethod {
		return refusal(http.StatusPaymentRequired, stripe.ErrorTypeCard, stripe.ErrorCodeCardDeclined)
	}
	return answer{status: http.StatusOK, body: in}
}

// Charges returns how many times money was taken from the customer.
func (s *Server) Charges(customer string) (n int) {
	for _, in := range s.intentsOf(customer) {
		if in.Status == stripe.PaymentIntentStatusSucceeded {
			n++
		}
	}
	return n
}

// serveList lists one customer's intents on a single page.
func (s *Server) serveList(w http.ResponseWriter, r *http.Request) {
	page := map[string]any{"object": "list", "has_more": false, "data": s.intentsOf(r.FormValue("customer"))}
	answer{status: http.StatusOK, body: page}.write(w)
}

// intentsOf returns the customer's intents, newest first.
func (s *Server) intentsOf(customer string) []intent {
	s.mu.Lock()
	defer s.mu.Unlock()
	found := []intent{}
	for _, in := range slices.Backward(s.intents) {
		if in.Customer == customer {
			found = append(found, in)
		}
	}
	return found
}
