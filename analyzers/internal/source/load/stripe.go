package load

import (
	"os"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sdk"
)

// classify finds which packages are stripe-go, which are the user's own, and which
// dependencies are digested because they use Stripe.
func (g *graph) classify(ownModules []string) {
	for _, p := range g.all {
		if p.isFork() {
			g.forks = append(g.forks, p.ImportPath)
		}
	}
	for _, p := range g.all {
		p.stripe = catalog.IsStripe(p.ImportPath) || g.forks.Hold(p.ImportPath)
		p.own = !p.stripe && p.Module != nil && (p.isLocal() || slices.Contains(ownModules, p.Module.Path))
		if p.own || p.stripe || p.Module == nil || len(p.names) == 0 {
			continue
		}
		// Reading every dependency for Stripe's address would cost more than all else.
		namedForStripe := strings.Contains(strings.ToLower(p.ImportPath), sdk.Name)
		p.library = p.importsStripe() || namedForStripe && p.paysWithoutSDK()
	}
	// A library makes its keys and does its retrying in its other packages.
	for _, p := range slices.Backward(g.all) {
		for _, q := range p.imports {
			if p.library && !q.stripe && len(q.names) > 0 && q.Module != nil && q.Module.Path == p.Module.Path {
				q.library = true
			}
		}
	}
	g.usesStripe = slices.ContainsFunc(g.all, func(p *pkg) bool { return p.stripe || p.library }) ||
		slices.ContainsFunc(g.all, func(p *pkg) bool { return p.own && p.paysWithoutSDK() })
}

func (p *pkg) isFork() bool {
	if p.Name != sdk.Name || catalog.IsStripe(p.ImportPath) {
		return false
	}
	declared := p.declaredNames()
	return sdk.IsRoot(func(name string) bool { return declared[name] })
}

// importsStripe reports whether p imports stripe-go, or a dependency that uses it.
func (p *pkg) importsStripe() bool {
	return slices.ContainsFunc(p.imports, func(q *pkg) bool { return q.stripe || q.library })
}

func (p *pkg) paysWithoutSDK() bool {
	return slices.ContainsFunc(p.names, func(name string) bool {
		text, _ := os.ReadFile(name) // go list has reported a file that cannot be read
		return sdk.PaysWithout(text)
	})
}
