// Many middleware wrap a route, in an order that is not visible. None of them adds a scope to the request that
// charges with no key.
// expect: error missingkey
package manymiddleware

import (
	"log"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Middleware func(http.Handler) http.Handler

func Trace(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
}

func Locale(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
}

func Tenant(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
}

func Session(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
}

func Forgery(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
}

func Limit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
}

func Recover(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
}

func Compress(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
}

func Routes(mux *http.ServeMux, extra ...Middleware) {
	var handler http.Handler = http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		log.Print(pay(r.FormValue("customer"), "")) // want error missingkey
	})
	for _, wrap := range append([]Middleware{Trace, Locale, Tenant, Session, Forgery, Limit, Recover, Compress}, extra...) {
		handler = wrap(handler)
	}
	mux.Handle("POST /checkout", handler)
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(700), Currency: stripe.String("usd"), Customer: stripe.String(customer)}
	if key != "" {
		params.SetIdempotencyKey(key)
	}
	_, err := charge.New(params)
	return err
}
