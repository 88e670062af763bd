// Package rest is the senders' API.
package rest

import (
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/gorilla/mux"
	"github.com/redis/go-redis/v9"

	"example.test/parcels/app"
	"example.test/parcels/repo"
)

const remember = 30 * 24 * time.Hour

type api struct {
	billing *app.Billing
	redis   *redis.Client
}

func NewRouter(billing *app.Billing, redis *redis.Client) http.Handler {
	a := &api{billing, redis}
	r := mux.NewRouter()
	r.Handle("/shipments/{id}/label", handler(a.buyLabel)).Methods(http.MethodPost)

	wallet := r.PathPrefix("/customers/{customer}").Subrouter()
	wallet.Use(a.once)
	wallet.Handle("/credit", handler(a.buyCredit)).Methods(http.MethodPost)
	return r
}

type handler func(*http.Request) error

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch err := h(r); {
	case errors.Is(err, repo.ErrConflict):
		w.WriteHeader(http.StatusConflict)
	case err != nil:
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
}

// once lets each Idempotency-Key through one time.
func (a *api) once(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		key := r.Header.Get("Idempotency-Key")
		if key == "" {
			http.Error(w, "Idempotency-Key is required", http.StatusBadRequest)
			return
		}
		first, err := a.redis.SetNX(r.Context(), "request:"+key, 1, remember).Result()
		if err != nil {
			http.Error(w, "try again", http.StatusServiceUnavailable)
			return
		}
		if !first {
			w.WriteHeader(http.StatusConflict)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (a *api) buyLabel(r *http.Request) error {
	return a.billing.BuyLabel(r.Context(), mux.Vars(r)["id"])
}

func (a *api) buyCredit(r *http.Request) error {
	var in struct{ Cents int64 }
	if err := json.NewDecoder(r.Body).Decode(&in); err != nil {
		return err
	}
	return a.billing.BuyCredit(r.Context(), mux.Vars(r)["customer"], r.Header.Get("Idempotency-Key"), in.Cents)
}
