// Package load turns a folder and package patterns into digests, without
// building the user's code.
//
// One run of go list finds the import graph of each module. Each of the user's
// packages then has its digest taken from the cache, or is type-checked from source
// against an excerpt of its imports: the declarations that it can reach by name,
// without function bodies. Most of a dependency is never parsed, and most indirect
// dependencies are never read.
package load

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/cache"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/extract"
)

// A Request says what to load.
type Request struct {
	Dir      string   // where the go command runs; "" is the working directory
	Patterns []string // as for the go command, but a tree takes in nested modules; none means "./..."
	Tags     string   // as for go build -tags
	Modules  []string // the paths of other modules to treat as the user's own
	Env      []string // added to the process's environment for the go command
	Always   bool     // digest even if nothing uses Stripe

	Cache *cache.Cache // nil for none

	// Progress, if not nil, is told how many packages are digested so far. It is
	// called on Load's own goroutine.
	Progress func(done, total int)

	// Known, if not nil, is given the result's Key before anything is decoded or
	// type-checked. If it reports true, Load digests nothing.
	Known func(key cache.Key) bool

	// Extract, if not nil, takes the place of extract.Package.
	Extract Extractor
}

// A Result holds the digests of the user's own packages: all those of the modules
// that the patterns lead into, and those that they import from Request.Modules and
// from modules that a local folder replaces. It also holds those of the
// dependencies that use stripe-go.
type Result struct {
	Programs   []*Program        // none for a module that does not use Stripe, unless Request.Always is set
	Packages   []*digest.Package // those that Programs start with
	UsesStripe bool

	// Key is a hash of everything that Programs, Troubles and Selected depend on. It
	// is zero if there is no cache or nothing to digest, or if a trouble may pass
	// though nothing in the key changes.
	Key cache.Key

	// LeftOut holds the files that use Stripe, and that build constraints leave out.
	LeftOut []string
	// Unlisted holds an error for each nested module that the go command cannot list.
	Unlisted []error
	// Modules holds the folders of the listed modules that use Stripe.
	Modules []string

	dir      string
	graphs   []*graph
	selected map[string]bool // by folder, for each of the user's packages
}

// Selected reports whether the file with the given absolute name belongs to a
// package that the patterns matched. A file that a //line directive puts outside
// every package is selected, so that no finding is lost.
func (r *Result) Selected(file string) bool {
	selected, known := r.selected[filepath.Dir(file)]
	return selected || !known && file != ""
}

// Load digests the user's packages. An error means that none could be loaded,
// and is one line that is fit to show.
func Load(ctx context.Context, req Request) (*Result, error) {
	r, err := list(ctx, req)
	if err != nil {
		return nil, err
	}
	return r, r.load(ctx, req)
}

func (r *Result) load(ctx context.Context, req Request) error {
	if req.Extract == nil {
		req.Extract = extract.Package
	}
	r.selected = map[string]bool{}
	var wanted []*graph
	for _, g := range r.graphs {
		for _, p := range filter(g.all, (*pkg).hasDigest) {
			r.selected[p.Dir] = r.selected[p.Dir] || p.selected
		}
		if g.usesStripe || req.Always {
			wanted = append(wanted, g)
		}
	}
	if len(wanted) == 0 {
		return nil
	}

	if req.Cache != nil {
		var err error
		if r.Key, err = r.computeKeys(ctx, wanted, req.Cache); err != nil {
			return err
		}
		if req.Known != nil && req.Known(r.Key) {
			return nil
		}
	}
	r.Programs = programs(wanted)
	d := &digester{req: req}
	for _, program := range r.Programs {
		d.total += len(program.members)
	}
	for _, program := range r.Programs {
		program.digester = d
		var err error
		if program.Packages, err = program.digest(ctx, program.members); err != nil {
			return err
		}
		r.Packages = slices.Concat(r.Packages, program.Packages)
	}
	if d.cgoFailed {
		r.Key = cache.Key{}
	}
	d.req.Progress = nil // what is read on demand was not counted
	return nil
}
