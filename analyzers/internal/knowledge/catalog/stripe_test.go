package catalog_test

import (
	"testing"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// summary is a write on one line, and is empty for no write.
func summary(w catalog.Write, ok bool) string {
	if !ok {
		return ""
	}
	line := w.Name + ": " + w.Resource + " " + w.Action
	if w.Moves {
		line += " moves"
	}
	return line
}

func TestWrite(t *testing.T) {
	c := catalog.New()
	for rest, want := range map[digest.Symbol]string{
		"/charge:New":                                  "charge.New: charge create moves",
		"/v72/sub:Client.New":                          "sub.New: subscription create moves",
		"/v76/billing/meterevent:New":                  "meterevent.New: billingmeterevent create moves",
		"/v82/v2/billing/meterevent:Client.New":        "meterevent.New: v2billingmeterevent create moves",
		"/v99:v1ChargeService.Create":                  "V1Charges.Create: charge create moves",
		"/v76/invoice:FinalizeInvoice":                 "invoice.FinalizeInvoice: invoice finalize",
		"/v76/customer:New":                            "customer.New: customer create",
		"/v76/testhelpers/treasury/receivedcredit:New": "receivedcredit.New: testhelperstreasuryreceivedcredit create",
		"/v76/charge:Get":                              "",
		"/v76/charge:Iter.Charge":                      "",
		"/v76/charge:Client":                           "",
		"/v76/charge:Client.Key":                       "",
		"/v76/charge:init":                             "",
		"/v76/subscription:Cancel":                     "",
		"/v76/client:New":                              "",
		"/v76:NewBackends":                             "",
		"-mock/charge:New":                             "",
	} {
		if got := summary(c.Write("github.com/stripe/stripe-go" + rest)); got != want {
			t.Errorf("%s is %q, want %q", rest, got, want)
		}
	}
}

func TestEndpoint(t *testing.T) {
	c := catalog.New()
	for _, tc := range []struct{ method, path, want string }{
		{"POST", "/v1/charges", "POST /v1/charges: charge create moves"},
		{"post", "v1/charges/?expand[]=customer", "POST /v1/charges: charge create moves"},
		{"POST", "/v1/transfers/%s/reversals", "POST /v1/transfers/{}/reversals: transferreversal create moves"},
		{"POST", "/v1/transfers/tr_1/reversals", "POST /v1/transfers/tr_1/reversals: transferreversal create moves"},
		{"POST", "/v1/invoices/{}/pay", "POST /v1/invoices/{}/pay: invoice pay"},
		{"POST", "/v1/charges/{}", "POST /v1/charges/{}: /v1/charges/{} post"},
		{"POST", "/v1/{}", "POST /v1/{}: /v1/{} post"},
		{"POST", "/v1/invoices/create_preview", ""},
		{"GET", "/v1/charges", ""},
	} {
		if got := summary(c.Endpoint(tc.method, tc.path)); got != tc.want {
			t.Errorf("%s %s is %q, want %q", tc.method, tc.path, got, tc.want)
		}
	}
}

func TestKeyLifeAndSessions(t *testing.T) {
	const day = 24 * time.Hour
	c := catalog.New()
	for _, tc := range []struct {
		path    string
		life    time.Duration
		renewed bool
	}{
		{"/v1/charges", day, false},
		{"/v1/customers", day, false},
		{"/v1/checkout/sessions", day, true},
		{"/v2/billing/meter_events", 30 * day, false},
		{"/v2/core/accounts", 30 * day, false},
	} {
		if w, _ := c.Endpoint("POST", tc.path); w.KeyLife != tc.life || w.Renewed != tc.renewed || w.Renewed && w.Moves {
			t.Errorf("%s is %+v", tc.path, w)
		}
	}
}

func TestAddress(t *testing.T) {
	c := catalog.New()
	for url, want := range map[string]string{
		"https://api.stripe.com/v1/charges":             "certain /v1/charges",
		"https://api.stripe.com//v1/charges":            "certain /v1/charges",
		"{}/v1/invoices/{}/pay":                         "perhaps /v1/invoices/{}/pay",
		"https://{}/v2/billing/meter_events":            "perhaps /v2/billing/meter_events",
		"/v1/refunds":                                   "perhaps /v1/refunds",
		"https://pay.example/v1/refunds":                "",
		"https://api.stripe.com.example/v1/charges":     "",
		"{}/proxy/v1/charges":                           "perhaps /v1/charges",
		"{}/charges":                                    "perhaps /v1/charges",
		"{}v1/charges":                                  "perhaps /v1/charges",
		"http://{}:{}/v1/charges":                       "perhaps /v1/charges",
		"https://{}@API.stripe.com:443/v1/charges":      "certain /v1/charges",
		"https://pay.example/api.stripe.com/v1/charges": "",
		"{}":                       "",
		"https://api.stripe.com{}": "",
	} {
		got := ""
		if path, certain, ok := c.Address(url); ok {
			got = map[bool]string{true: "certain ", false: "perhaps "}[certain] + path
		}
		if got != want {
			t.Errorf("%s is %q, want %q", url, got, want)
		}
	}
}

func TestStripeRoles(t *testing.T) {
	const v76 = "github.com/stripe/stripe-go/v76"
	c := catalog.New()
	if _, ok := catalog.Find[catalog.Put](c, v76+":ChargeParams.AddMetadata"); !ok {
		t.Error("AddMetadata puts nothing")
	}
	if _, ok := catalog.Find[catalog.Lookup](c, v76+"/charge:Search"); !ok {
		t.Error("Search is no look-up")
	}
	if _, ok := catalog.Find[catalog.External](c, v76+":SetAppInfo"); !ok || c.Knows(v76+":SetAppInfo") {
		t.Error("SetAppInfo is not left to the wildcard")
	}
	if raw, _ := catalog.Find[catalog.Raw](c, v76+":Backend.Call"); raw.Params != catalog.Arg(3) {
		t.Errorf("Backend.Call is %+v", raw)
	}
}
