package robustness

import (
	"fmt"
	"slices"
	"strings"
)

// A builder writes the program of a recipe. Each name that the program declares
// is written with a dollar sign, and gets its spelling at the end.
type builder struct {
	recipe
	style
	declarations map[string][]string // by package
	serial       int
}

type variable struct{ name, typ string }

// A place is what the code at some point can use, and how it ends there.
type place struct {
	pkg       string
	variables []variable
	success   string // statements that leave
	failure   string // likewise, with $err
}

func (p place) with(name, typ string) place {
	p.variables = append(slices.Clone(p.variables), variable{name, typ})
	return p
}

// inFunction returns p for the body of a function that returns an error.
func (p place) inFunction() place {
	p.success, p.failure = "return nil", "return $err"
	return p
}

// inHandler returns p for the body of an HTTP handler.
func (p place) inHandler() place {
	p.success = lines("$reply.WriteHeader(http.StatusOK)", "return")
	p.failure = lines("http.Error($reply, $err.Error(), http.StatusInternalServerError)", "return")
	return p
}

// A fragment writes statements for a place, which never run off their end.
type fragment func(place) string

// build returns the files of a program, all under one folder.
func build(folder string, r recipe, s style) tree {
	b := &builder{recipe: r, style: s, declarations: map[string][]string{}}
	body := b.pay
	if !r.guardBeforeRetry {
		body = b.guarded(body)
	}
	if !r.keyBeforeRetry {
		body = b.keyed(body)
	}
	body = b.retried(body)
	if r.guardBeforeRetry {
		body = b.guarded(body)
	}
	if r.keyBeforeRetry {
		body = b.keyed(body)
	}
	b.declareEntry(b.movable(scopeBody, b.afterChores(body)))
	return b.files(folder)
}

func (b *builder) declare(pkg string, text ...string) {
	b.declarations[pkg] = append(b.declarations[pkg], lines(text...))
}

// conclude ends the code at a place by the $err that a statement declares.
func (b *builder) conclude(at place, statement string) string {
	if b.inverted {
		return lines("if "+statement+"; $err == nil {", at.success, "} else {", at.failure, "}")
	}
	return lines("if "+statement+"; $err != nil {", at.failure, "}", at.success)
}

func (b *builder) keyed(rest fragment) fragment {
	if b.key.nature == absent {
		return rest
	}
	return func(at place) string {
		value := b.key.value
		if moves := b.moves[keyValue]; len(moves) > 0 {
			value = b.moved(moves, at, "string", func(place) string { return "return " + b.key.value })
		}
		return lines("$key := "+value, b.movable(afterKey, rest)(at.with("$key", "string")))
	}
}

func (b *builder) guarded(rest fragment) fragment {
	return func(at place) string {
		g := b.guard
		if g.prepare != "" {
			at = at.with("$conn", "*sql.Conn")
		}
		take, won, lost := b.takeGuard(at)
		take = strings.ReplaceAll(lines(g.prepare, take), "FAIL", at.failure)

		inner := at
		inner.success = strings.TrimSpace(lines(g.onSuccess, at.success))
		inner.failure = strings.TrimSpace(lines(g.onFailure, at.failure))
		body := b.movable(afterGuard, rest)(inner)
		switch {
		case won == "":
			return lines(take, body)
		case b.inverted:
			return lines(take, "if "+won+" {", body, "}", at.success)
		}
		return lines(take, "if "+lost+" {", at.success, "}", body)
	}
}

// takeGuard returns the code that takes the guard, and the conditions on its outcome.
func (b *builder) takeGuard(at place) (take, won, lost string) {
	g, moves := b.guard, b.moves[guardTest]
	inline := func(at place) string {
		if g.declaration != "" {
			b.declare(at.pkg, g.declaration)
		}
		return g.take
	}
	switch {
	case len(moves) == 0:
		return inline(at), g.won, g.lost
	case g.won == "":
		call := b.moved(moves, at, "error", func(at place) string {
			return lines(strings.ReplaceAll(inline(at), "FAIL", "return $err"), "return nil")
		})
		return lines("if $err := "+call+"; $err != nil {", "FAIL", "}"), "", ""
	}
	call := b.moved(moves, at, "(bool, error)", func(at place) string {
		return lines(strings.ReplaceAll(inline(at), "FAIL", "return false, $err"), "return "+g.won+", nil")
	})
	return lines("$won, $err := "+call, "if $err != nil {", "FAIL", "}"), "$won", "!$won"
}

func (b *builder) pay(at place) string {
	paramsType := "stripe." + b.payment.resource + "Params"
	fill := fmt.Sprintf("$params := &%s{Amount: stripe.Int64($amount), %s}", paramsType, b.payment.fields)
	switch b.key.nature {
	case absent:
	case mislaid:
		fill = lines(fill, `$params.AddMetadata("idempotency_key", $key)`)
	default:
		fill = lines(fill, string(b.setter))
	}
	prepare := fill
	if moves := b.moves[paramsValue]; len(moves) > 0 {
		prepare = "$params := " + b.moved(moves, at, "*"+paramsType, func(place) string {
			return lines(fill, "return $params")
		})
	}

	receiver := "$api"
	switch b.call {
	case packageFunction:
		receiver = b.payment.pkg
	case clientAPI:
		receiver = "$api." + b.payment.service
	}
	send := func(at place) string { return b.conclude(at, "_, $err := "+receiver+".New($params)") }
	return lines(prepare, b.movable(stripeCall, send)(at.with("$params", "*"+paramsType)))
}

func (b *builder) clientType() string {
	switch b.call {
	case resourceClient:
		return "*" + b.payment.pkg + ".Client"
	case ownInterface:
		b.declare("$ports", fmt.Sprintf("type $Payments interface {\nNew(*stripe.%sParams) (*stripe.%[1]s, error)\n}",
			b.payment.resource))
		return "$ports.$Payments"
	}
	return "*client.API"
}

func parameters(variables []variable) string {
	return joinEach(variables, ", ", func(v variable) string { return v.name + " " + v.typ })
}

func joinEach(variables []variable, separator string, spell func(variable) string) string {
	var parts []string
	for _, v := range variables {
		parts = append(parts, spell(v))
	}
	return strings.Join(parts, separator)
}
