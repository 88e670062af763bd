package driver

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A relay is the engine's fact: the digests of a package and of all the user's
// packages below it. Each package passes them on because go vet shows only the
// facts of direct imports.
type relay struct{ Units []unit }

func (*relay) AFact() {}

func (r *relay) String() string { return fmt.Sprintf("relay of %d packages", len(r.Units)) }

// A unit carries one digest, which stays encoded until there is reason to link.
type unit struct {
	Path  string
	Main  bool // it belongs to a main module
	Pays  bool // it mentions stripe-go or a declared payment
	Data  []byte
	Fault string // why there is no digest, if there should have been one
}

// gather returns the units that imports relay, each once and sorted by path.
func gather(pass *analysis.Pass, imports []*types.Package) []unit {
	var units []unit
	for _, pkg := range imports {
		if fact := new(relay); pass.ImportPackageFact(pkg, fact) {
			units = append(units, fact.Units...)
		}
	}
	slices.SortFunc(units, func(a, b unit) int { return cmp.Compare(a.Path, b.Path) })
	return slices.CompactFunc(units, func(a, b unit) bool { return a.Path == b.Path })
}

func export(pass *analysis.Pass, units []unit, own unit) {
	units = slices.Clone(units)
	if own.Data != nil || own.Fault != "" {
		units = append(units, own)
	}
	if len(units) > 0 {
		pass.ExportPackageFact(&relay{units})
	}
}

// isEmpty reports whether linking has no use for pkg, as when it declares only
// constants and types other than structs.
func isEmpty(pkg *digest.Package) bool {
	return len(pkg.Funcs)+len(pkg.Types)+len(pkg.Structs)+len(pkg.Conversions)+len(pkg.Directives) == 0
}
