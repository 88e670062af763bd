package extract

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// maxBatch is how many bytes of function bodies are in SSA form at once. That form
// takes some forty times the memory of the text, and an ORM can generate a package
// of tens of megabytes.
const maxBatch = 2 << 20

// batches divides the functions that have bodies. There is always a first batch.
func batches(files []*ast.File) [][]*ast.FuncDecl {
	all := [][]*ast.FuncDecl{nil}
	var size token.Pos
	for _, file := range files {
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || fn.Body == nil || fn.Name.Name == "_" {
				continue
			}
			if size >= maxBatch {
				all, size = append(all, nil), 0
			}
			all[len(all)-1] = append(all[len(all)-1], fn)
			size += fn.Body.End() - fn.Body.Pos()
		}
	}
	return all
}

// batch digests some functions, and with the first batch the package's initializer.
func (x *extractor) batch(pkg *types.Package, info *types.Info, files []*ast.File, funcs []*ast.FuncDecl, first bool) {
	if !first {
		withoutInitializers := *info
		withoutInitializers.InitOrder = nil
		info = &withoutInitializers
	}
	files = withBodiesOf(funcs, files)
	x.starts = nodeStarts(files)

	prog := x.newProgram()
	built := prog.CreatePackage(pkg, files, info, false)
	built.Build()

	if init := built.Func("init"); first && len(init.Blocks[0].Instrs) > 1 {
		x.function(init, digest.NewSymbol(pkg.Path(), "", "init"), nil)
	}
	for _, decl := range funcs {
		if obj, ok := info.Defs[decl.Name].(*types.Func); ok {
			fn := prog.FuncValue(obj)
			x.function(fn, x.funcSymbol(fn), nil)
		}
	}
}

// withBodiesOf returns copies of files in which only funcs, which are in the order
// of the files, have bodies. The files themselves may be shared with other analyzers.
func withBodiesOf(funcs []*ast.FuncDecl, files []*ast.File) []*ast.File {
	copies := make([]*ast.File, len(files))
	for i, file := range files {
		copies[i] = new(*file)
		copies[i].Decls = slices.Clone(file.Decls)
		for j, decl := range file.Decls {
			switch fn, ok := decl.(*ast.FuncDecl); {
			case !ok:
			case len(funcs) > 0 && fn == funcs[0]:
				funcs = funcs[1:]
			default:
				bare := *fn
				bare.Body = nil
				copies[i].Decls[j] = &bare
			}
		}
	}
	return copies
}
