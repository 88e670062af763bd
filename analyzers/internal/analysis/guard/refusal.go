package guard

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// After a Stripe write has Failed, its error is taken to be of the worst kind: one
// that leaves open whether money moved. So a test for a definite refusal, such as
//
//	errors.As(err, &se) && se.Type == stripe.ErrorTypeCard
//
// is false, and what the code does only after a decline is not seen to happen.

// indefinite is the sentinel that such an error wraps.
const indefinite = "<indefinite>"

// wraps reports whether an error's fact lists a sentinel. The text of an error
// that wraps several joins them with spaces.
func (f fact) wraps(sentinel string) bool {
	return slices.Contains(strings.Fields(f.text), sentinel)
}

// testsRefusal returns whether a comparison of a part of Stripe's error finds it equal,
// if the comparison is one that tells a definite refusal from an error of that kind.
func testsRefusal(test ir.Instr) (equal, ok bool) {
	if !test.Is("==", "!=") || test.Arg(1).Op != digest.Const {
		return false, false
	}
	field := test.Arg(0).Holder()
	if !field.Valid() || !catalog.IsStripeError(field.Symbol().Owner()) {
		return false, false
	}
	if field.Symbol().Name() == catalog.DeclineField {
		return test.Arg(1).IsZero(), true
	}
	if test.Arg(1).Text() == catalog.ServerError {
		return true, true
	}
	return false, catalog.IsRefusal(test.Arg(1).Text())
}

// inspected adds the answer of errors.Is, errors.As or their likes.
func inspected(e *ir.Edge, err fact, before, after facts) facts {
	all := e.Site.Results()
	if len(all) == 0 {
		return after
	}
	answer, target := all[len(all)-1], e.Operand(catalog.Last)
	if len(all) > 1 { // errors.AsType returns what it finds
		target = all[0]
	}
	switch sentinel := before.of(target).text; {
	case err.truth == zero, err.wraps(indefinite) && catalog.IsCardError(target.Unboxed().Type()):
		return after.set(answer, boolean(false))
	case err.text == "" || sentinel == "" || target.Class != digest.Error:
		return after
	case err.wraps(sentinel):
		return after.set(answer, boolean(true))
	case err.wraps(indefinite) && !e.Site.Func.Program.Owns(digest.Symbol(sentinel)):
		return after // it may be a library's own, such as a deadline
	}
	return after.set(answer, boolean(false))
}

// wrapping returns the fact of an error that is made from others.
func wrapping(errs []fact) fact {
	var sentinels []string
	for _, f := range errs {
		if f.truth != zero && f.text == "" {
			return fact{truth: nonzero}
		}
		sentinels = append(sentinels, strings.Fields(f.text)...)
	}
	slices.Sort(sentinels)
	return fact{truth: nonzero, text: strings.Join(slices.Compact(sentinels), " ")}
}

// sortsErrors reports whether a branch tells errors apart by a kind of the user's
// own, into which a refusal may have been turned out of sight.
func sortsErrors(b ir.Branch) bool {
	if err, _ := b.Failure(); err.Valid() {
		return false
	}
	p := b.Test.Func.Program
	return b.Test.DependsOn(func(in ir.Instr) bool {
		if !in.Op.IsCall() || in.Class != digest.Bool || !in.Takes(digest.Error) {
			return in.Op == digest.Same && in.Arg(0).Class == digest.Error && p.Owns(in.Type()) ||
				in.Op == digest.Global && in.Class == digest.Error && p.Owns(in.Symbol())
		}
		call := in.Library()
		return call == nil || call.Unseen || ir.Is[catalog.Inspect](call) && OwnError(call)
	})
}

// OwnError reports whether an inspection is for one of the user's own errors,
// into which a decline may have been turned.
func OwnError(e *ir.Edge) bool {
	target := e.Operand(catalog.Last).Unboxed()
	p := target.Func.Program
	return p.Owns(target.Type()) || target.Holder().Valid() && p.Owns(target.Holder().Symbol())
}
