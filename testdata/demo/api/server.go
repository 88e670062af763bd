// Package api serves the shop's HTTP endpoints and Stripe's webhook.
package api

import (
	"context"
	"encoding/json"
	"log"
	"net/http"

	"example.com/demo/billing"
)

// Billing is what the endpoints need done.
type Billing interface {
	Checkout(ctx context.Context, order billing.Bill) error
	TopUp(ctx context.Context, topUp billing.Bill) error
	Refund(ctx context.Context, returnID, charge string, cents int64) error
	PaySeller(ctx context.Context, seller string, cents int64) error
}

// A Server turns requests into calls on Billing.
type Server struct {
	billing       Billing
	webhookSecret string
}

func NewServer(b Billing, webhookSecret string) *Server {
	return &Server{billing: b, webhookSecret: webhookSecret}
}

func (s *Server) Routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /orders", s.checkout)
	mux.HandleFunc("POST /top-ups", s.topUp)
	mux.HandleFunc("POST /returns", s.refund)
	mux.HandleFunc("POST /stripe", s.webhook)
	return mux
}

func (s *Server) checkout(w http.ResponseWriter, r *http.Request) {
	var order billing.Bill
	if decode(w, r, &order) {
		reply(w, s.billing.Checkout(r.Context(), order))
	}
}

func (s *Server) topUp(w http.ResponseWriter, r *http.Request) {
	var topUp billing.Bill
	if decode(w, r, &topUp) {
		reply(w, s.billing.TopUp(r.Context(), topUp))
	}
}

func (s *Server) refund(w http.ResponseWriter, r *http.Request) {
	var item struct {
		ID, Charge string
		Cents      int64
	}
	if decode(w, r, &item) {
		reply(w, s.billing.Refund(r.Context(), item.ID, item.Charge, item.Cents))
	}
}

func decode(w http.ResponseWriter, r *http.Request, into any) bool {
	err := json.NewDecoder(r.Body).Decode(into)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
	return err == nil
}

func reply(w http.ResponseWriter, err error) {
	if err != nil {
		log.Print(err)
		http.Error(w, "try again later", http.StatusServiceUnavailable)
	}
}
