package guard

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// evaluate returns the facts after an instruction that is not a call.
func (fs facts) evaluate(in ir.Instr) facts {
	p := in.Func.Program
	switch in.Op {
	case digest.Alloc:
		switch {
		case in.Class != digest.Struct:
			return fs.put(p, slotOf(in), binding{fact: fact{truth: zero}})
		case private(in) && p.Owns(in.Type()):
			return fs.put(p, slotOf(in), binding{fact: fact{truth: blank}})
		}
	case digest.Make:
		if privateMap(in) {
			return fs.set(in, fact{truth: zero})
		}
	case digest.Store:
		if root, _ := in.Arg(0).Place(); privateMap(root) {
			return fs.set(root, fact{})
		} else if root.Op == digest.Alloc || root.Op == digest.Free ||
			root.Op == digest.Param && (in.Arg(0) == root || in.Arg(0).Class == digest.Bool) {
			return fs.put(p, slotOf(in.Arg(0)), fs.parts(in.Arg(1))...)
		} else if len(fs) > 0 {
			return fs.put(p, slotOf(in.Arg(0)))
		}
	case digest.Load:
		if len(fs) > 0 && !in.Class.Shared() {
			return fs.put(p, slot{root: in.Ref}, fs.loaded(in)...)
		}
	case digest.Compute:
		return fs.set(in, fs.compute(in))
	case digest.Append: // enough to see that errors.Join of it is no nil
		var f fact
		if list := in.Arg(1); list.Op == digest.List && fs.of(list.Arg(0)).truth == nonzero ||
			fs.of(in.Arg(0)).truth == nonzero {
			f.truth = nonzero
		}
		return fs.set(in, f)
	case digest.Next:
		for _, result := range in.Users() {
			if result.Op == digest.Result && result.Index == 0 && fs.empty(in.Arg(0)) {
				return fs.set(result, boolean(false))
			}
		}
	case digest.Closure:
		if slices.ContainsFunc(in.Users(), func(user ir.Instr) bool { return !user.Op.IsCall() }) {
			return fs.forgetCaptured() // anything may call it from now on
		}
	case digest.Receive:
		return fs.forgetCaptured()
	}
	return fs
}

func (fs facts) forgetCaptured() facts {
	return fs.without(func(b binding) bool { return b.root == captured })
}

// private reports whether nothing but its own function writes to a struct.
func private(addr ir.Instr) bool {
	return !slices.ContainsFunc(addr.Users(), func(user ir.Instr) bool {
		switch user.Op {
		case digest.Load, digest.Return:
			return false
		case digest.Store:
			return user.Arg(0) != addr
		}
		return user.Op != digest.Field || !private(user)
	})
}

// privateMap reports whether v is a new map that only its own function fills and reads.
func privateMap(v ir.Instr) bool {
	return v.Op == digest.Make && v.Class == digest.Map && !slices.ContainsFunc(v.Users(), func(user ir.Instr) bool {
		return user.Op != digest.Element && user.Op != digest.Next && !user.Is("len")
	})
}

// empty reports whether a collection is known to hold nothing.
func (fs facts) empty(v ir.Instr) bool {
	return fs.of(v).truth == zero && (v.Class != digest.Map || privateMap(v))
}

func (fs facts) loaded(load ir.Instr) facts {
	addr := load.Arg(0)
	if !addr.Op.IsAddress() && addr.Class != digest.Scalar {
		return fs.parts(addr)
	}
	from := slotOf(addr)
	f := fs.at(from)
	if f.verdict != undecided && addr.Op == digest.Field {
		if role, ok := ir.RoleOf[catalog.Read](load.Func.Program, addr.Symbol()); ok {
			f = f.read(role.Answer, load.Class)
		}
	}
	if addr.Op == digest.Field && load.Class == digest.Text && catalog.IsStripeID(addr.Symbol()) &&
		!addr.Arg(0).Op.IsAddress() {
		f.truth = fs.of(addr.Arg(0)).truth // what Stripe made has one
	}
	if f.truth == zero && load.Class == digest.Struct {
		f.truth = blank
	}
	return append(facts{{fact: f}}, fs.inside(from)...)
}

// read returns what a result of some class shows of f's verdict. Only the
// loser's results need be exact: it is the loser that must not reach the call.
func (f fact) read(answer catalog.Answer, class digest.Class) fact {
	switch {
	case class == digest.Error:
		refused := answer == catalog.Refusal || answer == catalog.Violation || answer == catalog.OneRow && !f.flag.set
		return boolean(f.verdict == failed || f.verdict == lost && refused)
	case answer == catalog.Later:
		return fact{verdict: f.verdict, flag: f.flag}
	case f.flag.loser && f.verdict != failed && class == digest.Struct:
		return fact{}
	case f.flag.loser && f.verdict != failed:
		return boolean(f.verdict == lost)
	case f.verdict != won && class == digest.Struct:
		return fact{truth: blank}
	case f.verdict != won:
		return fact{truth: zero}
	case answer == catalog.Count || f.flag.set:
		return fact{truth: nonzero}
	}
	return fact{}
}

func (fs facts) compute(in ir.Instr) fact {
	x := fs.of(in.Arg(0))
	if x.truth == blank {
		x.truth = nonzero
	}
	switch {
	case x.truth == unknown:
		return fact{}
	case in.Is("!"):
		return boolean(x.truth == zero)
	case in.Is("len") && fs.empty(in.Arg(0)):
		return x
	case len(in.Args) != 2:
		return fact{}
	}
	y := fs.of(in.Arg(1))
	if a, ok := x.number(); ok && in.Arg(0).Class == digest.Number {
		if b, ok := y.number(); ok {
			return arithmetic(in.Text(), a, b)
		}
	}
	if !in.Is("==", "!=") || y.truth == unknown || y.truth == blank {
		return fact{}
	}
	if x.truth == zero || y.truth == zero || x.text != "" && y.text != "" && !x.wraps(indefinite) {
		return boolean((x.truth == y.truth && x.text == y.text) == in.Is("=="))
	}
	return fact{}
}

func (f fact) number() (int64, bool) {
	if f.truth == zero {
		return 0, true
	}
	n, err := strconv.ParseInt(f.text, 10, 64)
	return n, err == nil
}

func arithmetic(operator string, a, b int64) fact {
	switch order := cmp.Compare(a, b); operator {
	case "==", "!=":
		return boolean(order == 0 == (operator == "=="))
	case "<", ">=":
		return boolean(order < 0 == (operator == "<"))
	case ">", "<=":
		return boolean(order > 0 == (operator == ">"))
	case "/": // the class of an HTTP status
		if b > 0 && a/b > 0 {
			return fact{truth: nonzero, text: strconv.FormatInt(a/b, 10)}
		}
	case "+": // enough for a range over an empty list, which starts from -1 + 1
		if a+b == 0 {
			return fact{truth: zero}
		}
	}
	return fact{}
}

// assume returns the facts on a branch, and whether it can be taken.
func (fs facts) assume(b ir.Branch) (facts, bool) {
	if known := fs.of(b.Test); known.truth != unknown {
		return fs, known.truth == nonzero == b.Holds
	}
	fs = fs.learn(b.Test, boolean(b.Holds), b.From)
	if b.Test.Is("==", "!=") && b.Test.Arg(1).IsZero() {
		fs = fs.learn(b.Test.Arg(0), boolean(b.Test.Is("!=") == b.Holds), b.From)
	}
	return fs, true
}

// learn records a fact of v, and of the local variable that it was just read from.
func (fs facts) learn(v ir.Instr, f fact, block ir.Block) facts {
	if v.Class != digest.Bool && v.Class != digest.Error || v.Op == digest.Same {
		return fs
	}
	if v.Op == digest.Load && v.Block() == block {
		variable := v.Arg(0).Op == digest.Alloc || v.Arg(0).Op == digest.Free
		for later := range v.Func.In(block) {
			variable = variable && (later.Ref < v.Ref || later.Op != digest.Store && !later.Op.IsCall())
		}
		if variable {
			fs = fs.put(v.Func.Program, slotOf(v.Arg(0)), binding{fact: f})
		}
	}
	return fs.set(v, f)
}

// enter gives the phis of a block their facts on the way from pred.
func (fs facts) enter(fn *ir.Func, pred, block ir.Block) facts {
	which := slices.Index(fn.Blocks[block].Preds, pred)
	back := fn.Dominates(block, pred)
	after := fs
	for phi := range fn.In(block) {
		if phi.Op != digest.Phi {
			break
		}
		var parts facts
		if v := phi.Arg(which); !back || v.Op != digest.Compute || v.Class == digest.Bool {
			parts = fs.parts(v)
		}
		after = after.put(fn.Program, slot{root: phi.Ref}, parts...)
	}
	return after
}

// awaited takes the result of a payment that succeeded in another goroutine to
// arrive in time, and with no error.
func (fs facts) awaited(in ir.Instr) facts {
	if in.Op == digest.Receive && in.Class == digest.Error {
		return fs.set(in, fact{truth: zero})
	}
	if in.Op == digest.Select && catalog.IsTime(in.Arg(0).Type()) {
		for other := range in.Func.In(in.Arg(0).Block()) {
			if other.Op == digest.Receive && other.Class == digest.Error && other.Has(digest.Chosen) {
				return fs.set(in, boolean(false))
			}
		}
	}
	return fs
}

// noFailuresYet takes the earlier passes of the loops between outer and a payment to
// have succeeded too, so that what they keep of failures is as empty as it began.
func (fs facts) noFailuresYet(call ir.Instr, outer *ir.Loop) facts {
	loops := call.Loops()
	for _, inner := range loops[slices.Index(loops, outer)+1:] {
		entry := slices.IndexFunc(call.Func.Blocks[inner.Head].Preds, func(pred ir.Block) bool {
			return !inner.Has(pred)
		})
		for phi := range call.Func.In(inner.Head) {
			if phi.Op == digest.Phi && facts(nil).of(phi.Arg(entry)).truth == zero {
				fs = fs.set(phi, fact{truth: zero})
			}
		}
	}
	return fs
}
