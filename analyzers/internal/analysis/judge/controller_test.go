package judge_test

import (
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

func TestMethodOfABoundControllerServesRequests(t *testing.T) {
	const text = `
-- github.com/gogf/gf/v2/net/ghttp/ghttp.go --
type RouterGroup struct{}

func (g *RouterGroup) Bind(handlerOrObject ...any) *RouterGroup { return g }
-- api/api.go --
type Tips struct{}

func (*Tips) Pay(ctx context.Context, customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Customer: &customer})
	return err
}

func Mount(group *ghttp.RouterGroup) { group.Bind(new(Tips)) }
`
	if f := flowtest.Only(t, text); len(f.In(payment.Request)) != 1 {
		t.Errorf("got the scopes %+v, want one request", f.Scopes)
	}
}
