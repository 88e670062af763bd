package proof_test

import (
	"net/http"
	"testing"

	"proof.test/updatedat/broken"
	"proof.test/updatedat/fixed"
)

// Stripe's answer is lost, the service notes the failure on the row, and the customer clicks again.
func TestUpdatedAt(t *testing.T) {
	b := newBill("cus_1")
	clickTwice := func(w *world, routes http.Handler) {
		w.exec(`INSERT INTO renewals VALUES ($1, $2, $3, $4)`, b.Customer, b.Reference, b.Card, b.Cents)
		path := "/renewals/" + b.Customer + "/" + b.Reference + "/pay"
		w.loseCalls(1)
		w.wantStatus(w.post(routes, path, "", ""), http.StatusBadGateway)
		w.wantStatus(w.post(routes, path, "", ""), http.StatusOK)
	}
	t.Run("broken", func(t *testing.T) {
		w := newWorld(t)
		clickTwice(w, broken.Routes(w.pool, w.api))
		w.wantCharges(b, 2)
	})
	t.Run("fixed", func(t *testing.T) {
		w := newWorld(t)
		clickTwice(w, fixed.Routes(w.pool, w.api))
		w.wantCharges(b, 1)
	})
}
