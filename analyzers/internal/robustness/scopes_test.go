package robustness

import "strings"

// plumbing is a package that all programs share, so that a mix-up between the
// callers of one of its functions shows as a wrong verdict.
const (
	plumbing     = "plumbing"
	plumbingCode = `
func Call1[T any](work func() T) T { return work() }

func Call2[T, U any](work func() (T, U)) (T, U) { return work() }

func Retry(try func(attempt int) error) error {
	for attempt := 1; ; attempt++ {
		if err := try(attempt); err == nil || attempt == 3 {
			return err
		}
		time.Sleep(time.Second)
	}
}

func InTransaction(db *sql.DB, work func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

type Bus struct{ handlers map[string][]func(any) error }

func NewBus() *Bus { return &Bus{handlers: map[string][]func(any) error{}} }

func (b *Bus) On(topic string, handle func(any) error) { b.handlers[topic] = append(b.handlers[topic], handle) }

func (b *Bus) Emit(topic string, event any) error {
	for _, handle := range b.handlers[topic] {
		if err := handle(event); err != nil {
			return err
		}
	}
	return nil
}
`
)

// declareEntry declares the function that runs body in the recipe's scope.
func (b *builder) declareEntry(body fragment) {
	at := place{pkg: "$billing"}.inFunction().
		with("$ctx", "context.Context").with("$db", "*sql.DB").with("$amount", "int64").with("$api", b.clientType())
	head := "func $Run(" + parameters(at.variables)
	at = at.with("$order", "string")
	switch b.scope {
	case noScope:
		b.declare(at.pkg, head+", $order string) error {", body(at), "}")
	case request:
		at = at.inHandler()
		b.declare(at.pkg, head+", $mux *http.ServeMux) {",
			`$mux.HandleFunc("POST /pay", func($reply http.ResponseWriter, $request *http.Request) {`,
			`$order := $request.FormValue("order")`,
			body(at), "})", "}")
	case consumer:
		at = at.inHandler()
		b.declare(at.pkg, head+", $secret string, $reply http.ResponseWriter, $request *http.Request) {",
			"$payload, $err := io.ReadAll($request.Body)",
			"if $err != nil {", at.failure, "}",
			`$event, $err := webhook.ConstructEvent($payload, $request.Header.Get("Stripe-Signature"), $secret)`,
			"if $err != nil {", at.failure, "}",
			"$order := $event.ID",
			body(at), "}")
	case transaction:
		at.success = "return $tx.Commit()"
		b.declare(at.pkg, head+", $order string) error {",
			"$tx, $err := $db.BeginTx($ctx, nil)",
			"if $err != nil {", at.failure, "}",
			"defer $tx.Rollback()",
			body(at.with("$tx", "*sql.Tx")), "}")
	case txCallback:
		b.declare(at.pkg, head+", $order string) error {",
			"return plumbing.InTransaction($db, func($tx *sql.Tx) error {", body(at.with("$tx", "*sql.Tx")), "})", "}")
	case sleepLoop:
		at.success, at.failure = "continue $ticks", lines("log.Print($err)", "continue $ticks")
		b.declare(at.pkg, head+", $order string) {",
			"$ticks:", "for $ctx.Err() == nil {", "time.Sleep(time.Hour)", body(at), "}", "}")
	case ticker:
		at.success, at.failure = "continue $ticks", lines("log.Print($err)", "continue $ticks")
		b.declare(at.pkg, head+", $order string) {",
			"$clock := time.NewTicker(time.Hour)",
			"defer $clock.Stop()",
			"$ticks:", "for {",
			"select {", "case <-$ctx.Done():", "return", "case <-$clock.C:", "}",
			body(at), "}", "}")
	}
}

// retried returns body within the recipe's retry.
func (b *builder) retried(body fragment) fragment {
	if b.retry == noRetry {
		return body
	}
	body = b.movable(attemptBody, body)
	const backOff = "time.Sleep(time.Second)"
	nextPass := lines("$last = $err", backOff, "continue")
	return func(at place) string {
		inner := at.with("$attempt", "int")
		helper := "plumbing.Retry"
		switch b.retry {
		case retryLoop:
			inner.failure = nextPass
			return lines("var $last error",
				"for $attempt := 0; $attempt < 3; $attempt++ {", body(inner), "}",
				strings.ReplaceAll(at.failure, "$err", "$last"))
		case retryGoto:
			inner.failure = lines("if $attempt++; $attempt < 3 {", backOff, "goto $again", "}", at.failure)
			return lines("$attempt := 0", "$again:", "{", body(inner), "}")
		case retryRecursion:
			inner = inner.inFunction()
			arguments := joinEach(at.variables, ", ", func(v variable) string { return v.name })
			inner.failure = lines("if $attempt < 3 {", backOff, "return $retry("+arguments+", $attempt+1)", "}",
				"return $err")
			b.declare(at.pkg, "func $retry("+parameters(inner.variables)+") error {", body(inner), "}")
			return b.conclude(at, "$err := $retry("+arguments+", 0)")
		case retryHelper:
			helper = "$retry"
			b.declare(at.pkg, "func $retry($try func(int) error) ($last error) {",
				"for $attempt := range 3 {", b.conclude(place{success: "return nil", failure: nextPass},
					"$err := $try($attempt)"), "}",
				"return $last", "}")
		}
		return b.conclude(at, lines("$err := "+helper+"(func($attempt int) error {", body(inner.inFunction()), "})"))
	}
}
