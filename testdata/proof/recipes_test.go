package proof_test

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"proof.test/proxied"
)

func TestEachCallLogsItsKey(t *testing.T) {
	w, b := newWorld(t), newBill("cus_1")
	var logged strings.Builder
	w.ledger.Log = slog.New(slog.NewTextHandler(&logged, nil))
	w.loseCalls(1)
	w.mustFail(w.ledger.Collect(w.Context(), b))
	w.pass(10 * time.Minute)
	w.must(w.ledger.Reconcile(w.Context()))

	if log := logged.String(); strings.Count(log, "idempotency_key="+b.Key()) != 4 || !strings.Contains(log, "replayed=true") {
		t.Errorf("want the key before and after both calls, and the replay marked; got:\n%s", log)
	}
}

func TestProxyCapsSpending(t *testing.T) {
	w, within, beyond := newWorld(t), newBill("cus_1"), newBill("cus_2")
	beyond.Cents *= 100
	upstream, err := url.Parse(w.stripe.URL())
	w.must(err)
	proxy := httptest.NewServer(capped(10_000, httputil.NewSingleHostReverseProxy(upstream)))
	defer proxy.Close()
	w.ledger.Stripe, err = proxied.NewClient(proxy.URL, "rk_test_standin")
	w.must(err)

	w.must(w.ledger.Collect(w.Context(), within))
	w.must(w.ledger.Send(w.Context(), within, within.Key())) // the key passes through
	w.wantCharges(within, 1)
	w.mustFail(w.ledger.Collect(w.Context(), beyond))
	w.wantCharges(beyond, 0)
}

// capped refuses a request for more than the limit.
func capped(limit int, next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		form, _ := url.ParseQuery(string(body))
		if cents, err := strconv.Atoi(form.Get("amount")); err != nil || cents > limit {
			http.Error(w, `{"error": {"type": "invalid_request_error", "message": "over the cap"}}`, http.StatusForbidden)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		next.ServeHTTP(w, r)
	}
}

// Each block of code in the recipes follows a link to a file of this module,
// and must be an excerpt of that file.
func TestRecipesQuoteTheProofs(t *testing.T) {
	page := readText(t, "../../docs/recipes.md")
	excerpt := regexp.MustCompile("(?s)\\(\\.\\./testdata/proof/([^)]+)\\):\n\n```\\w+\n(.*?)```")
	excerpts := excerpt.FindAllStringSubmatch(page, -1)
	if blocks := strings.Count(page, "```") / 2; blocks == 0 || blocks != len(excerpts) {
		t.Errorf("%d blocks of code, of which %d name their source", blocks, len(excerpts))
	}
	for _, match := range excerpts {
		file, code := match[1], match[2]
		if strings.Contains(file, "broken") || !strings.Contains(readText(t, file), code) {
			t.Errorf("not an excerpt of a fixed program in %s:\n%s", file, code)
		}
	}
}

func readText(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}
