package check

import (
	"context"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// The bounds on reading libraries. Past them, as for a library that cannot be read,
// the flows say that they pass through code that was not seen.
const (
	maxLibraryDepth = 4  // a library that hands the work to another, and so on
	maxLibraries    = 64 // packages, for one program
)

// Libraries gives the digests of dependencies.
type Libraries interface {
	// Readable reports whether Read can give a package.
	Readable(path string) bool
	Read(ctx context.Context, paths []string) ([]*digest.Package, error)
}

// LinkOnDemand returns the whole program that pkgs make together with the libraries
// whose code may show what runs a payment.
func LinkOnDemand(
	ctx context.Context, c *config.Config, pkgs []*digest.Package, tables *schema.Schema, from Libraries,
) (*Program, error) {
	var read []*digest.Package
	for depth := 0; ; depth++ {
		readable := from.Readable
		if depth == maxLibraryDepth || len(read) == maxLibraries {
			readable = nil
		}
		p, wanted := link(ctx, c, slices.Concat(pkgs, read), tables, true, readable)
		if len(wanted) == 0 {
			if kept := slices.DeleteFunc(slices.Clone(read), p.isWorseFor); len(kept) < len(read) {
				p = Link(ctx, c, slices.Concat(pkgs, kept), tables, true)
			}
			return p, ctx.Err()
		}
		more, err := from.Read(ctx, wanted[:min(len(wanted), maxLibraries-len(read))])
		if err != nil {
			return nil, err
		}
		read = append(read, more...)
	}
}

// isWorseFor reports whether p would be better off without a library's code: the
// analysis was given up in it, or lost its way in it and found no scope there. The user
// did not ask for that code, so it must not fail a run or turn an error into a doubt.
func (p *Program) isWorseFor(library *digest.Package) bool {
	files := Files(library)
	inside := func(at finding.Position) bool { return slices.Contains(files, at.File) }
	lost, opens := false, false
	for _, flow := range p.Flows {
		for _, d := range flow.Doubts {
			lost = lost || d.Evidence == payment.Unknown && inside(d.Position)
		}
		for _, s := range flow.Scopes {
			opens = opens || inside(s.Position)
		}
	}
	return lost && !opens || slices.ContainsFunc(p.Problems, func(s finding.Step) bool { return inside(s.Position) })
}
