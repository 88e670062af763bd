package robustness

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sourcetest"
)

var (
	seed  = flag.Uint64("seed", 1, "the first seed of the generated programs")
	seeds = flag.Uint64("seeds", 4, "how many seeds to try, each for twelve programs")
	shown = flag.Int("shown", 3, "how many wrongly judged programs to print in full")
)

// A sample is one generated program.
type sample struct {
	folder string
	recipe recipe
	style  style
	files  tree
}

// generate returns the programs of two recipes and all their files. Each recipe is
// written plainly, then with more and more rewrites, and then amid noise. They are
// linked as one program, so that they meet in the plumbing that they share.
func generate(random *rand.Rand) ([]sample, tree) {
	var samples []sample
	all := onePackage(plumbing, plumbingCode)
	maps.Copy(all, containers())
	for range 2 {
		r := randomRecipe(random)
		styles := []style{
			{}, randomStyle(random, 1), randomStyle(random, 3), randomStyle(random, 7),
			noisyStyle(random, 0), noisyStyle(random, 3),
		}
		for _, s := range styles {
			folder := fmt.Sprintf("p%d", len(samples))
			files := build(folder, r, s)
			maps.Copy(all, files)
			samples = append(samples, sample{folder, r, s, files})
		}
	}
	return samples, all
}

func TestSameMeaningSameFindings(t *testing.T) {
	var total tally
	for i := range *seeds {
		t.Run(fmt.Sprint("seed ", *seed+i), func(t *testing.T) { total.judge(t, *seed+i) })
	}
	t.Logf("of %d programs, %d were judged wrongly and %d unknown", total.programs, total.wrong, total.unknown)
	// An analysis that called everything unknown would never be wrong.
	if total.unknown > max(total.programs/10, 4) {
		t.Error("more than one program in ten was unknown")
	}
}

// A tally counts how programs were judged.
type tally struct{ programs, wrong, unknown int }

// judge checks the programs of one seed.
func (total *tally) judge(t *testing.T, seed uint64) {
	samples, files := generate(rand.New(rand.NewPCG(seed, 0)))
	dir, pkgs := sourcetest.Load(t, files.String())
	result := judge(t, pkgs)
	for _, problem := range result.problems {
		t.Errorf("problem: %v", problem)
	}

	found := byTopFolder(dir, result.findings)
	if shared := found[plumbing]; len(shared) > 0 {
		t.Errorf("findings sit in the shared plumbing:\n%s", describe(shared))
	}
	flows := map[string][]*payment.Flow{}
	for _, f := range result.flows {
		folder := topFolder(dir, f.Call.File)
		flows[folder] = append(flows[folder], f)
	}
	// The shortest failures are the easiest to read.
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(a.files.size(), b.files.size()) })
	for _, s := range samples {
		total.programs++
		if complaint := s.complaint(dir, flows[s.folder], found[s.folder]); complaint != "" {
			t.Errorf("program %s: %s\nrecipe: %v\nrewrites: %v", s.folder, complaint, s.recipe, s.style)
			if total.wrong++; total.wrong <= *shown {
				fmt.Fprintf(t.Output(), "%s%v", describe(found[s.folder]), s.files)
			}
		} else if verdictOf(found[s.folder]) != s.recipe.verdict() {
			total.unknown++
		}
	}
}

// complaint says what is wrong with what was made of the sample, if anything is.
func (s sample) complaint(dir string, flows []*payment.Flow, findings []finding.Finding) string {
	if !slices.ContainsFunc(flows, func(f *payment.Flow) bool { return f.Call.Payment }) {
		return "its payment was not found"
	}
	// Only noise may put a fact out of reach. Then the user is warned, and gets no error that the code does not earn.
	got, want := verdictOf(findings), s.recipe.verdict()
	switch {
	case got == want:
	case s.style.noise == nil || !slices.ContainsFunc(flows, restsOnUnknown):
		return fmt.Sprintf("got %q, want %q", got, want)
	case got == "":
		return fmt.Sprintf("an unknown passed in silence, want %q", want)
	case got.hasErrorBeyond(want):
		return fmt.Sprintf("an unknown gave an error: got %q, want %q", got, want)
	}
	for _, f := range findings {
		for _, step := range f.Trace {
			if folder := topFolder(dir, step.File); folder != s.folder && folder != plumbing {
				return fmt.Sprintf("the trace of %s leaves the program: %v", f.Rule, step)
			}
		}
	}
	return ""
}

func restsOnUnknown(f *payment.Flow) bool {
	return slices.ContainsFunc(f.Doubts, func(d payment.Doubt) bool { return d.Evidence == payment.Unknown })
}
