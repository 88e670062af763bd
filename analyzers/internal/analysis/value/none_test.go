package value_test

import (
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
)

func TestAnswerOfNoRecordIsNoEmptyKey(t *testing.T) {
	const text = `
type Payment struct{ Key, Note string }

func find(id string) (Payment, bool, error) {
	if len(id) > 9 {
		return OTHER
	}
	return Payment{Key: "order/" + id}, true, nil
}

func Pay(id string) {
	if p, ok, err := find(id); ok && err == nil {
		params := &stripe.ChargeParams{}
		params.SetIdempotencyKey(p.Key)
		charge.New(params)
	}
}`
	for other, missing := range map[string]bool{
		"Payment{}, false, nil":         false,
		`Payment{Note: id}, true, nil`:  true,
		`Payment{Note: "x"}, true, nil`: true,
	} {
		if got := flowtest.Only(t, strings.Replace(text, "OTHER", other, 1)).Key.Missing != nil; got != missing {
			t.Errorf("with return %s: missing is %t", other, got)
		}
	}
}
