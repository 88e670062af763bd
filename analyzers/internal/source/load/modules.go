package load

import (
	"context"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A listing is one run of go list that the patterns call for.
type listing struct {
	*workspace
	patterns []string
	strict   []string // those of patterns that must match something here
	optional bool     // no pattern names the module, which only lies in a tree
}

// A plan shares out the user's patterns among the modules that they lead into.
type plan struct {
	req      Request
	tree     *tree
	root     *listing // of the working folder; it has no modules if the folder is in none
	nested   []*listing
	unlisted []error
}

// list finds the import graphs.
func list(ctx context.Context, req Request) (*Result, error) {
	if len(req.Patterns) == 0 {
		req.Patterns = []string{"./..."}
	}
	w, err := findWorkspace(ctx, req)
	if err != nil {
		return nil, err
	}
	p := &plan{req: req, tree: newTree(), root: &listing{workspace: w}}
	for _, pattern := range req.Patterns {
		if err := p.add(ctx, pattern); err != nil {
			return nil, err
		}
	}

	r := &Result{dir: w.dir, Unlisted: p.unlisted}
	var mismatch error
	for _, l := range append([]*listing{p.root}, p.nested...) {
		if len(l.patterns) == 0 {
			continue
		}
		g, err := l.graph(ctx, req)
		if err != nil && l.optional && ctx.Err() == nil {
			r.Unlisted = append(r.Unlisted, p.skipped(l.dir, err))
			continue
		} else if err != nil {
			return nil, err
		}
		if mismatch == nil {
			mismatch = g.checkPatterns(l.strict)
		}
		r.graphs, r.UsesStripe = append(r.graphs, g), r.UsesStripe || g.usesStripe
		if g.usesStripe {
			r.Modules = append(r.Modules, g.modules...)
		}
	}
	r.LeftOut = p.tree.leftOut(r.graphs)
	if mismatch != nil && len(r.LeftOut) > 0 && !r.UsesStripe {
		mismatch = fmt.Errorf("%w; %s", mismatch, r.DescribeLeftOut())
	}
	return r, mismatch
}

func (p *plan) skipped(module string, cause error) error {
	return fmt.Errorf("skipped the module in %s: %w", relative(p.root.dir, module), cause)
}

// add gives a pattern to the module that holds its folder. A tree also takes in the
// modules below it that use Stripe, where the go command would stop at a go.mod.
func (p *plan) add(ctx context.Context, pattern string) error {
	top, isTree := strings.CutSuffix(filepath.ToSlash(cleanPattern(pattern)), "/...")
	if !build.IsLocalImport(top) && !filepath.IsAbs(top) {
		return p.root.add(pattern, true)
	}
	top = absolute(p.root.dir, filepath.FromSlash(top))
	owner := moduleOf(top)

	var below []string
	if isTree {
		below = slices.DeleteFunc(p.tree.modules(top), func(dir string) bool {
			return dir == owner || slices.Contains(p.root.modules, dir)
		})
	}
	strict := len(below) == 0
	var err error
	switch {
	case owner != "" && !slices.Contains(p.root.modules, owner):
		if isTree {
			top = filepath.Join(top, "...")
		}
		err = p.addNested(ctx, owner, top, strict, false)
	case strict || owner != "" || p.root.hasModuleIn(top):
		err = p.root.add(pattern, strict)
	}
	if err != nil {
		return err
	}

	for _, dir := range below {
		if !p.req.Always && !p.tree.mayUseStripe(dir) {
			continue
		}
		if err := p.addNested(ctx, dir, filepath.Join(dir, "..."), false, true); err != nil {
			p.unlisted = append(p.unlisted, p.skipped(dir, err))
		}
	}
	return ctx.Err()
}

func (l *listing) add(pattern string, strict bool) error {
	if len(l.modules) == 0 {
		return fmt.Errorf("no go.mod in %s or any folder above it: run inside a Go module", l.dir)
	}
	l.patterns = append(l.patterns, pattern)
	if strict {
		l.strict = append(l.strict, pattern)
	}
	return nil
}

// addNested gives an absolute pattern to the listing of the module in dir.
func (p *plan) addNested(ctx context.Context, dir, pattern string, strict, optional bool) error {
	i := slices.IndexFunc(p.nested, func(l *listing) bool { return slices.Contains(l.modules, dir) })
	if i < 0 {
		req := p.req
		req.Dir = dir
		w, err := findWorkspace(ctx, req)
		if err == nil && !slices.Contains(w.modules, dir) { // a go.work above it leaves it out
			req.Env = append(slices.Clone(req.Env), "GOWORK=off")
			w, err = findWorkspace(ctx, req)
		}
		if err != nil {
			return err
		}
		i, p.nested = len(p.nested), append(p.nested, &listing{workspace: w, optional: true})
	}
	l := p.nested[i]
	l.optional = l.optional && optional
	return l.add(pattern, strict)
}

func (w *workspace) hasModuleIn(top string) bool {
	return slices.ContainsFunc(w.modules, func(dir string) bool {
		_, below := within(top, dir)
		return below
	})
}

// moduleOf returns the nearest folder with a go.mod, from dir upwards, or "".
func moduleOf(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil && !info.IsDir() {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}
