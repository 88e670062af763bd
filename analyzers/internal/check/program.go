// Package check turns digests into findings under a configuration and the
// directives in the code. It is all that the drivers have in common.
package check

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis"
	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/directive"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sdk"
)

// A Program is all that is kept of some linked packages. It is plain data, and
// of the settings it depends only on the declared functions.
type Program struct {
	Flows      []*payment.Flow
	Directives []digest.Directive
	Files      [][]string     // for each package, those with code or directives
	Generated  []string       // files
	Borrowed   []string       // the files of dependencies
	Problems   []finding.Step // the bounds that were hit, and faults, which have no position
}

// Merge returns the sum of programs that were linked apart.
func Merge(programs []*Program) *Program {
	if len(programs) == 0 {
		return new(Program)
	}
	sum := *programs[0]
	for _, p := range programs[1:] {
		sum.Flows = slices.Concat(sum.Flows, p.Flows)
		sum.Directives = slices.Concat(sum.Directives, p.Directives)
		sum.Files = slices.Concat(sum.Files, p.Files)
		sum.Generated = slices.Concat(sum.Generated, p.Generated)
		sum.Borrowed = slices.Concat(sum.Borrowed, p.Borrowed)
		sum.Problems = slices.Concat(sum.Problems, p.Problems)
	}
	return &sum
}

// Paying returns the files that the flows of p end in, and those that they pass through.
func (p *Program) Paying() (calls, routes []string) {
	ends, passes := map[string]bool{}, map[string]bool{}
	for _, flow := range p.Flows {
		ends[flow.Call.File] = true
		for _, step := range flow.Route {
			passes[step.File] = true
		}
	}
	return slices.Sorted(maps.Keys(ends)), slices.Sorted(maps.Keys(passes))
}

// Describe returns the program that pkgs make, without its paths.
func Describe(pkgs ...*digest.Package) *Program {
	p := new(Program)
	for _, pkg := range pkgs {
		p.Directives = append(p.Directives, pkg.Directives...)
		if pkg.Dependency {
			p.Borrowed = append(p.Borrowed, Files(pkg)...)
			continue
		}
		p.Files = append(p.Files, Files(pkg))
		p.Generated = append(p.Generated, pkg.Generated...)
	}
	return p
}

// Files returns the files of pkg in which something can be reported.
func Files(pkg *digest.Package) []string {
	var files []string
	seen := make([]bool, len(pkg.Strings))
	for _, fn := range pkg.Funcs {
		for _, instr := range fn.Instrs {
			if file := instr.Pos.File; file != 0 && !seen[file] {
				seen[file] = true
				files = append(files, pkg.Strings[file])
			}
		}
	}
	for _, d := range pkg.Directives {
		files = append(files, d.File)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Link returns the program that pkgs make. Whole says that nothing imports them.
func Link(ctx context.Context, c *config.Config, pkgs []*digest.Package, tables *schema.Schema, whole bool) *Program {
	p, _ := link(ctx, c, pkgs, tables, whole, nil)
	return p
}

// link is Link, but stops short of the flows if it wants some readable libraries first.
func link(
	ctx context.Context, c *config.Config, pkgs []*digest.Package, tables *schema.Schema, whole bool,
	readable func(path string) bool,
) (_ *Program, wanted []string) {
	p := Describe(pkgs...)
	var rows []catalog.Row
	for _, d := range declarations(c, p.Directives) {
		if row, err := catalog.Declared(d.kind, d.symbol); err == nil {
			rows = append(rows, row)
		} else {
			p.Problems = append(p.Problems, finding.Step{Note: err.Error()})
		}
	}
	result := analysis.Link(ctx, pkgs, analysis.Options{
		Catalog: catalog.New(rows...), Schema: tables, Whole: whole, Budget: analysis.DefaultBudget(), Readable: readable,
	})
	p.Flows = result.Flows
	p.Problems = append(p.Problems, result.Problems...)
	return p, result.Wanted
}

// Pays reports whether pkg mentions stripe-go, Stripe's address or a declared payment.
// There is nothing to find in a set of packages of which none does.
func Pays(c *config.Config, pkg *digest.Package) bool {
	declaresPayment := func(d declaration) bool { return d.kind == "payment" }
	if slices.ContainsFunc(declarations(new(config.Config), pkg.Directives), declaresPayment) {
		return true
	}
	payments := c.Functions["payment"]
	return slices.ContainsFunc(pkg.Strings, func(s string) bool {
		plain := strings.Contains(s, sdk.Host) || catalog.HasPaymentPath(s)
		return plain || catalog.IsStripe(digest.Symbol(s).Package()) || slices.Contains(payments, s)
	})
}

// A declaration gives a function a role that its code does not show.
type declaration struct {
	kind   string
	symbol digest.Symbol
}

func declarations(c *config.Config, comments []digest.Directive) []declaration {
	var all []declaration
	for _, kind := range slices.Sorted(maps.Keys(c.Functions)) {
		for _, symbol := range c.Functions[kind] {
			all = append(all, declaration{kind, digest.Symbol(symbol)})
		}
	}
	for _, comment := range comments {
		if d, err := directive.Parse(comment); err == nil && d.Verb != directive.Ignore {
			all = append(all, declaration{d.Verb, d.Target})
		}
	}
	return all
}
