package api

import (
	"encoding/json"
	"io"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/webhook"
)

// webhook pays the seller once the buyer's charge has succeeded.
func (s *Server) webhook(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<16))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	event, err := webhook.ConstructEvent(body, r.Header.Get("Stripe-Signature"), s.webhookSecret)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if event.Type != stripe.EventTypeChargeSucceeded {
		return
	}
	var sale stripe.Charge
	if err := json.Unmarshal(event.Data.Raw, &sale); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if seller := sale.Metadata["seller"]; seller != "" {
		reply(w, s.billing.PaySeller(r.Context(), seller, sale.Amount))
	}
}
