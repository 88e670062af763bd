package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/cache"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sdk"
)

// listed is what go list says of a package.
type listed struct {
	ImportPath, Dir, Name     string
	Standard                  bool
	GoFiles, CgoFiles, HFiles []string
	CompiledGoFiles           []string
	Imports                   []string
	ImportMap                 map[string]string
	Match                     []string
	Module                    *module
	Error                     *struct{ Pos, Err string }
}

const listedFields = "ImportPath,Dir,Name,Standard,GoFiles,CgoFiles,HFiles,Imports,ImportMap,Match,Module,Error"

type module struct {
	Path, Version, GoVersion string
	Main                     bool
	Replace                  *module
}

// A pkg is a node of the import graph.
type pkg struct {
	*listed
	own, selected bool
	stripe        bool     // it belongs to stripe-go or a fork
	library       bool     // it is a dependency that uses Stripe, or that one of its module relies on
	imports       []*pkg   // less any that would close a cycle
	names         []string // of its Go files, absolute
	translated    bool     // those are cgo's output
	err           error    // what go list found wrong with it

	sources      []source  // once read
	key, surface cache.Key // of its digest, and of what importers can see of it

	digest *digest.Package
	cause  string // why some or all of it is not in the digest
}

// A graph holds the packages of a workspace's modules and all that they import.
type graph struct {
	*workspace
	all        []*pkg // each after its imports
	byPath     map[string]*pkg
	forks      sdk.Forks
	usesStripe bool
}

func (l *listing) graph(ctx context.Context, req Request) (*graph, error) {
	wanted, err := l.expandAll(l.patterns)
	if err != nil {
		return nil, err
	}
	all := slices.Concat(wanted, l.everything())
	slices.Sort(all)
	packages, err := l.listOrRecall(ctx, slices.Compact(all), req.Cache)
	if err != nil {
		return nil, err
	}

	g := &graph{workspace: l.workspace, byPath: map[string]*pkg{}}
	for _, one := range packages {
		p := &pkg{listed: one, err: one.err(g.dir), selected: one.matches(wanted)}
		for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
			p.names = append(p.names, filepath.Join(p.Dir, name))
		}
		if p.missing() {
			p.err = cmp.Or(g.whyAbsent(p.ImportPath), p.err)
		}
		g.link(p, p.Imports)
		g.all, g.byPath[p.ImportPath] = append(g.all, p), p
	}
	g.shareCauses()
	g.classify(req.Modules)
	return g, nil
}

// shareCauses has a missing package speak for those missing below it, which are
// most likely of the same module and have the same cure.
func (g *graph) shareCauses() {
	for _, p := range filter(g.all, (*pkg).missing) {
		for above := p.ImportPath; strings.Contains(above, "/"); {
			above = above[:strings.LastIndexByte(above, '/')]
			if q := g.byPath[above]; q != nil && q.missing() {
				p.err = q.err
			}
		}
	}
}

// link adds imports to p. Go list prints a package after its imports, so one
// that is not yet known closes a cycle.
func (g *graph) link(p *pkg, paths []string) {
	for _, path := range paths {
		switch q := g.byPath[path]; {
		case q != nil:
			p.imports = append(p.imports, q)
		case path != "C" && p.err == nil:
			p.err = fmt.Errorf("import cycle through %s", path)
		}
	}
}

func (l *listed) matches(patterns []string) bool {
	return slices.ContainsFunc(l.Match, func(m string) bool { return slices.Contains(patterns, m) })
}

// isLocal reports whether l is in a main module, or in one that a folder replaces.
func (l *listed) isLocal() bool {
	m := l.Module
	return m != nil && (m.Main || m.Replace != nil && m.Replace.Version == "")
}

// language returns the version of Go that l is written in.
func (l *listed) language() string {
	if l.Module == nil {
		return ""
	}
	return "go" + cmp.Or(l.Module.GoVersion, "1.16") // as the go command assumes
}

// err returns go list's complaint about l, with a cure if it offers none. Dir is
// where go list ran.
func (l *listed) err(dir string) error {
	if l.Error == nil {
		return nil
	}
	message := oneLine(l.Error.Err)
	switch {
	case len(l.GoFiles)+len(l.CgoFiles) > 0:
		if l.Error.Pos != "" {
			message = absolute(dir, l.Error.Pos) + ": " + message
		}
		return errors.New(message)
	case strings.Contains(message, "go get "), strings.Contains(message, "go mod "):
	case strings.Contains(message, "build constraints exclude"):
		message += "; set -tags, GOOS and CGO_ENABLED as the build does"
	case strings.Contains(message, "-mod=vendor"):
		message += "; run go mod vendor"
	default:
		message += "; generate the package, or fetch it with go mod download"
	}
	return fmt.Errorf("missing dependency %s: %s", l.ImportPath, message)
}

// hasDigest reports whether p is the user's and holds more than tests.
func (p *pkg) hasDigest() bool { return p.own && len(p.names) > 0 }

func (p *pkg) missing() bool { return len(p.names) == 0 && p.Error != nil }

// obstacle returns what go list found to stop p from being type-checked whole.
func (p *pkg) obstacle() error {
	if p.err != nil {
		return p.err
	}
	for _, q := range p.imports {
		if q.missing() {
			return q.err
		}
	}
	return nil
}

// resolve returns the package that an import declaration in p names, or nil.
func (p *pkg) resolve(path string) *pkg {
	path = cmp.Or(p.ImportMap[path], path)
	for _, q := range p.imports {
		if q.ImportPath == path {
			return q
		}
	}
	return nil
}

// reach returns roots and all that they import, each after its imports.
func reach(roots ...*pkg) []*pkg {
	var order []*pkg
	seen := map[*pkg]bool{}
	var visit func([]*pkg)
	visit = func(list []*pkg) {
		for _, p := range list {
			if !seen[p] {
				seen[p] = true
				visit(p.imports)
				order = append(order, p)
			}
		}
	}
	visit(roots)
	return order
}

func filter(list []*pkg, keep func(*pkg) bool) []*pkg {
	return slices.DeleteFunc(slices.Clone(list), func(p *pkg) bool { return !keep(p) })
}
