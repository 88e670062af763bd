package value

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Choices returns, by column, the states that a statement may write whatever went wrong,
// because only a count picks among them:
//
//	status := Queued
//	if job.Attempts >= job.Limit {
//		status = Failed
//	}
//
// A state that anything else picks may be for refusals alone, and is left out.
func (t *Tracer) Choices(q *Query) map[string][]sqltext.Expr {
	choices := map[string][]sqltext.Expr{}
	for _, w := range q.Writes {
		o := t.Bound(q, w.Value)
		if w.Value.Kind != sqltext.Bound || !o.Valid() || !t.mayBeState(w.Column, o) {
			continue
		}
		for _, origin := range t.Origins(o, ByName|Constant) {
			in := origin.Instr
			if in.Op != digest.Const || origin.Part != nil || !slices.ContainsFunc(in.Users(), isPickedByCount) {
				continue
			}
			text := in.Text()
			if in.Class == digest.Number {
				text = cmp.Or(text, "0")
			}
			choices[w.Column] = append(choices[w.Column], sqltext.Expr{Kind: sqltext.Literal, Text: text})
		}
	}
	return choices
}

// isPickedByCount reports whether v joins values between which only comparisons of
// numbers decide, none of them a part of an error.
func isPickedByCount(v ir.Instr) bool {
	if v.Op != digest.Phi {
		return false
	}
	fn := v.Func
	above := slices.Collect(fn.Controls(v.Block()))
	for from, block := range fn.Blocks {
		if !slices.Contains(block.Succs, v.Block()) {
			continue
		}
		for branch := range fn.Controls(ir.Block(from)) {
			counts := branch.Test.Is("<", "<=", ">", ">=") && !branch.Test.DependsThrough(isFailure, isNoScan)
			if !counts && !slices.Contains(above, branch) {
				return false
			}
		}
	}
	return true
}

// A scan returns an error, but what it fills is no part of one.
func isNoScan(in ir.Instr) bool { return !ir.Is[catalog.Read](in.Library()) }

func isFailure(in ir.Instr) bool { return in.Class == digest.Error && isNoScan(in) }
