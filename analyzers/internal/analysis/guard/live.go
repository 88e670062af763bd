package guard

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A liveness says where a value may still be used. Dropping the facts of the
// others is what lets ways through a function merge again.
type liveness struct {
	always bool
	last   map[ir.Block]digest.Ref // the last use in each block
	out    ir.BlockSet             // it is used after these blocks
}

func (s *Simulator) liveness(v ir.Instr) *liveness {
	if l := s.live[v]; l != nil {
		return l
	}
	fn := v.Func
	l := &liveness{always: v.Op == digest.Param &&
		v.Class >= digest.Scalar, last: map[ir.Block]digest.Ref{}, out: fn.NewBlockSet()}
	s.live[v] = l

	home := v.Block()
	var todo []ir.Block
	use := func(block ir.Block, at digest.Ref) {
		l.last[block] = max(l.last[block], at)
		if block != home {
			todo = append(todo, fn.Blocks[block].Preds...)
		}
	}
	var visit func(ir.Instr)
	visit = func(alias ir.Instr) {
		for _, user := range alias.Users() {
			l.always = l.always || user.Has(digest.Deferred)
			if user.Op == digest.Phi {
				for i, pred := range fn.Blocks[user.Block()].Preds {
					if user.Args[i] == alias.Ref {
						use(pred, fn.Blocks[pred].End)
					}
				}
				continue
			}
			use(user.Block(), user.Ref)
			if outer, _, ok := user.Within(nil); ok && outer == alias || user.Op == digest.List || user.Is("!") {
				visit(user)
			}
		}
	}
	visit(v)
	for len(todo) > 0 {
		block := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if l.out.Add(block) && block != home {
			todo = append(todo, fn.Blocks[block].Preds...)
		}
	}
	return l
}

// prune drops the facts that nothing from an instruction of a block on can use.
func (s *Simulator) prune(fs facts, fn *ir.Func, block ir.Block, from digest.Ref) facts {
	return fs.without(func(b binding) bool {
		if b.root < 0 {
			return false
		}
		l := s.liveness(fn.Instr(b.root))
		last, used := l.last[block]
		return !l.always && !l.out.Has(block) && (!used || last < from)
	})
}
