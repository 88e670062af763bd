package catalog_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"testing"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
)

// sentKey returns the key with which the real client sends params.
func sentKey(t *testing.T, params *stripe.ChargeParams) string {
	t.Helper()
	keys := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		keys <- r.Header.Get(catalog.KeyHeader)
		fmt.Fprint(w, "{}")
	}))
	defer server.Close()
	backend := stripe.GetBackendWithConfig(stripe.APIBackend, &stripe.BackendConfig{URL: &server.URL})
	if _, err := (charge.Client{B: backend, Key: "sk_test"}).New(params); err != nil {
		t.Fatal(err)
	}
	return <-keys
}

// The rules rest on these habits of the SDK.
func TestWhichKeyStripeGoSends(t *testing.T) {
	params := &stripe.ChargeParams{}
	params.AddMetadata("idempotency_key", "metadata")
	if first, second := sentKey(t, params), sentKey(t, params); first == second {
		t.Errorf("with no key, two calls both sent %q", first)
	}

	params.SetIdempotencyKey("field")
	if got := sentKey(t, params); got != "field" {
		t.Errorf("after SetIdempotencyKey, the key is %q", got)
	}

	params.Headers = http.Header{"idempotency-key": {"header"}}
	if got := sentKey(t, params); got != "header" {
		t.Errorf("with a header too, the key is %q", got)
	}

	params.Params = stripe.Params{Context: t.Context()}
	if got := sentKey(t, params); got == "field" || got == "header" {
		t.Errorf("the key %q outlived an assignment to Params", got)
	}
}

func TestParamsHaveTheFieldsThatAreSearched(t *testing.T) {
	embedded, ok := reflect.TypeFor[stripe.ChargeParams]().FieldByName(catalog.ParamsField)
	if !ok {
		t.Fatalf("no field %s", catalog.ParamsField)
	}
	for _, name := range []string{catalog.KeyField, catalog.HeadersField, catalog.MetadataField} {
		if _, ok := embedded.Type.FieldByName(name); !ok {
			t.Errorf("%s has no field %s", embedded.Type, name)
		}
	}
}
