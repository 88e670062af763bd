package extract

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// An excerpt declares the functions and variables that a package uses of one import.
//
// Given only an import's types, SSA makes a member of every function and method in it.
// For the importers of a generated client, that costs more than their own code.
type excerpt struct {
	file *ast.File
	info *types.Info
}

// excerpts returns one for each import of pkg of which something is used.
func excerpts(pkg *types.Package, info *types.Info) map[*types.Package]excerpt {
	all := map[*types.Package]excerpt{}
	seen := map[types.Object]bool{}
	for _, object := range info.Uses {
		from := object.Pkg()
		if from == nil || from == pkg || object.Parent() != from.Scope() || seen[object] {
			continue
		}
		seen[object] = true
		name := ast.NewIdent(object.Name())
		var decl ast.Decl
		switch object.(type) {
		case *types.Func:
			decl = &ast.FuncDecl{Name: name, Type: new(ast.FuncType)}
		case *types.Var:
			decl = &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{&ast.ValueSpec{Names: []*ast.Ident{name}}}}
		default:
			continue
		}
		e, ok := all[from]
		if !ok {
			e = excerpt{new(ast.File), &types.Info{Defs: map[*ast.Ident]types.Object{}}}
			all[from] = e
		}
		e.file.Decls, e.info.Defs[name] = append(e.file.Decls, decl), object
	}
	return all
}

// newProgram returns a program that holds what the package uses of its imports. SSA
// makes their methods when it meets them.
func (x *extractor) newProgram() *ssa.Program {
	prog := ssa.NewProgram(x.fset, ssa.BareInits)
	for imported, e := range x.imports {
		prog.CreatePackage(imported, []*ast.File{e.file}, e.info, true)
	}
	return prog
}
