package driver

import (
	"fmt"
	"hash/fnv"
	"maps"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// A ledger is a rule's fact: the marks of what a package and those below it have
// reported. A fact type may belong to only one analyzer, hence the parameter.
type ledger[Marker any] struct{ Marks []uint64 }

func (*ledger[Marker]) AFact() {}

func (l *ledger[Marker]) String() string { return fmt.Sprintf("ledger of %d marks", len(l.Marks)) }

func (l *ledger[Marker]) marks() *[]uint64 { return &l.Marks }

// anyLedger is a ledger whatever its marker.
type anyLedger interface {
	analysis.Fact
	marks() *[]uint64
}

func newLedger(a *analysis.Analyzer) anyLedger {
	return reflect.New(reflect.TypeOf(a.FactTypes[0]).Elem()).Interface().(anyLedger)
}

// unreported returns those of findings that say something that no import has
// said, and exports the ledger.
func unreported(pass *analysis.Pass, r *result, findings []finding.Finding) []finding.Finding {
	told := map[uint64]bool{}
	for _, pkg := range r.imports {
		if fact := newLedger(pass.Analyzer); pass.ImportPackageFact(pkg, fact) {
			for _, m := range *fact.marks() {
				told[m] = true
			}
		}
	}

	news := slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		isNew := func(fp finding.Fingerprint) bool { return !told[mark(fp.ID, fp.Severity)] }
		return told[wording(f)] || len(f.Fingerprints) > 0 && !slices.ContainsFunc(f.Fingerprints, isNew)
	})

	for _, f := range findings {
		for _, fp := range f.Fingerprints {
			for s := finding.Warning; s <= fp.Severity; s++ {
				told[mark(fp.ID, s)] = true
			}
		}
	}
	for _, f := range news {
		told[wording(f)] = true
	}
	if len(told) > 0 {
		fact := newLedger(pass.Analyzer)
		*fact.marks() = slices.Sorted(maps.Keys(told))
		pass.ExportPackageFact(fact)
	}
	return news
}

func wording(f finding.Finding) uint64 { return mark(f.Position, f.Severity, f.Message) }

func mark(parts ...any) uint64 {
	h := fnv.New64a()
	fmt.Fprintln(h, parts...)
	return h.Sum64()
}
