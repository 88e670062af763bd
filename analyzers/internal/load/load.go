// Package load turns a folder and package patterns into digests, without
// building the user's code.
package load

import (
	"context"
	"errors"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/chargeonce/chargeonce/analyzers/internal/cache"
	"github.com/chargeonce/chargeonce/analyzers/internal/digest"
)

// A Request says what to load.
type Request struct {
	Dir      string   // where the go command runs; "" is the working directory
	Patterns []string // as for the go command; none means "./..."
	Tags     string   // as for go build -tags
	Modules  []string // the paths of other modules to treat as the user's own
	Env      []string // added to the process's environment for the go command
	Always   bool     // digest even if nothing imports stripe-go

	Cache *cache.Cache // nil for none

	// Progress, if not nil, is told how many packages are digested so far. It is
	// called on Load's own goroutine.
	Progress func(done, total int)

	// Known, if not nil, is given the result's Key before anything is decoded or
	// type-checked. If it reports true, Load leaves Packages and Skipped empty.
	Known func(key cache.Key) bool

	// Extract, if not nil, takes the place of extract.Package.
	Extract func(*token.FileSet, *types.Package, *types.Info, []*ast.File) *digest.Package
}

// A Result holds the digests of the user's own packages: all those of the main
// modules, whatever the patterns, and those that they import from
// Request.Modules and from modules that a local folder replaces.
type Result struct {
	Packages   []*digest.Package // sorted by path
	Skipped    []Skipped         // sorted by path
	UsesStripe bool              // if not, Packages is empty unless Request.Always is set
	ModuleDir  string            // the folder of go.mod, or of go.work if Request.Dir is in no module

	// Key is a hash of everything that Packages, Skipped and Selected depend on.
	// It is zero if there is no cache, or nothing to digest.
	Key cache.Key

	selected map[string]bool // by folder, for each of the user's packages
}

// Selected reports whether the file with the given absolute name belongs to a
// package that the patterns matched.
func (r *Result) Selected(file string) bool { return r.selected[file] }

// A Skipped is one of the user's packages that could not be digested.
type Skipped struct {
	Path, Dir string
	Cause     error // one line; the importers of a missing dependency share theirs
}

// Troubles returns one error for each distinct cause in Skipped, naming the
// packages that it stopped.
func (r *Result) Troubles() []error { return nil }

// Load digests the user's packages. An error means that none could be loaded,
// and is one line that is fit to show.
func Load(ctx context.Context, req Request) (*Result, error) {
	return nil, errors.ErrUnsupported
}
