package flowtest

import (
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

const retried = `
-- gateway/gateway.go --
func Pay(customer, key string) error {
	params := &stripe.ChargeParams{Customer: &customer}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
-- billing/billing.go --
func Collect(customer string) (err error) {
	for range 3 {
		if err = gateway.Pay(customer, rand.Text()); err == nil {
			break
		}
	}
	return err
}
`

func TestFlowAcrossPackages(t *testing.T) {
	f := Only(t, retried)
	if !f.Call.Payment || f.Call.Name != "charge.New" || f.Call.Line != 4 {
		t.Errorf("got the call %+v, want the payment charge.New on line 4", f.Call)
	}
	if len(f.In(payment.Retry)) != 1 || !f.Key.Unstable() {
		t.Errorf("got the scopes %+v and the key %+v, want a retry and an unstable key", f.Scopes, f.Key)
	}
}

func TestNoPayment(t *testing.T) {
	if flows := Flows(t, `func Find(id string) { charge.Get(id, nil) }`); len(flows) > 0 {
		t.Errorf("a read gave %d flows", len(flows))
	}
}

func BenchmarkFlows(b *testing.B) {
	Flows(b, retried)
	for b.Loop() {
		Flows(b, retried)
	}
}
