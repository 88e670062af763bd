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
)

var (
	seed     = flag.Uint64("seed", 1, "the seed of the generated programs")
	programs = flag.Int("programs", 400, "how many programs to generate")
	shown    = flag.Int("shown", 3, "how many wrongly judged programs to print in full")
)

// A sample is one generated program.
type sample struct {
	folder string
	recipe recipe
	style  style
	files  tree
}

// generate returns n programs and all their files. Each recipe is written
// plainly, and then with more and more rewrites.
func generate(seed uint64, n int) ([]sample, tree) {
	random := rand.New(rand.NewPCG(seed, 0))
	var samples []sample
	all := onePackage(plumbing, plumbingCode)
	for len(samples) < n {
		r := randomRecipe(random)
		for _, s := range []style{{}, randomStyle(random, 1), randomStyle(random, 3), randomStyle(random, 7)} {
			folder := fmt.Sprintf("p%d", len(samples))
			files := build(folder, r, s)
			maps.Copy(all, files)
			if samples = append(samples, sample{folder, r, s, files}); len(samples) == n {
				break
			}
		}
	}
	return samples, all
}

func TestSameMeaningSameFindings(t *testing.T) {
	samples, files := generate(*seed, *programs)
	dir := writeModule(t, files)
	result := judge(t, digests(t, dir))
	for _, problem := range result.problems {
		t.Errorf("seed %d: problem: %v", *seed, problem)
	}

	found := byTopFolder(dir, result.findings)
	if shared := found[plumbing]; len(shared) > 0 {
		t.Errorf("seed %d: findings sit in the shared plumbing:\n%s", *seed, describe(shared))
	}
	// The shortest failures are the easiest to read.
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(len(a.files.String()), len(b.files.String())) })
	failures := 0
	for _, s := range samples {
		complaint := s.complaint(dir, found[s.folder])
		if complaint == "" {
			continue
		}
		t.Errorf("seed %d, program %s: %s\nrecipe: %v\nrewrites: %v", *seed, s.folder, complaint, s.recipe, s.style)
		if failures++; failures <= *shown {
			fmt.Fprintf(t.Output(), "%s%v", describe(found[s.folder]), s.files)
		}
	}
	t.Logf("seed %d: %d of %d programs were judged wrongly", *seed, failures, len(samples))
}

// complaint says what is wrong with the sample's findings, if anything is.
func (s sample) complaint(dir string, findings []finding.Finding) string {
	if got, want := verdictOf(findings), s.recipe.verdict(); got != want {
		return fmt.Sprintf("got %q, want %q", got, want)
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
