package proof_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"proof.test/idempotent"
	"proof.test/resubmit/broken"
	"proof.test/resubmit/fixed"
)

// post hands a request to a handler, and returns the answer.
func (w *world) post(h http.Handler, path, key, body string) *httptest.ResponseRecorder {
	r := httptest.NewRequestWithContext(w.Context(), http.MethodPost, path, strings.NewReader(body))
	r.Header.Set("Idempotency-Key", key)
	answer := httptest.NewRecorder()
	h.ServeHTTP(answer, r)
	return answer
}

func (w *world) wantStatus(answer *httptest.ResponseRecorder, want int) {
	w.Helper()
	if answer.Code != want {
		w.Errorf("got the status %d, want %d: %s", answer.Code, want, answer.Body)
	}
}

// Stripe's answer is lost, so the client sees an error and sends its request again.
func TestResubmit(t *testing.T) {
	b := newBill("cus_1")
	path := "/bills/" + b.Customer + "/" + b.Reference + "/pay"
	t.Run("broken", func(t *testing.T) {
		w := newWorld(t)
		routes := broken.Routes(w.pool, w.api)
		w.owe(b)
		w.loseCalls(1)
		w.wantStatus(w.post(routes, path, "click-1", ""), http.StatusBadGateway)
		w.wantStatus(w.post(routes, path, "click-1", ""), http.StatusAccepted)
		w.wantCharges(b, 2)
	})
	t.Run("fixed", func(t *testing.T) {
		w := newWorld(t)
		routes := fixed.Routes(w.ledger)
		w.owe(b)
		w.loseCalls(1)
		w.wantStatus(w.post(routes, path, "click-1", ""), http.StatusBadGateway)
		w.wantStatus(w.post(routes, path, "click-1", ""), http.StatusBadGateway)
		w.pass(weekend)
		w.wantStatus(w.post(routes, path, "click-2", ""), http.StatusAccepted)
		w.wantCharges(b, 1)
	})
}

// The claim on the bill alone would pass TestResubmit, so the middleware is tested by itself.
func TestMiddlewareRunsEachRequestOnce(t *testing.T) {
	w := newWorld(t)
	runs := 0
	var once http.Handler
	once = idempotent.Once(w.pool, http.HandlerFunc(func(answer http.ResponseWriter, r *http.Request) {
		runs++
		body, err := io.ReadAll(r.Body)
		w.must(err)
		w.wantStatus(w.post(once, r.URL.Path, "key", string(body)), http.StatusConflict)
		answer.WriteHeader(http.StatusCreated)
		fmt.Fprintf(answer, "%s %d", body, runs)
	}))

	for _, step := range []struct{ path, want string }{{"/a", "tea 1"}, {"/a", "tea 1"}, {"/b", "tea 2"}} {
		answer := w.post(once, step.path, "key", "tea")
		if w.wantStatus(answer, http.StatusCreated); answer.Body.String() != step.want {
			t.Errorf("%s: got %q, want %q", step.path, answer.Body, step.want)
		}
	}
	w.wantStatus(w.post(once, "/a", "key", "coffee"), http.StatusUnprocessableEntity)
	w.wantStatus(w.post(once, "/a", "", "tea"), http.StatusBadRequest)
	if runs != 2 {
		t.Errorf("the handler ran %d times, want once for each path", runs)
	}
}
