package robustness

import (
	"fmt"
	"strings"
	"testing"
)

// A shape is a package of an extreme form, with one Stripe call.
type shape struct {
	name string
	want verdict
	code string
}

// Declarations that the shapes share.
const (
	payFunc = `
func pay(db *sql.DB, order, key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(100), Customer: stripe.String(order)}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
`
	insertClaim = "INSERT INTO payments (order_id) VALUES ($1) ON CONFLICT (order_id) DO NOTHING"

	stableKey = `key := "pay-" + order` + "\n"
	randomKey = "key := rand.Text()\n"
	ifClaimed = "if won, err := claim(db, order); err != nil || !won {\nreturn err\n}\n"
)

// The verdicts on a consumer.
const (
	onlyKeyHolds   verdict = "consumerclaim warning"
	onlyClaimHolds verdict = "stablekey warning"
	nothingHolds   verdict = "consumerclaim error, stablekey error"
)

// handler returns a consumer with the given body, and the function pay.
func handler(body ...string) string { return payFunc + webhookHandler(body...) }

func webhookHandler(body ...string) string {
	return `
func Handle(db *sql.DB, payload []byte, signature, secret string) error {
	event, err := webhook.ConstructEvent(payload, signature, secret)
	if err != nil {
		return err
	}
	order := event.ID
` + strings.Join(body, "") + "\n}\n"
}

func claimFunc(name, statement string) string {
	return fmt.Sprintf(`
func %s(db *sql.DB, order string) (bool, error) {
	result, err := db.Exec(%q, order)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows == 1, err
}
`, name, statement)
}

// repeat returns n copies of text, with THIS counting from zero and NEXT from one.
func repeat(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.NewReplacer("THIS", fmt.Sprint(i), "NEXT", fmt.Sprint(i+1)).Replace(text))
	}
	return all.String()
}

// layers returns n copies of layer, and a function stepN that pays.
func layers(n int, layer string) string {
	return repeat(n, layer) + fmt.Sprintf("func step%d(db *sql.DB, order, key string) error { return pay(db, order, key) }\n", n)
}

func shapes() []shape {
	var all []shape
	for _, group := range [][]shape{diamonds(), chains(), recursions(), implementations(), bulk()} {
		all = append(all, group...)
	}
	return all
}

// diamonds have 2^40 ways through them.
func diamonds() []shape {
	const depth = 40
	calls := layers(depth, `
func stepTHIS(db *sql.DB, order, key string) error {
	if len(order) > THIS {
		return leftTHIS(db, order, key)
	}
	return rightTHIS(db, order, key)
}
func leftTHIS(db *sql.DB, order, key string) error { return stepNEXT(db, order, key) }
func rightTHIS(db *sql.DB, order, key string) error { return stepNEXT(db, order, key) }
`)
	keys := repeat(depth, `
func keyNEXT(order string) string {
	if len(order) > THIS {
		return keyTHIS(order) + "l"
	}
	return keyTHIS(order + "r")
}
`) + "func key0(order string) string { return order + rand.Text() }\n"
	claims := repeat(depth, `
func claimNEXT(db *sql.DB, order string) (bool, error) {
	if len(order) > THIS {
		return claimTHIS(db, order)
	}
	won, err := claimTHIS(db, order)
	return won, err
}
`) + claimFunc("claim0", insertClaim) + fmt.Sprintf("func claim(db *sql.DB, order string) (bool, error) { return claim%d(db, order) }\n", depth)

	const enter, direct = "return step0(db, order, key)", "return pay(db, order, key)"
	suffixed := strings.ReplaceAll(calls, "(db, order, key) }", `(db, order, key+"x") }`)
	return []shape{
		{"diamond", onlyKeyHolds, handler(stableKey, enter) + calls},
		{"diamond that passes a random key", nothingHolds, handler(randomKey, enter) + calls},
		{"diamond that extends a random key", nothingHolds, handler(randomKey, enter) + suffixed},
		{
			"diamond after a claim", onlyClaimHolds,
			handler(randomKey, ifClaimed, enter) + calls + claimFunc("claim", insertClaim),
		},
		{
			"diamond that returns a random key", nothingHolds,
			handler(fmt.Sprintf("key := key%d(order)\n", depth), direct) + keys,
		},
		{"diamond that returns a claim", onlyClaimHolds, handler(randomKey, ifClaimed, direct) + claims},
	}
}

func chains() []shape {
	const length = 2000
	calls := layers(length, "func stepTHIS(db *sql.DB, order, key string) error { return stepNEXT(db, order, key) }\n")
	keys := repeat(length, "func keyNEXT() string { return keyTHIS() }\n") +
		"func key0() string { return rand.Text() }\n"
	const enter = "return step0(db, order, key)"
	return []shape{
		{"chain that passes a random key", nothingHolds, handler(randomKey, enter) + calls},
		{
			"chain after a claim", onlyClaimHolds,
			handler(randomKey, ifClaimed, enter) + calls + claimFunc("claim", insertClaim),
		},
		{
			"chain that returns a random key", nothingHolds,
			handler(fmt.Sprintf("return pay(db, order, key%d())", length)) + keys,
		},
	}
}

// recursions pay once, at the bottom, so none is a retry.
func recursions() []shape {
	const pair = `
func even(db *sql.DB, order, key string, n int) error {
	if n == 0 {
		return pay(db, order, key)
	}
	return odd(db, order, key+"e", n-1)
}
func odd(db *sql.DB, order, key string, n int) error { return even(db, order, key+"o", n-1) }
`
	const size = 12
	clique := strings.ReplaceAll(repeat(size, `
func visitTHIS(db *sql.DB, order, key string, route []byte) error {
	if len(route) > 0 {
		switch route[0] {
		CASES
		}
	}
	return pay(db, order, key)
}
`), "CASES", repeat(size, "case THIS:\nreturn visitTHIS(db, order, key, route[1:])\n"))
	const types = `
type (
	node struct {
		key      string
		next     *node
		children map[string][]node
	}
	nest  []nest
	state func() state
	box[T any] struct {
		value T
		inner *box[T]
	}
)
func last(n *node) *node {
	if n.next == nil {
		return n
	}
	return last(n.next)
}
func idle() state { return idle }
`
	const useTypes = `
	var list *node
	for range payload {
		list = &node{key: key, next: list}
		list.children = map[string][]node{order: {*list}}
	}
	loop := nest{nil}
	loop[0] = loop
	for s := state(idle); len(loop) > 1; s = s() {
		loop = loop[0]
	}
	b := &box[*node]{value: last(list)}
	b.inner = b
	return pay(db, order, fmt.Sprint(b.inner.inner.value.key, len(loop)))`
	return []shape{
		{"mutual recursion", nothingHolds, handler(randomKey, "return even(db, order, key, len(payload))") + pair},
		{
			"functions that all call each other", nothingHolds,
			handler(randomKey, "return visit0(db, order, key, payload)") + clique,
		},
		{"linked list", nothingHolds, handler(randomKey, "return pay(db, order, last(&node{key: key}).key)") + types},
		{"recursive types with a random key", nothingHolds, handler(randomKey, useTypes) + types},
		{"recursive types with a stable key", onlyKeyHolds, handler(stableKey, useTypes) + types},
	}
}

func implementations() []shape {
	const count = 500
	plans := "type plan interface { bill(db *sql.DB, order, key string) error }\n" + repeat(count, `
type planTHIS struct{}
func (planTHIS) bill(db *sql.DB, order, key string) error { return pay(db, order, key+"THIS") }
`) + "var plans = map[string]plan{\n" + repeat(count, `"THIS": planTHIS{},`+"\n") + "}\n"
	keyers := "type keyer interface { key(order string) string }\n" + repeat(count-1, `
type keyerTHIS struct{}
func (keyerTHIS) key(order string) string { return order + "THIS" }
`) + "type rogue struct{}\nfunc (rogue) key(string) string { return rand.Text() }\n" +
		"var keyers = []keyer{\n" + repeat(count-1, "keyerTHIS{},\n") + "rogue{},\n}\n"
	return []shape{
		{
			"implementations that all pay", nothingHolds,
			handler(randomKey, "return plans[string(event.Type)].bill(db, order, key)") + plans,
		},
		{
			"implementations with one random key", nothingHolds,
			handler("return pay(db, order, keyers[len(payload)].key(order))") + keyers,
		},
	}
}

func bulk() []shape {
	const direct = "return pay(db, order, key)"
	// Each is 20,000 lines long.
	branches := repeat(5000, "if len(payload) == THIS {\nlog.Print(order)\nkey += \"THIS\"\n}\n")
	checks := repeat(5000, "_, err = db.Exec(\"INSERT INTO audit (step) VALUES (THIS)\")\nif err != nil {\nreturn err\n}\n")
	straight := repeat(20000, "key = strings.TrimSpace(key)\n")

	const megabyte = 1 << 20
	const row = ", ($1)"
	manyRows := strings.Replace(insertClaim, "($1)", "($1)"+strings.Repeat(row, megabyte/len(row)), 1)
	commented := "/* " + strings.Repeat("x", megabyte) + " */ " + insertClaim
	upsert := strings.Replace(manyRows, "DO NOTHING", "DO UPDATE SET seen = now()", 1)
	return []shape{
		{
			"long function of branches", onlyClaimHolds,
			handler(randomKey, ifClaimed, branches, direct) + claimFunc("claim", insertClaim),
		},
		{"long function of statements", nothingHolds, handler(randomKey, checks, direct)},
		{"long function of assignments", nothingHolds, handler(randomKey, straight, direct)},
		{"long claim", onlyClaimHolds, handler(randomKey, ifClaimed, direct) + claimFunc("claim", manyRows)},
		{
			"claim with a long comment", onlyClaimHolds,
			handler(randomKey, ifClaimed, direct) + claimFunc("claim", commented),
		},
		{"long upsert", nothingHolds, handler(randomKey, ifClaimed, direct) + claimFunc("claim", upsert)},
	}
}

// check runs the whole pipeline on the shape's module.
func (s shape) check(tb testing.TB, dir string) {
	tb.Helper()
	result := judge(tb, digests(tb, dir))
	if len(result.problems) > 0 {
		tb.Errorf("problems: %v", result.problems)
	}
	if got := verdictOf(result.findings); got != s.want {
		tb.Errorf("got %q, want %q\n%s", got, s.want, describe(result.findings))
	}
}

func TestHardShapes(t *testing.T) {
	for _, s := range shapes() {
		t.Run(s.name, func(t *testing.T) { s.check(t, writeModule(t, onePackage("billing", s.code))) })
	}
}

func BenchmarkHardShapes(b *testing.B) {
	for _, s := range shapes() {
		b.Run(s.name, func(b *testing.B) {
			dir := writeModule(b, onePackage("billing", s.code))
			for b.Loop() {
				s.check(b, dir)
			}
		})
	}
}
