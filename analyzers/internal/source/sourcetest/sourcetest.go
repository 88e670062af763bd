// Package sourcetest turns Go source text into digests, for the tests of every
// later stage. It imports none of them. Once a library has been imported, a
// small program that uses it takes a few milliseconds.
//
// The text is one file, or a txtar archive of the module example.com/shop:
//
//	func Pay(customer string) { charge.New(&stripe.ChargeParams{Customer: &customer}) }
//
//	-- store/store.go --
//	func Claim(db *sql.DB, id string) bool { ... }
//	-- billing/billing.go --
//	func Pay(db *sql.DB, id string) { if store.Claim(db, id) { ... } }
//	-- migrations/1_claims.sql --
//	CREATE TABLE claims (id text PRIMARY KEY);
//
// A file with no package clause gets one, named for its folder, and imports of
// the packages that it mentions: the archive's own, stripe-go v76's and the
// common ones of the standard library, where rand is crypto/rand. Its lines keep
// their numbers. A file with a package clause may import whatever this module can.
//
// A folder that starts with a host name, such as github.com/google/uuid, stands
// in for that library: it can be imported, and only WithLibraries gives its digest.
package sourcetest

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

const (
	// Module is the path of the module, and so of the package that a single file makes.
	Module = "example.com/shop"

	// File is the name of a single file, or of the text before an archive's first file.
	File = "shop.go"
)

// Digests returns the digests of the packages in text, sorted by path. It ends
// the test if they do not compile.
func Digests(tb testing.TB, text string) []*digest.Package {
	tb.Helper()
	_, pkgs := Load(tb, text)
	return pkgs
}

// Load is Digests, and also returns the temporary folder that holds the files.
func Load(tb testing.TB, text string) (dir string, pkgs []*digest.Package) {
	tb.Helper()
	dir, pkgs = WithLibraries(tb, text)
	return dir, slices.DeleteFunc(pkgs, func(pkg *digest.Package) bool { return pkg.Dependency })
}

// WithLibraries is Load, and also returns the digests of the libraries in text.
func WithLibraries(tb testing.TB, text string) (dir string, pkgs []*digest.Package) {
	tb.Helper()
	dir, err := filepath.EvalSymlinks(tb.TempDir())
	if err == nil {
		pkgs, err = load(dir, text)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return dir, pkgs
}

func load(dir, text string) ([]*digest.Package, error) {
	archive := txtar.Parse([]byte(text))
	files := []txtar.File{{Name: "go.mod", Data: []byte("module " + Module + "\n")}}
	files = append(files, archive.Files...)
	if strings.TrimSpace(string(archive.Comment)) != "" {
		files = append(files, txtar.File{Name: File, Data: archive.Comment})
	}

	known := commonPackages()
	for _, file := range files {
		if imported := importPath(file.Name); isGo(file.Name) {
			known[path.Base(imported)] = imported
		}
	}
	p := &program{fset: token.NewFileSet(), files: map[string][]*ast.File{}, checked: map[string]*types.Package{}}
	for _, file := range files {
		name := filepath.Join(dir, filepath.FromSlash(file.Name))
		if isGo(file.Name) {
			file.Data = complete(file.Data, importPath(file.Name), known)
			if err := p.parse(importPath(file.Name), name, file.Data); err != nil {
				return nil, err
			}
		}
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return nil, err
		}
		if err := os.WriteFile(name, file.Data, 0o666); err != nil {
			return nil, err
		}
	}
	return p.digests(slices.Sorted(maps.Keys(p.files)))
}

func isGo(file string) bool { return path.Ext(file) == ".go" }

// importPath returns the path of the package that a file of the archive is in.
func importPath(file string) string {
	if first, _, inFolder := strings.Cut(file, "/"); inFolder && strings.Contains(first, ".") {
		return path.Dir(file)
	}
	return path.Join(Module, path.Dir(file))
}
