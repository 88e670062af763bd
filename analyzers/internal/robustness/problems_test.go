package robustness

import (
	"fmt"
	"maps"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/link"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// amongBystanders returns a module with code in the package billing. A package
// with a plain hazard sorts before it, and another after.
func amongBystanders(tb testing.TB, code string) (dir string) {
	tb.Helper()
	files := onePackage("billing", code)
	for _, name := range []string{"accounts", "renewals"} {
		maps.Copy(files, onePackage(name, handler(randomKey, "return pay(db, order, key)")))
	}
	return writeModule(tb, files)
}

func checkBystanders(t *testing.T, dir string, result outcome) {
	t.Helper()
	found := byTopFolder(dir, result.findings)
	for _, name := range []string{"accounts", "renewals"} {
		if got := verdictOf(found[name]); got != nothingHolds {
			t.Errorf("package %s: got %q, want %q", name, got, nothingHolds)
		}
	}
}

func TestTooManyHistoriesIsAProblem(t *testing.T) {
	// Each transaction that may be open doubles the histories.
	transactions := repeat(bits.Len(guard.MaxHistories)+1, `
	if payload[THIS] != 0 {
		tx, err := db.Begin()
		if err != nil {
			return err
		}
		defer tx.Rollback()
	}
`)
	dir := amongBystanders(t, handler(randomKey, transactions, "return pay(db, order, key)"))
	result := judge(t, digests(t, dir))

	bound := fmt.Sprintf("more than %d combinations", guard.MaxHistories)
	if !slices.ContainsFunc(result.problems, func(p finding.Step) bool {
		return strings.Contains(p.Note, bound) && strings.Contains(p.Note, "Handle") && topFolder(dir, p.File) == "billing"
	}) {
		t.Errorf("no problem at billing.Handle says %q: %v", bound, result.problems)
	}
	if len(byTopFolder(dir, result.findings)["billing"]) == 0 {
		t.Error("the histories within the bound gave no finding")
	}
	checkBystanders(t, dir, result)
}

// Wherever a bound cuts the walk, the result is whole or says that it is not.
func TestBoundsAreNeverSilent(t *testing.T) {
	pkgs := digests(t, amongBystanders(t, handler(randomKey, "return pay(db, order, key)")))
	within := func(steps, paths int) link.Result {
		return link.Link(t.Context(), pkgs, link.Options{Catalog: catalog.New(), Whole: true, Steps: steps, Paths: paths})
	}
	says := func(r link.Result, text string) bool {
		return slices.ContainsFunc(r.Limits, func(s finding.Step) bool { return strings.Contains(s.Note, text) })
	}
	whole := within(link.MaxSteps, link.MaxPaths)
	if len(whole.Paths) != 3 || len(whole.Limits) > 0 {
		t.Fatalf("got %d paths and the limits %v, want 3 and none", len(whole.Paths), whole.Limits)
	}
	if cut := within(link.MaxSteps, 2); len(cut.Paths) != 2 || !says(cut, "after 2 different paths") {
		t.Errorf("with room for 2 paths, got %d and the limits %v", len(cut.Paths), cut.Limits)
	}
	for steps := 1; ; steps++ {
		if cut := within(steps, link.MaxPaths); !says(cut, fmt.Sprintf("after %d steps", steps)) {
			if steps == 1 || !reflect.DeepEqual(cut, whole) {
				t.Errorf("with %d steps, got %d paths, the faults %v and no limit", steps, len(cut.Paths), cut.Faults)
			}
			return
		}
	}
}

func TestPanicWhileLinkingIsAProblem(t *testing.T) {
	const outOfRange = 1 << 20
	// The damage is met at different stages of linking.
	damages := []struct {
		name  string
		apply func(*digest.Func)
	}{
		{"operand of a call", func(fn *digest.Func) {
			for _, in := range fn.Instrs {
				if in.Op == digest.Call && len(in.Args) > 0 {
					in.Args[0] = outOfRange
				}
			}
		}},
		{"condition", func(fn *digest.Func) {
			for _, in := range fn.Instrs {
				if in.Op == digest.If {
					in.Args[0] = outOfRange
				}
			}
		}},
		{"symbol", func(fn *digest.Func) {
			for i := range fn.Instrs {
				fn.Instrs[i].Symbol = outOfRange
			}
		}},
		{"successor", func(fn *digest.Func) {
			for _, block := range fn.Blocks {
				if len(block.Succs) > 0 {
					block.Succs[0] = outOfRange
				}
			}
		}},
	}
	dir := amongBystanders(t, handler(randomKey, "return pay(db, order, key)"))
	const damaged = modulePath + "/billing"
	for _, damage := range damages {
		t.Run(damage.name, func(t *testing.T) {
			pkgs := digests(t, dir)
			for _, pkg := range pkgs {
				if pkg.Path == damaged {
					for _, fn := range pkg.Funcs {
						damage.apply(fn)
					}
				}
			}
			result := judge(t, pkgs)
			if !slices.ContainsFunc(result.problems, func(p finding.Step) bool {
				return strings.Contains(p.Note, "internal error") && strings.Contains(p.Note, damaged)
			}) {
				t.Errorf("no problem tells of an internal error in %s: %v", damaged, result.problems)
			}
			checkBystanders(t, dir, result)
		})
	}
}

func TestOrderOfDigestsDoesNotMatter(t *testing.T) {
	_, files := generate(*seed, 60)
	pkgs := digests(t, writeModule(t, files))
	want := judge(t, pkgs)
	if len(want.findings) == 0 {
		t.Fatal("there are no findings to compare")
	}
	random := rand.New(rand.NewPCG(*seed, 0))
	for range 5 {
		random.Shuffle(len(pkgs), func(i, j int) { pkgs[i], pkgs[j] = pkgs[j], pkgs[i] })
		if got := judge(t, pkgs); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: shuffled digests gave\n%s%v\nand sorted ones\n%s%v",
				*seed, describe(got.findings), got.problems, describe(want.findings), want.problems)
		}
	}
}
