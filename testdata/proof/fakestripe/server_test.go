package fakestripe_test

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"testing"
	"time"

	"github.com/stripe/stripe-go/v76"

	"proof.test/fakestripe"
)

const customer = "cus_1"

func start(t *testing.T) *fakestripe.Server {
	s := fakestripe.Start()
	t.Cleanup(s.Close)
	return s
}

// pay sends a confirmed intent, after the edits.
func pay(s *fakestripe.Server, key string, edits ...func(*stripe.PaymentIntentParams)) (*stripe.PaymentIntent, error) {
	params := &stripe.PaymentIntentParams{
		Amount:        stripe.Int64(900),
		Currency:      stripe.String("usd"),
		Customer:      stripe.String(customer),
		PaymentMethod: stripe.String("pm_card_visa"),
		Confirm:       stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	for _, edit := range edits {
		edit(params)
	}
	return s.Client(&http.Transport{}).PaymentIntents.New(params)
}

func mustPay(t *testing.T, s *fakestripe.Server, key string, edits ...func(*stripe.PaymentIntentParams)) *stripe.PaymentIntent {
	t.Helper()
	intent, err := pay(s, key, edits...)
	if err != nil {
		t.Fatal(err)
	}
	return intent
}

func wantCharges(t *testing.T, s *fakestripe.Server, want int) {
	t.Helper()
	if got := s.Charges(customer); got != want {
		t.Errorf("%d charges, want %d", got, want)
	}
}

func wantRefusal(t *testing.T, err error, status int, kind stripe.ErrorType) *stripe.Error {
	t.Helper()
	refusal, ok := errors.AsType[*stripe.Error](err)
	if !ok || refusal.HTTPStatusCode != status || refusal.Type != kind {
		t.Fatalf("got %v, want a %d of type %s", err, status, kind)
	}
	return refusal
}

func replayed(r *stripe.APIResponse) bool { return r.Header.Get("Idempotent-Replayed") == "true" }

func TestSameKeyIsReplayed(t *testing.T) {
	s := start(t)
	first, second := mustPay(t, s, "a"), mustPay(t, s, "a")
	if first.ID != second.ID || replayed(first.LastResponse) || !replayed(second.LastResponse) {
		t.Errorf("got %s and then %s, want the second to be a marked replay", first.ID, second.ID)
	}
	wantCharges(t, s, 1)
}

func TestOtherKeyChargesAgain(t *testing.T) {
	s := start(t)
	mustPay(t, s, "a")
	mustPay(t, s, "b")
	wantCharges(t, s, 2)
}

func TestChangedParamsAreRefused(t *testing.T) {
	s := start(t)
	mustPay(t, s, "a")
	_, err := pay(s, "a", func(p *stripe.PaymentIntentParams) { p.AddMetadata("attempt", "2") })
	_ = wantRefusal(t, err, http.StatusBadRequest, stripe.ErrorTypeIdempotency)
	wantCharges(t, s, 1)
}

func TestKeyInFlightConflicts(t *testing.T) {
	s := start(t)
	overlapping := make(chan error, 1)
	s.WhileInFlight(func() {
		s.WhileInFlight(func() {})
		_, err := pay(s, "a")
		overlapping <- err
	})
	mustPay(t, s, "a")
	refusal := wantRefusal(t, <-overlapping, http.StatusConflict, stripe.ErrorTypeIdempotency)
	if refusal.Code != stripe.ErrorCodeIdempotencyKeyInUse {
		t.Errorf("code is %q", refusal.Code)
	}
	mustPay(t, s, "a") // the conflict is not what gets replayed
	wantCharges(t, s, 1)
}

func TestKeyExpires(t *testing.T) {
	s := start(t)
	mustPay(t, s, "a")
	s.Advance(24*time.Hour - time.Second)
	mustPay(t, s, "a")
	wantCharges(t, s, 1)
	s.Advance(time.Second)
	mustPay(t, s, "a")
	wantCharges(t, s, 2)
}

func TestLostResponseStillCharges(t *testing.T) {
	s := start(t)
	s.LoseResponses(1 + int(stripe.DefaultMaxNetworkRetries))
	_, err := pay(s, "a")
	if _, ok := errors.AsType[*url.Error](err); !ok {
		t.Errorf("got %v, want a network error", err)
	}
	wantCharges(t, s, 1)
}

func TestSDKRetriesShareTheAutomaticKey(t *testing.T) {
	s := start(t)
	s.LoseResponses(int(stripe.DefaultMaxNetworkRetries))
	mustPay(t, s, "", func(p *stripe.PaymentIntentParams) { p.IdempotencyKey = nil })
	wantCharges(t, s, 1)
}

func TestDeclineIsReplayed(t *testing.T) {
	s := start(t)
	for _, want := range []bool{false, true} {
		_, err := pay(s, "a", func(p *stripe.PaymentIntentParams) { p.PaymentMethod = stripe.String(fakestripe.DeclinedCard) })
		refusal := wantRefusal(t, err, http.StatusPaymentRequired, stripe.ErrorTypeCard)
		if got := replayed(refusal.LastResponse); got != want {
			t.Errorf("replayed is %t, want %t", got, want)
		}
	}
	wantCharges(t, s, 0)
}

func TestInvalidRequestKeepsItsKeyFree(t *testing.T) {
	s := start(t)
	_, err := pay(s, "a", func(p *stripe.PaymentIntentParams) { p.Amount = nil })
	_ = wantRefusal(t, err, http.StatusBadRequest, stripe.ErrorTypeInvalidRequest)
	mustPay(t, s, "a")
	wantCharges(t, s, 1)
}

func TestUnconfirmedIntentMovesNoMoney(t *testing.T) {
	s := start(t)
	mustPay(t, s, "a", func(p *stripe.PaymentIntentParams) { p.Confirm = nil })
	wantCharges(t, s, 0)
}

func TestListShowsOneCustomerNewestFirst(t *testing.T) {
	s := start(t)
	for _, order := range []string{"1", "2"} {
		mustPay(t, s, order, func(p *stripe.PaymentIntentParams) { p.AddMetadata("order", order) })
	}
	mustPay(t, s, "3", func(p *stripe.PaymentIntentParams) { p.Customer = stripe.String("cus_2") })

	list := s.Client(&http.Transport{}).PaymentIntents.List(&stripe.PaymentIntentListParams{Customer: stripe.String(customer)})
	var got []string
	for list.Next() {
		got = append(got, list.PaymentIntent().Metadata["order"])
	}
	if want := []string{"2", "1"}; list.Err() != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, list.Err(), want)
	}
}
