package load

import (
	"cmp"
	"context"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Program is a set of packages to link: those of some modules that share code.
// Modules that share none are kept apart, since they may give one import path two
// meanings.
type Program struct {
	Packages []*digest.Package // sorted by path

	graphs   []*graph
	members  []*pkg // one for each import path, from any of the graphs
	digester *digester
}

// programs groups modules. A library is judged together with the services that a
// replace directive joins it to, and not once more as if nothing called it.
func programs(graphs []*graph) []*Program {
	var groups [][]*graph
	for _, g := range graphs {
		joined := []*graph{g}
		groups = slices.DeleteFunc(groups, func(group []*graph) bool {
			if !slices.ContainsFunc(group, g.sharesCode) || clash(slices.Concat(group, joined)) {
				return false
			}
			joined = slices.Concat(group, joined)
			return true
		})
		groups = append(groups, joined)
	}
	var all []*Program
	for _, group := range groups {
		all = append(all, &Program{graphs: group, members: members(group)})
	}
	return all
}

func (g *graph) sharesCode(other *graph) bool {
	return slices.ContainsFunc(g.all, func(p *pkg) bool {
		q := other.byPath[p.ImportPath]
		return p.own && p.isLocal() && q != nil && q.Dir == p.Dir
	})
}

// clash reports whether two of the user's packages in graphs have one import path.
func clash(graphs []*graph) bool {
	folders := map[string]string{}
	for _, g := range graphs {
		for _, p := range filter(g.all, (*pkg).hasDigest) {
			if dir, seen := folders[p.ImportPath]; seen && dir != p.Dir {
				return true
			}
			folders[p.ImportPath] = p.Dir
		}
	}
	return false
}

// members returns the packages that are digested from the start. One that several
// graphs hold is taken from the first in which all that it imports can be had.
func members(graphs []*graph) []*pkg {
	var all []*pkg
	lacking := map[*pkg]bool{}
	for _, g := range graphs {
		for _, p := range g.all {
			lacking[p] = p.missing() || slices.ContainsFunc(p.imports, func(q *pkg) bool { return lacking[q] })
		}
		all = append(all, filter(g.all, func(p *pkg) bool { return p.hasDigest() || p.library })...)
	}
	rank := func(p *pkg) int { return slices.Index([]bool{p.own && !lacking[p], p.own, true}, true) }
	slices.SortStableFunc(all, func(p, q *pkg) int {
		return cmp.Or(cmp.Compare(p.ImportPath, q.ImportPath), cmp.Compare(rank(p), rank(q)))
	})
	return slices.CompactFunc(all, func(p, q *pkg) bool { return p.ImportPath == q.ImportPath })
}

// maxLibrary is the size of the largest package that is read on demand, in bytes.
// One that retries, schedules or consumes is small; a larger one is a generated
// client, which would cost more than the user's own code.
const maxLibrary = 1 << 20

// Readable reports whether a package is a dependency that Read can digest. It is not if
// it is in the standard library or stripe-go, absent, or too large.
func (p *Program) Readable(path string) bool {
	q := p.find(path)
	if q == nil || q.Standard || q.stripe || len(q.names) == 0 {
		return false
	}
	return q.readTexts() == nil && q.size() <= maxLibrary
}

// Read returns the digests of some readable packages. Nothing is listed again, and
// only what they use is type-checked with them.
func (p *Program) Read(ctx context.Context, paths []string) ([]*digest.Package, error) {
	var more []*pkg
	for _, path := range paths {
		more = append(more, p.find(path))
	}
	return p.digest(ctx, more)
}

func (p *Program) find(path string) *pkg {
	for _, g := range p.graphs {
		if q := g.byPath[path]; q != nil {
			return q
		}
	}
	return nil
}

// digest returns the digests of some packages, in the same order.
func (p *Program) digest(ctx context.Context, some []*pkg) ([]*digest.Package, error) {
	for _, g := range p.graphs {
		inGraph := func(q *pkg) bool { return g.byPath[q.ImportPath] == q }
		if err := p.digester.digest(ctx, g, filter(some, inGraph)); err != nil {
			return nil, err
		}
	}
	var digests []*digest.Package
	for _, q := range some {
		digests = append(digests, q.digest)
	}
	return digests, nil
}
