package driver

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sdk"
)

// isStandard reports whether the package is in the standard library. Such a
// package has no module, and no dot in the first element of its path.
func isStandard(pass *analysis.Pass) bool {
	first, _, _ := strings.Cut(pass.Pkg.Path(), "/")
	return (pass.Module == nil || pass.Module.Path == "") &&
		!strings.Contains(first, ".") && first != "command-line-arguments"
}

// inMainModule reports whether the package is in the main module or the
// workspace. Under go vet only the want of a version tells.
func inMainModule(pass *analysis.Pass) bool {
	return pass.Module == nil || pass.Module.Main || pass.Module.Version == ""
}

func isFork(pkg *types.Package) bool {
	return pkg.Name() == sdk.Name && sdk.IsRoot(func(name string) bool { return pkg.Scope().Lookup(name) != nil })
}

func importsStripe(imports []*types.Package) bool {
	return slices.ContainsFunc(imports, func(pkg *types.Package) bool { return catalog.IsStripe(pkg.Path()) })
}

// isOwn reports whether the package is the user's own, rather than a dependency.
func isOwn(pass *analysis.Pass, c *config.Config) bool {
	return inMainModule(pass) || slices.Contains(c.Modules, pass.Module.Path) || isReplacedByFolder(pass)
}

var downloaded = regexp.MustCompile(`@v\d+\.\d+\.\d+[^/]*/`)

func isReplacedByFolder(pass *analysis.Pass) bool {
	if replace := pass.Module.Replace; replace != nil {
		return replace.Version == ""
	}
	// go vet does not tell of replacements, but any other dependency is in the
	// module cache or vendored.
	return !slices.ContainsFunc(pass.Files, func(file *ast.File) bool {
		name := filepath.ToSlash(pass.Fset.Position(file.Package).Filename)
		return downloaded.MatchString(name) || strings.Contains(name, "/vendor/"+pass.Module.Path+"/")
	})
}

// isTestMain reports whether pkg is the program that go test generates.
func isTestMain(pkg *types.Package) bool {
	return slices.ContainsFunc(pkg.Imports(), func(imported *types.Package) bool {
		return imported.Path() == "testing/internal/testdeps"
	})
}

func sourceFiles(pass *analysis.Pass) []*ast.File {
	return slices.DeleteFunc(slices.Clone(pass.Files), func(file *ast.File) bool {
		return strings.HasSuffix(pass.Fset.File(file.FileStart).Name(), "_test.go")
	})
}

// importsOf returns what files import. The package's own list would hold the
// fakes that its tests import as well.
func importsOf(info *types.Info, files []*ast.File) []*types.Package {
	var imports []*types.Package
	for _, file := range files {
		for _, spec := range file.Imports {
			if name := info.PkgNameOf(spec); name != nil && !slices.Contains(imports, name.Imported()) {
				imports = append(imports, name.Imported())
			}
		}
	}
	return imports
}
