package extract

import "testing"

func TestDirectiveSpellings(t *testing.T) {
	for comment, want := range map[string]string{
		"//chargeonce:consumer":                  "consumer",
		"//chargeonce: retry with a pause":       "retry with a pause",
		"// chargeonce:consumer":                 "consumer",
		"// ChargeOnce:Consumer of orders":       "Consumer of orders",
		"// chargeonce: claim":                   "claim",
		"/* chargeonce:lock */":                  "lock",
		"// chargeonce: ignore stablekey a tip":  "ignore stablekey a tip",
		"// chargeonce: payment is checked here": "",
		"// chargeonce:":                         "",
		"// chargeonce reads this":               "",
		"//\t//chargeonce:claim":                 "",
	} {
		if got, is := directiveText(comment); got != want || is != (want != "") {
			t.Errorf("%s: got %q, %v", comment, got, is)
		}
	}
}
