package rule

import (
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

func TestAnAddressOnlyBreaksATie(t *testing.T) {
	routed, unrouted := &payment.Flow{Trigger: payment.Trigger{Address: "POST /pay"}}, new(payment.Flow)
	if exposure(routed) <= exposure(unrouted) {
		t.Error("a flow with no address speaks for one that is as exposed and has one")
	}
	if routed.Replay.Holds = true; exposure(routed) >= exposure(unrouted) {
		t.Error("a flow with an address speaks for one that is more exposed")
	}
}
