package robustness

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Noise is what a large service has around a payment, and none of which may
// change the verdict: layers, containers and buses on the way, and a crowd of
// unrelated code that shares its functions and types.
type noise struct {
	decorators   int // around each decorated or injected part
	callers      int // of each shared function and constructor, with work that does nothing
	stores       int // into the fields of each carrier, in other instances
	transactions int // that begin and end on the way to the payment
}

func (n noise) String() string {
	return fmt.Sprintf("decorators: %d; callers: %d; stores: %d; transactions: %d",
		n.decorators, n.callers, n.stores, n.transactions)
}

// The moves that come with noise.
const (
	toDecorated move = "decorated interface"
	toFx        move = "interface that fx injects"
	toDig       move = "interface that dig injects"
	toBus       move = "bus with a cycle"
)

// noisyStyle is randomStyle with noise.
func noisyStyle(random *rand.Rand, moves int) style {
	s := randomStyle(random, moves)
	crowd := func() int { return pick(random, 0, 0, 0, 1, 2, 3, 7, 7, 9, 13, 20, 40, 70, 300) }
	s.noise = &noise{pick(random, 1, 2, 3, 5, 9, 33), crowd(), crowd(), crowd()}
	for range 1 + random.IntN(2) {
		m := pick(random, toDecorated, toFx, toDig, toBus)
		p := pick(random, scopeBody, afterKey, afterGuard, stripeCall)
		if m != toBus { // a bus returns only an error
			p = pick(random, p, p, keyValue, guardTest, paramsValue)
		}
		s.moves[p] = append(s.moves[p], m)
	}
	return s
}

// A routine is moved code, as a function.
type routine struct {
	pkg, serial string
	parameters  []variable
	results     string
	code        string
}

func (r routine) signature() string { return "(" + parameters(r.parameters) + ") " + r.results }

func (r routine) arguments() string {
	return "(" + joinEach(r.parameters, ", ", func(v variable) string { return v.name }) + ")"
}

// numbered spells the names in text that end in # with the routine's serial.
func (r routine) numbered(text ...string) string {
	return strings.ReplaceAll(lines(text...), "#", r.serial)
}

// idle is the body of a function with the given results that does nothing.
func idle(results string) string {
	switch {
	case results == "string":
		return "return rand.Text()"
	case strings.Contains(results, ","):
		return "return true, nil"
	}
	return "return nil"
}

// decorated puts r behind an interface and the decorators, and returns a call of it.
func (b *builder) decorated(m move, r routine) string {
	b.declare(r.pkg, r.numbered("type $Step# interface { $Do"+r.signature()+" }", "type $Work# struct{}"))
	b.declare(r.pkg, r.numbered("func ($Work#) $Do"+r.signature()+" {"), r.code, "}")

	// Three kinds of decorator take turns, so that a long chain also passes through each one again.
	b.declare(r.pkg, repeat(3, r.numbered(
		"type $Layer#xTHIS struct{ $next $Step# }",
		"func $Wrap#xTHIS($next $Step#) $Step# { return &$Layer#xTHIS{$next: $next} }",
		"func ($layer *$Layer#xTHIS) $Do"+r.signature()+" {",
		"defer log.Print(THIS)", "return $layer.$next.$Do"+r.arguments(), "}\n")))
	chain := "$inner"
	for i := range b.noise.decorators {
		chain = fmt.Sprintf("$Wrap#x%d(%s)", i%3, chain)
	}
	b.declare(r.pkg, r.numbered(
		"func $Chain#($inner $Step#) $Step# { return "+chain+" }",
		"func $New#() $Step# { return $Work#{} }"))

	b.declare(r.pkg, repeat(b.noise.callers, r.numbered(
		"type $Idle#xTHIS struct{}",
		"func ($Idle#xTHIS) $Do"+r.signature()+" { "+idle(r.results)+" }",
		"func $Other#xTHIS"+r.signature()+" { return $Chain#($Idle#xTHIS{}).$Do"+r.arguments()+" }\n")))

	const receive = "func($step $Step#) { $Injected# = $step }"
	switch m {
	case toFx:
		b.declare(r.pkg, r.numbered("var $Injected# $Step#",
			"func init() { fx.New(fx.Provide($New#), fx.Decorate($Chain#), fx.Invoke("+receive+")) }"))
	case toDig:
		b.declare(r.pkg, r.numbered("var $Injected# $Step#", "func init() {", "$container := dig.New()",
			"$container.Provide($New#)", "$container.Decorate($Chain#)", "$container.Invoke("+receive+")", "}"))
	default:
		return r.numbered("$Chain#($New#()).$Do" + r.arguments())
	}
	return r.numbered("$Injected#.$Do" + r.arguments())
}

// subscribed makes r a handler on a bus, and returns a call that publishes to it.
// The handler sets off two others that publish to each other, so the calls form a
// cycle through the bus, though none leads back to r.
func (b *builder) subscribed(r routine) string {
	literal, unpack := b.declareCarrier(r.pkg, r.numbered("$Event#"), r.parameters)
	b.declare(r.pkg, r.numbered("var $Bus# = plumbing.NewBus()", "func init() {",
		`$Bus#.On("work", func($event any) error {`, "$in := $event.($Event#)", `$Bus#.Emit("ping", len($in.$trace))`),
		unpack, r.code, r.numbered("})",
			`$Bus#.On("ping", func($event any) error { return $Bus#.Emit("pong", $event) })`,
			`$Bus#.On("pong", func($event any) error {`,
			"if $left := $event.(int); $left > 0 {", `return $Bus#.Emit("ping", $left-1)`, "}", "return nil", "})",
			repeat(b.noise.callers, `$Bus#.On("topicTHIS", func($event any) error { return $Bus#.Emit("topicNEXT", $event) })`+"\n"),
			"}"))
	return r.numbered(`$Bus#.Emit("work", `) + literal + ")"
}

// crowdRunner declares the unrelated callers of a function that runs a callback.
func (b *builder) crowdRunner(pkg, runner, results string) {
	if b.noise != nil {
		b.declare(pkg, repeat(b.noise.callers,
			"func "+runner+"UserTHIS() { "+runner+"(func() "+results+" { "+idle(results)+" }) }\n"))
	}
}

// crowdCarrier declares functions that store random values in other instances of a carrier.
func (b *builder) crowdCarrier(pkg, typ string, fields []variable) {
	if b.noise == nil {
		return
	}
	var stores []string
	for _, field := range fields {
		if field.typ == "string" {
			stores = append(stores, "$other."+field.name+" = rand.Text()")
		}
	}
	b.declare(pkg, repeat(b.noise.stores,
		lines("func "+typ+"FillTHIS() *"+typ+" {", "$other := new("+typ+")", lines(stores...), "return $other", "}\n")))
}

// afterChores returns body after the noise's transactions, each of which may or
// may not run. It also declares the unrelated callers of the shared plumbing.
func (b *builder) afterChores(body fragment) fragment {
	if b.noise == nil {
		return body
	}
	const audit = `$tx.Exec("INSERT INTO audit_THIS (amount) VALUES ($1) ON CONFLICT DO NOTHING", $amount)`
	return func(at place) string {
		b.declare(at.pkg, repeat(b.noise.callers, lines("func $BystanderTHIS($db *sql.DB) error {",
			"return plumbing.Retry(func(int) error {",
			"return plumbing.Call1(func() error { return plumbing.InTransaction($db, func(*sql.Tx) error { return nil }) })",
			"})", "}\n")))
		b.declare(at.pkg, repeat(b.noise.transactions, lines("func $ChoreTHIS($db *sql.DB, $amount int64) error {",
			"if $amount%2 == 0 {",
			"return plumbing.InTransaction($db, func($tx *sql.Tx) error {", "_, $err := "+audit, "return $err", "})",
			"}",
			"$tx, $err := $db.Begin()", "if $err != nil {", "return $err", "}", "defer $tx.Rollback()",
			"if _, $err := "+audit+"; $err != nil {", "return $err", "}", "return $tx.Commit()", "}\n")))
		chores := repeat(b.noise.transactions, "if $amount > THIS {\nlog.Print($ChoreTHIS($db, $amount))\n}\n")
		return chores + body(at)
	}
}

// containers stands in for the two injection libraries, which this module does not require.
func containers() tree {
	return tree{
		"go.uber.org/fx/fx.go": `package fx

type (
	App    struct{}
	Option interface{ String() string }
)

func New(opts ...Option) *App            { return nil }
func Provide(constructors ...any) Option { return nil }
func Decorate(decorators ...any) Option  { return nil }
func Invoke(funcs ...any) Option         { return nil }
`,
		"go.uber.org/dig/dig.go": `package dig

type (
	Container      struct{}
	Option         interface{ applyOption(*Container) }
	ProvideOption  interface{ applyProvideOption() }
	DecorateOption interface{ applyDecorateOption() }
	InvokeOption   interface{ applyInvokeOption() }
)

func New(opts ...Option) *Container { return nil }

func (c *Container) Provide(constructor any, opts ...ProvideOption) error { return nil }
func (c *Container) Decorate(decorator any, opts ...DecorateOption) error { return nil }
func (c *Container) Invoke(function any, opts ...InvokeOption) error      { return nil }
`,
	}
}
