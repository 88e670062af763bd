// Package load turns a folder and package patterns into digests, without
// building the user's code.
//
// One run of go list finds the import graph. Each of the user's packages then
// has its digest taken from the cache, or is type-checked from source against
// an excerpt of its imports: the declarations that it can reach by name, without
// function bodies. Most of a dependency is never parsed, and most indirect
// dependencies are never read.
package load

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/cache"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/extract"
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
	// A cause of skipping may pass, so only a run with none should be kept.
	Known func(key cache.Key) bool

	// Extract, if not nil, takes the place of extract.Package.
	Extract Extractor
}

// A Result holds the digests of the user's own packages: all those of the main
// modules, whatever the patterns, and those that they import from
// Request.Modules and from modules that a local folder replaces.
type Result struct {
	Packages   []*digest.Package // sorted by path
	Skipped    []Skipped         // sorted by path
	UsesStripe bool              // if not, Packages is empty unless Request.Always is set

	// Key is a hash of everything that Packages, Skipped and Selected depend on.
	// It is zero if there is no cache, or nothing to digest.
	Key cache.Key

	selected map[string]bool // by folder, for each of the user's packages
}

// Selected reports whether the file with the given absolute name belongs to a
// package that the patterns matched. A file that a //line directive puts outside
// every package is selected, so that no finding is lost.
func (r *Result) Selected(file string) bool {
	selected, known := r.selected[filepath.Dir(file)]
	return selected || !known && file != ""
}

// A Skipped is one of the user's packages that could not be digested.
type Skipped struct {
	Path  string
	Cause error // one line; the importers of a missing dependency share theirs
}

// Troubles returns one error for each distinct cause in Skipped, naming the
// packages that it stopped.
func (r *Result) Troubles() []error {
	var causes []error
	stopped := map[error][]string{}
	for _, s := range r.Skipped {
		if stopped[s.Cause] == nil {
			causes = append(causes, s.Cause)
		}
		stopped[s.Cause] = append(stopped[s.Cause], s.Path)
	}
	for i, cause := range causes {
		causes[i] = fmt.Errorf("skipped %s: %w", strings.Join(stopped[cause], ", "), cause)
	}
	return causes
}

// Load digests the user's packages. An error means that none could be loaded,
// and is one line that is fit to show.
func Load(ctx context.Context, req Request) (*Result, error) {
	if len(req.Patterns) == 0 {
		req.Patterns = []string{"./..."}
	}
	g, err := listGraph(ctx, req)
	if err != nil {
		return nil, err
	}
	if err := g.checkPatterns(req.Patterns); err != nil {
		return nil, err
	}
	return g.load(ctx, req)
}

func (g *graph) load(ctx context.Context, req Request) (*Result, error) {
	r := &Result{
		UsesStripe: slices.ContainsFunc(g.all, (*pkg).isStripe),
		selected:   map[string]bool{},
	}
	own := filter(g.all, (*pkg).hasDigest)
	slices.SortFunc(own, func(p, q *pkg) int { return cmp.Compare(p.ImportPath, q.ImportPath) })
	for _, p := range own {
		r.selected[p.Dir] = p.selected
	}

	if !r.UsesStripe && !req.Always {
		// What does not load might have been the importer of stripe-go.
		for _, p := range own {
			if cause := p.obstacle(); cause != nil {
				r.Skipped = append(r.Skipped, Skipped{p.ImportPath, cause})
			}
		}
		return r, nil
	}
	if req.Cache != nil {
		var err error
		if r.Key, err = g.computeKeys(ctx); err != nil {
			return nil, err
		}
		if req.Known != nil && req.Known(r.Key) {
			return r, nil
		}
	}
	if req.Extract == nil {
		req.Extract = extract.Package
	}
	outcomes, err := g.digestAll(ctx, req, own)
	if err != nil {
		return nil, err
	}
	for _, p := range own {
		if o := outcomes[p]; o.digest != nil {
			r.Packages = append(r.Packages, o.digest)
		} else {
			r.Skipped = append(r.Skipped, Skipped{p.ImportPath, cmp.Or(p.obstacle(), o.err)})
		}
	}
	return r, nil
}
