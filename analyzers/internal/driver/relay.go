package driver

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sdk"
)

// A relay is the engine's fact. It leads to the digests of a package and of all the
// analysed packages below it, in one of three ways.
//
// If each package passed on all the digests, facts would grow with the square of the
// depth of imports. So where the driver shows the facts of indirect imports, a relay
// only names its Imports. go vet does not, and there it names a file on a Shelf. Only
// with neither does it hold every digest itself.
type relay struct {
	Pays     bool      // one of the digests mentions Stripe or a declared payment
	Library  bool      // the package is stripe-go's fork, or a dependency that uses Stripe
	Unlinked bool      // the package is in no main module, and so has reported nothing
	Forks    sdk.Forks // those below it

	Units   []unit
	Imports []string // the packages whose relays lead to more
	Shelved []string // the files whose relays do
}

func (*relay) AFact() {}

func (r *relay) String() string { return fmt.Sprintf("relay of %d packages", len(r.Units)) }

// A unit carries one digest, which stays encoded until there is reason to link.
type unit struct {
	Path       string
	Main       bool // it belongs to a main module
	Dependency bool
	Data       []byte
	Fault      string // why there is no digest, if there should have been one
}

// gather returns the sum of the relays of imports, and the paths of those that have one.
func gather(pass *analysis.Pass, imports []*types.Package) (sum relay, from []string) {
	for _, pkg := range imports {
		if fact := new(relay); pass.ImportPackageFact(pkg, fact) {
			from = append(from, pkg.Path())
			sum.Pays, sum.Library = sum.Pays || fact.Pays, sum.Library || fact.Library
			sum.Unlinked = sum.Unlinked || fact.Unlinked
			sum.Forks = append(sum.Forks, fact.Forks...)
			sum.Units = append(sum.Units, fact.Units...)
			sum.Imports = append(sum.Imports, fact.Imports...)
			sum.Shelved = append(sum.Shelved, fact.Shelved...)
		}
	}
	sum.Forks, sum.Imports, sum.Shelved = distinct(sum.Forks), distinct(sum.Imports), distinct(sum.Shelved)
	sum.Units = distinctUnits(sum.Units)
	return sum, distinct(from)
}

func distinct(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}

func distinctUnits(units []unit) []unit {
	slices.SortFunc(units, func(a, b unit) int { return cmp.Compare(a.Path, b.Path) })
	return slices.CompactFunc(units, func(a, b unit) bool { return a.Path == b.Path })
}

// export passes on own, and what the imports named in from relay, which is below.
func export(pass *analysis.Pass, shelf Shelf, below relay, from []string, own unit) {
	var units []unit
	if own.Data != nil || own.Fault != "" {
		units = []unit{own}
	}
	if len(units)+len(from) == 0 && !below.Pays && !below.Library {
		return
	}
	fact := &relay{Pays: below.Pays, Library: below.Library, Unlinked: below.Unlinked, Forks: below.Forks}
	below.Units = slices.Concat(below.Units, units)
	if seesIndirectImports(pass) {
		fact.Units, fact.Imports = units, from
	} else if file, ok := shelf.put(&below); ok {
		fact.Shelved = []string{file}
	} else {
		fact = &below
	}
	pass.ExportPackageFact(fact)
}

func seesIndirectImports(pass *analysis.Pass) bool {
	return slices.ContainsFunc(pass.AllPackageFacts(), func(f analysis.PackageFact) bool {
		return f.Package != pass.Pkg && !slices.Contains(pass.Pkg.Imports(), f.Package)
	})
}

// allUnits follows r to every unit, and returns each once, sorted by path.
func (r *relay) allUnits(pass *analysis.Pass) []unit {
	facts := map[string]*relay{}
	for _, f := range pass.AllPackageFacts() {
		if fact, ok := f.Fact.(*relay); ok {
			facts[f.Package.Path()] = fact
		}
	}
	var units []unit
	seen := map[string]bool{}
	for queue := []*relay{r}; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		units = append(units, next.Units...)
		for i, name := range slices.Concat(next.Imports, next.Shelved) {
			if seen[name] {
				continue
			}
			seen[name] = true
			more, err := facts[name], error(nil)
			if i >= len(next.Imports) {
				more, err = unshelve(name)
			} else if more == nil {
				err = fmt.Errorf("the driver has lost the facts of %s", name)
			}
			if err != nil {
				units = append(units, unit{Path: name, Fault: err.Error()})
			} else {
				queue = append(queue, more)
			}
		}
	}
	return distinctUnits(units)
}

// isEmpty reports whether linking has no use for pkg, as when it declares only
// constants and types other than structs.
func isEmpty(pkg *digest.Package) bool {
	return len(pkg.Funcs)+len(pkg.Types)+len(pkg.Structs)+len(pkg.Conversions)+len(pkg.Directives) == 0
}
