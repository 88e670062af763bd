package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// overwritesFirst reports whether a closure that assigns a variable, which it knows as
// free, has surely run wherever that variable is read afterwards:
//
//	if err := withTx(func(tx *sql.Tx) (err error) { id, err = upsert(tx); return err }); err != nil {
//		return err
//	}
//	pay(id)
//
// In any other shape, what the variable held before still counts.
func overwritesFirst(w write, free ir.Instr) bool {
	closure, variable := w.instr, w.through
	assigns := func(user ir.Instr) bool { return user.Op == digest.Store && user.Arg(0) == free }
	if variable.Op != digest.Alloc || len(closure.Users()) != 1 || !slices.ContainsFunc(free.Users(), assigns) {
		return false
	}
	call := closure.Users()[0]
	return hasRun(call, closure, nil) && !slices.ContainsFunc(variable.Users(), func(user ir.Instr) bool {
		if user == closure || user.Op == digest.Store && user.Arg(0) == variable {
			return false
		}
		if user.Op == digest.Load && !closure.Reaches(user) {
			return false
		}
		return !succeededAt(call, user)
	})
}

// succeededAt reports whether a call has returned, with no error, whenever a later instruction runs.
func succeededAt(call, later ir.Instr) bool {
	if !call.Dominates(later) || !call.Err().Valid() {
		return call.Dominates(later) && !call.Has(digest.Fallible)
	}
	for branch := range later.Func.Controls(later.Block()) {
		if err, failed := branch.Failure(); err == call.Err() && !failed {
			return true
		}
	}
	return false
}

// hasRun reports whether a call has run the function value fn by the time that it returns
// no error. open holds the helpers that it is being worked out for.
func hasRun(call, fn ir.Instr, open []*ir.Func) bool {
	if !call.Op.IsCall() || call.Has(digest.Go|digest.Deferred) {
		return false
	}
	if call.Op == digest.Apply && call.Arg(0) == fn {
		return true
	}
	if role, ok := ir.Role[catalog.Callback](call.Library()); ok {
		return role.Scope == payment.Transaction
	}
	if len(call.Edges()) != 1 || call.Edges()[0].Func == nil || slices.Contains(open, call.Edges()[0].Func) {
		return false
	}
	helper := call.Edges()[0].Func
	i, path := passedAs(call.Edges()[0], fn, nil)
	if i < 0 || path != nil {
		return false
	}
	param := helper.Instr(digest.Ref(i))
	return !helper.Any(func(ret ir.Instr) bool {
		if ret.Op != digest.Return || ret.Block() > 0 && len(helper.Blocks[ret.Block()].Preds) == 0 {
			return false // only a panic comes to a block that nothing leads to
		}
		return !returnsFailure(ret) && !slices.ContainsFunc(param.Users(), func(user ir.Instr) bool {
			return user.Dominates(ret) && hasRun(user, param, append(open, helper))
		})
	})
}

// returnsFailure reports whether a return follows a failure, and does not spell a nil error.
func returnsFailure(ret ir.Instr) bool {
	isNil := func(v ir.Instr) bool { return v.Class == digest.Error && v.IsZero() }
	for in := range ret.Func.In(ret.Block()) {
		if (in == ret || in.Op == digest.Store) && slices.ContainsFunc(in.Operands(), isNil) {
			return false
		}
	}
	for branch := range ret.Func.Controls(ret.Block()) {
		if _, failed := branch.Failure(); failed {
			return ret.Takes(digest.Error)
		}
	}
	return false
}
