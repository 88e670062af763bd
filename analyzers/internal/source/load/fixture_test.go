package load

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/extract"
)

const goMod = "-- go.mod --\nmodule shop\n\ngo 1.24\n"

// write unpacks a txtar archive into dir, which it returns.
func write(t *testing.T, dir, archive string) string {
	t.Helper()
	for _, f := range txtar.Parse([]byte(archive)).Files {
		name := filepath.Join(dir, f.Name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o777))
		must(t, os.WriteFile(name, f.Data, 0o666))
	}
	return dir
}

// request returns a request for a new folder, that can download nothing.
func request(t *testing.T, archive string) Request {
	t.Helper()
	return Request{
		Dir:    write(t, t.TempDir(), archive),
		Env:    []string{"GOPROXY=off", "GOFLAGS=-buildvcs=false", "GOWORK=auto"},
		Always: true,
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustLoad(t *testing.T, req Request) *Result {
	t.Helper()
	r, err := Load(t.Context(), req)
	must(t, err)
	return r
}

// loadCounting also returns the packages that were type-checked in full.
func loadCounting(t *testing.T, req Request) (r *Result, checked string) {
	t.Helper()
	var mu sync.Mutex
	var paths []string
	req.Extract = func(fset *token.FileSet, pkg *types.Package, info *types.Info, files []*ast.File) *digest.Package {
		mu.Lock()
		paths = append(paths, pkg.Path())
		mu.Unlock()
		return extract.Package(fset, pkg, info, files)
	}
	r = mustLoad(t, req)
	slices.Sort(paths)
	return r, strings.Join(paths, " ")
}

// expect checks which packages were digested, and that there is one trouble for
// each given text, holding it.
func expect(t *testing.T, r *Result, digested string, troubles ...string) {
	t.Helper()
	var paths []string
	for _, p := range r.Packages {
		if !p.Missing {
			paths = append(paths, p.Path)
		}
	}
	if got := strings.Join(paths, " "); got != digested {
		t.Errorf("digested %q, want %q", got, digested)
	}
	if !slices.EqualFunc(troublesOf(r), troubles, says) {
		t.Errorf("troubles are %q\nwant %q", troublesOf(r), troubles)
	}
}

// troublesOf returns the problems of r and then its notes.
func troublesOf(r *Result) []error {
	var all []error
	for _, line := range slices.Concat(r.Troubles(nil, nil)) {
		all = append(all, errors.New(line))
	}
	return all
}

// says reports whether err is one line that holds the parts of text, which are
// separated by "…".
func says(err error, text string) bool {
	if err == nil || strings.Contains(err.Error(), "\n") {
		return false
	}
	for part := range strings.SplitSeq(text, "…") {
		if !strings.Contains(filepath.ToSlash(err.Error()), part) {
			return false
		}
	}
	return true
}

// place returns where the named function was found.
func place(t *testing.T, r *Result, symbol digest.Symbol) token.Position {
	t.Helper()
	for _, p := range r.Packages {
		for _, f := range p.Funcs {
			if f.Symbol == symbol {
				return token.Position{Filename: p.Strings[f.Pos.File], Line: int(f.Pos.Line)}
			}
		}
	}
	t.Fatalf("no digest holds %s; troubles: %v", symbol, troublesOf(r))
	return token.Position{}
}
