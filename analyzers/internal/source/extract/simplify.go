package extract

import (
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// simplify removes the memory that SSA needs and linking does not: the arrays
// behind variadic calls, and variables that are assigned once and only read.
// SSA keeps those in memory when a closure captures them or a field is selected.
func (t *translator) simplify() {
	captured := 0
	for _, block := range t.fn.Blocks {
		for _, instr := range block.Instrs {
			if store, ok := instr.(*ssa.Store); ok {
				t.skipSurplus(store)
			}
			alloc, ok := instr.(*ssa.Alloc)
			if !ok {
				continue
			}
			if alloc.Comment == "varargs" {
				t.skipped[alloc] = true
				for _, store := range variadicStores(alloc) {
					t.skipped[store], t.skipped[store.Addr.(*ssa.IndexAddr)] = true, true
				}
			} else if store := onlyStore(alloc); store != nil {
				t.skipped[alloc], t.skipped[store] = true, true
				t.aliases[alloc] = store.Val
			} else if slices.ContainsFunc(*alloc.Referrers(), isClosure) {
				captured++
				t.cells[alloc] = t.out.Symbol + "#" + digest.Symbol(strconv.Itoa(captured))
			}
		}
	}
}

func isClosure(instr ssa.Instruction) bool {
	_, ok := instr.(*ssa.MakeClosure)
	return ok
}

// variadicStores returns the writes that fill the array of a variadic call.
func variadicStores(array *ssa.Alloc) []*ssa.Store {
	var stores []*ssa.Store
	for _, user := range *array.Referrers() {
		if element, ok := user.(*ssa.IndexAddr); ok {
			stores = append(stores, (*element.Referrers())[0].(*ssa.Store))
		}
	}
	return stores
}

// onlyStore returns the one write to a variable, if it comes before every read.
func onlyStore(alloc *ssa.Alloc) *ssa.Store {
	var only *ssa.Store
	users := *alloc.Referrers()
	for _, user := range users {
		if store, ok := user.(*ssa.Store); ok && store.Addr == alloc && only == nil {
			only = store
		} else if !onlyReads(user, alloc) {
			return nil
		}
	}
	if only == nil {
		return nil
	}
	for _, user := range users {
		if !only.Block().Dominates(user.Block()) {
			return nil
		}
	}
	// Referrers are listed in the order of emission, which is enough within a block.
	if first := users[0]; first != only && first.Block() == only.Block() {
		return nil
	}
	return only
}

// onlyReads reports whether user neither writes to addr nor lets it escape.
func onlyReads(user ssa.Instruction, addr ssa.Value) bool {
	allRead := func(v ssa.Value) bool {
		return !slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool { return !onlyReads(user, v) })
	}
	switch user := user.(type) {
	case *ssa.UnOp:
		return user.Op == token.MUL
	case *ssa.FieldAddr:
		return allRead(user)
	case *ssa.MakeClosure:
		fn := user.Fn.(*ssa.Function)
		return fn.Parent() != nil && allRead(fn.FreeVars[slices.Index(user.Bindings, addr)])
	}
	return false
}

// isEmptySlice reports whether slice is a literal or a make of length zero.
func isEmptySlice(slice *ssa.Slice) bool {
	alloc, ok := slice.X.(*ssa.Alloc)
	if !ok || alloc.Comment != "makeslice" && alloc.Comment != "slicelit" {
		return false
	}
	array, ok := deref(alloc.Type()).Underlying().(*types.Array)
	return ok && array.Len() == 0 || isZero(slice.High)
}

func isZero(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.Value != nil && c.Value.ExactString() == "0"
}
