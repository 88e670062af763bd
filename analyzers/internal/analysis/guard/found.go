package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// admitsFound reports whether a gate on what a read yields is seen to let a run through
// that finds one entry. Such a read is of a session, a cache or a limit, and no prior check:
//
//	if n == 0 { return errNoSession }
//	if n > 100 { return errTooMany }
//	if !user.Active { return errClosed }
func admitsFound(gate ir.Branch) bool {
	if test := gate.Test; test.Op == digest.Load && test.Arg(0).Op == digest.Field {
		// A record that is not there has no flag set, but it may come by another way.
		return gate.Holds && len(test.Func.Blocks[gate.To].Preds) == 1
	}
	holds, known := ifFound(gate.Test, true)
	return known && holds == gate.Holds
}

// ifFound returns what a condition is if its read has found one entry. With orHelper, it
// looks at what a function of the user's returns.
func ifFound(test ir.Instr, orHelper bool) (holds, known bool) {
	switch {
	case test.Is("!"):
		holds, known = ifFound(test.Arg(0), orHelper)
		return !holds, known
	case test.Is("==", "!=", "<", "<=", ">", ">="):
		return comparedWithOne(test)
	}
	call, index := test, 0
	if test.Op == digest.Result {
		call, index = test.Arg(0), int(test.Index)
	}
	if call.Op.IsCall() && ir.Is[catalog.Read](call.Library()) {
		return true, true
	}
	if !orHelper || !call.Op.IsCall() || len(call.Edges()) != 1 || call.Edges()[0].Func == nil {
		return false, false
	}
	var answers []ir.Instr
	for ret := range call.Edges()[0].Func.Each(digest.Return) {
		if index < len(ret.Args) {
			answers = append(answers, ret.Arg(index))
		}
	}
	answers = slices.DeleteFunc(answers, func(answer ir.Instr) bool { return answer.Op == digest.Const })
	if len(answers) != 1 {
		return false, false
	}
	return ifFound(answers[0], false)
}

// comparedWithOne returns what a comparison of a count with a constant is if the count is 1.
func comparedWithOne(test ir.Instr) (holds, known bool) {
	count, limit, operator := test.Arg(0), test.Arg(1), test.Text()
	if count.Op == digest.Const {
		count, limit, operator = limit, count, ir.Mirror(operator)
	}
	n, isInt := limit.Int()
	isCount := count.Class == digest.Number && count.Type() == "" && count.Op != digest.Load
	if !isCount || limit.Op != digest.Const || !isInt && !limit.IsZero() {
		return false, false
	}
	return map[string]bool{"==": n == 1, "!=": n != 1, "<": 1 < n, "<=": 1 <= n, ">": 1 > n,
		">=": 1 >= n}[operator], true
}

// refusesOnFailure reports whether a gate tests a helper that answers with one flag, and
// that keeps the call from running if it meets an error:
//
//	return !list.Next() && list.Err() == nil
func refusesOnFailure(gate ir.Branch) bool {
	call := gate.Test
	if !call.Op.IsCall() || len(call.Edges()) != 1 || call.Edges()[0].Func == nil {
		return false
	}
	fn := call.Edges()[0].Func
	tested := false
	for i, block := range fn.Blocks {
		for _, to := range block.Succs {
			if branch, ok := fn.Branch(ir.Block(i), to); ok {
				if _, failed := branch.Failure(); failed {
					if tested = true; !answersOnly(fn, branch.From, to, !gate.Holds, fn.NewBlockSet()) {
						return false
					}
				}
			}
		}
	}
	for ret := range fn.Each(digest.Return) {
		answers := ret.Operands()
		if answers[0].Op == digest.Phi {
			answers = answers[0].Operands()
		}
		for _, answer := range answers {
			if err, failed := (ir.Branch{Test: answer, Holds: gate.Holds}).Failure(); err.Valid() {
				return !failed
			}
		}
	}
	return tested
}

// answersOnly reports whether a function returns the constant want on every way on
// from a step between two of its blocks.
func answersOnly(fn *ir.Func, from, to ir.Block, want bool, seen ir.BlockSet) bool {
	if ret := fn.Instr(max(fn.Blocks[to].End-1, 0)); ret.Op == digest.Return && ret.Block() == to {
		answer := ret.Arg(0)
		if answer.Op == digest.Phi && answer.Block() == to {
			answer = answer.Arg(slices.Index(fn.Blocks[to].Preds, from))
		}
		// A function that defers a call keeps its result in a variable.
		for store := range fn.In(to) {
			if store.Op == digest.Store && ret.Arg(0).Op == digest.Load && store.Arg(0) == ret.Arg(0).Arg(0) {
				answer = store.Arg(1)
			}
		}
		return answer.Op == digest.Const && answer.IsZero() != want
	}
	return !seen.Add(to) || !slices.ContainsFunc(fn.Blocks[to].Succs, func(next ir.Block) bool {
		return !answersOnly(fn, to, next, want, seen)
	})
}
