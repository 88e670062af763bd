package robustness

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// A recipe says what a program means, and so what must be reported of it.
type recipe struct {
	scope scopeKind
	retry retryKind // within the scope
	key   keyKind
	guard guardKind

	// With a retry, the key and the guard are either before it or in each attempt.
	keyBeforeRetry, guardBeforeRetry bool

	payment paymentKind
	call    callForm
	setter  keySetter
}

type scopeKind string

const (
	noScope     scopeKind = "none"
	request     scopeKind = "request"
	consumer    scopeKind = "consumer"
	transaction scopeKind = "transaction"
	txCallback  scopeKind = "shared transaction helper"
	ticker      scopeKind = "ticker"
	sleepLoop   scopeKind = "sleep loop"
)

func (s scopeKind) isTransaction() bool { return s == transaction || s == txCallback }
func (s scopeKind) isSchedule() bool    { return s == ticker || s == sleepLoop }

type retryKind string

const (
	noRetry        retryKind = "none"
	retryLoop      retryKind = "loop"
	retryGoto      retryKind = "goto"
	retryRecursion retryKind = "recursion"
	retryHelper    retryKind = "helper"
	sharedHelper   retryKind = "shared helper"
)

type callForm string

const (
	packageFunction callForm = "package function"
	resourceClient  callForm = "resource client"
	clientAPI       callForm = "client.API"
	ownInterface    callForm = "own interface"
)

// A keySetter is a statement that puts $key in $params.
type keySetter string

func keySetters() []keySetter {
	return []keySetter{
		`$params.SetIdempotencyKey($key)`,
		`$params.IdempotencyKey = stripe.String($key)`,
		`$params.Headers = http.Header{"Idempotency-Key": {$key}}`,
	}
}

// A keyNature is all that the rules need to know of a key.
type keyNature int

const (
	absent   keyNature = iota
	mislaid            // it is put in metadata
	stable             // it is the same for the same payment
	constant           // it is the same for every payment
	fresh              // it is new each time that it is made
	counted            // it holds the number of the attempt
)

type keyKind struct {
	name   string
	nature keyNature
	value  string
}

func keyKinds() []keyKind {
	return []keyKind{
		{"none", absent, ""},
		{"in metadata", mislaid, `"pay-" + $order`},
		{"business", stable, `"pay-" + $order`},
		{"hashed business", stable, `fmt.Sprintf("%x", sha256.Sum256([]byte($order)))`},
		{"business and month", stable, `$order + time.Now().Format("2006-01")`},
		{"constant", constant, `"pay"`},
		{"random", fresh, `rand.Text()`},
		{"random from the SDK", fresh, `stripe.NewIdempotencyKey()`},
		{"hashed random", fresh, `fmt.Sprintf("%x", sha256.Sum256([]byte($order+strconv.Itoa(mathrand.Int()))))`},
		{"clock", fresh, `fmt.Sprintf("%s-%d", $order, time.Now().Unix())`},
		{"attempt counter", counted, `$order + "-" + strconv.Itoa($attempt)`},
	}
}

type paymentKind struct{ pkg, resource, service, fields string }

func paymentKinds() []paymentKind {
	return []paymentKind{
		{
			"paymentintent", "PaymentIntent", "PaymentIntents",
			"Customer: stripe.String($order), Confirm: stripe.Bool(true)",
		},
		{"charge", "Charge", "Charges", "Customer: stripe.String($order)"},
		{"refund", "Refund", "Refunds", "Charge: stripe.String($order)"},
		{"transfer", "Transfer", "Transfers", "Destination: stripe.String($order)"},
		{"payout", "Payout", "Payouts", "Destination: stripe.String($order)"},
	}
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func randomRecipe(random *rand.Rand) recipe {
	for {
		r := recipe{
			scope: pick(random, noScope, request, consumer, consumer, transaction, txCallback, ticker, sleepLoop),
			retry: pick(random, noRetry, noRetry, noRetry, retryLoop, retryGoto, retryRecursion, retryHelper,
				sharedHelper),
			key:     pick(random, keyKinds()...),
			payment: pick(random, paymentKinds()...),
			call:    pick(random, packageFunction, resourceClient, clientAPI, ownInterface),
			setter:  pick(random, keySetters()...),
		}
		// The strength goes first, or near-misses would crowd out the rest.
		strength := pick(random, unguarded, claim, claim, lock, nearMiss, nearMiss)
		r.guard = pick(random, slices.DeleteFunc(guardKinds(), func(g guardKind) bool {
			return g.strength != strength
		})...)
		if r.retry != noRetry {
			r.keyBeforeRetry, r.guardBeforeRetry = pick(random, true, false), pick(random, true, false)
		}
		if r.compiles() {
			return r
		}
	}
}

func (r recipe) compiles() bool {
	hasCounter := r.retry != noRetry && !r.keyBeforeRetry
	return (r.key.nature != counted || hasCounter) && (!r.guard.needsTransaction || r.scope.isTransaction())
}

func (r recipe) String() string {
	beforeRetry := map[bool]string{true: " before the retry"}
	return fmt.Sprintf("scope: %s; retry: %s; key: %s%s; guard: %s%s; call: %s by %s", r.scope, r.retry,
		r.key.name, beforeRetry[r.keyBeforeRetry], r.guard.name, beforeRetry[r.guardBeforeRetry], r.payment.pkg, r.call)
}

// verdict applies the manual's rules to the recipe.
func (r recipe) verdict() verdict {
	var (
		retried  = r.retry != noRetry
		inScope  = retried || r.scope != noScope
		hasClaim = r.guard.strength == claim
		claimed  = hasClaim && !r.guardBeforeRetry
		missing  = r.key.nature == absent || r.key.nature == mislaid
		unstable = r.key.nature == fresh || r.key.nature == counted
	)
	var entries []string
	report := func(rule string, applies, isError bool) {
		switch {
		case applies && isError:
			entries = append(entries, rule+" error")
		case applies:
			entries = append(entries, rule+" warning")
		}
	}
	// The key covers the attempts, and no scope gets as far as remaking it.
	madeOnce := r.keyBeforeRetry && (r.scope == noScope || hasClaim)
	report("stablekey", unstable, !claimed && !madeOnce)
	report("missingkey", missing, r.key.nature == mislaid || inScope && !claimed)
	report("keyreuse", r.key.nature == constant, false)
	report("retryclaim", retried && !hasClaim, missing || unstable && !r.keyBeforeRetry)
	report("consumerclaim", r.scope == consumer && !hasClaim, missing || unstable)
	report("txclaim", r.scope.isTransaction() && !hasClaim, missing || unstable)
	report("tickerlock", r.scope.isSchedule() && !hasClaim && r.guard.strength != lock, missing || unstable)
	return newVerdict(entries...)
}
