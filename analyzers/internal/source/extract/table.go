package extract

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// maxTable is how many constant numbers of one list a digest keeps. The rest say
// nothing more about a key, and in generated code they can outweigh all else.
const maxTable = 256

// skipSurplus leaves out a store of a constant number beyond maxTable.
func (t *translator) skipSurplus(store *ssa.Store) {
	element, ok := store.Addr.(*ssa.IndexAddr)
	if _, constant := store.Val.(*ssa.Const); !ok || !constant || classOf(store.Val.Type()) != digest.Number {
		return
	}
	if index, ok := element.Index.(*ssa.Const); ok && index.Int64() >= maxTable && len(*element.Referrers()) == 1 {
		t.skipped[store], t.skipped[element] = true, true
	}
}

// TrimTables drops from a file's package-level byte slices the numbers that its digest
// would leave out. A caller that owns the syntax can so spare type-checking them.
func TrimTables(file *ast.File) {
	isOther := func(element ast.Expr) bool {
		literal, ok := element.(*ast.BasicLit)
		return !ok || literal.Kind != token.INT
	}
	ast.Inspect(file, func(node ast.Node) bool {
		list, ok := node.(*ast.CompositeLit)
		if ok && len(list.Elts) > maxTable && isByteSlice(list.Type) && !slices.ContainsFunc(list.Elts, isOther) {
			list.Elts = slices.Clone(list.Elts[:maxTable])
		}
		_, inFunction := node.(*ast.FuncDecl)
		return !inFunction
	})
}

func isByteSlice(expr ast.Expr) bool {
	list, ok := expr.(*ast.ArrayType)
	if !ok || list.Len != nil {
		return false
	}
	element, ok := list.Elt.(*ast.Ident)
	return ok && element.Name == "byte"
}
