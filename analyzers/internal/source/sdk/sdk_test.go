package sdk

import "testing"

func TestPaysWithout(t *testing.T) {
	for text, want := range map[string]bool{
		`const base = "https://api.stripe.com/v1"`: true,
		"//chargeonce:payment":                     true,
		"// ChargeOnce: Payment":                   true,
		`cfg.StripeURL + "/v1/charges"`:            true,
		`cfg.LedgerURL + "/v1/charges"`:            false,
		"//chargeonce:retry":                       false,
		`const docs = "https://docs.stripe.com"`:   false,
	} {
		if got := PaysWithout([]byte(text)); got != want {
			t.Errorf("PaysWithout(%q) = %v", text, got)
		}
	}
}

func TestRenamer(t *testing.T) {
	const official = "github.com/stripe/stripe-go"
	rename := Forks{"corp.test/pay/v76", "shop/third_party/stripe"}.Renamer()
	for from, want := range map[string]string{
		"corp.test/pay/v76":                    official + "/v76",
		"corp.test/pay/v76/charge:New":         official + "/v76/charge:New",
		"func(*corp.test/pay/v76.Params)":      "func(*" + official + "/v76.Params)",
		"shop/third_party/stripe:Params.Extra": official + ":Params.Extra",
		"shop/third_party/stripeutil:Key":      "shop/third_party/stripeutil:Key",
		"/src/shop/third_party/stripe.go":      "/src/shop/third_party/stripe.go",
	} {
		if got := rename(from); got != want {
			t.Errorf("%s became %s, want %s", from, got, want)
		}
	}
}
