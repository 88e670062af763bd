package analyzers_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/chargeonce/chargeonce/analyzers"
)

func TestSuitesOnTheDemo(t *testing.T) {
	t.Chdir("../testdata/demo")
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule}, "./...")
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatal("the demo does not load: ", err)
	}
	reporting := func(suite []*analysis.Analyzer) []string {
		graph, err := checker.Analyze(suite, pkgs, &checker.Options{SanityCheck: true})
		if err != nil {
			t.Fatal(err)
		}
		names := map[string]bool{}
		for _, action := range graph.Roots {
			for _, d := range action.Diagnostics {
				names[action.Analyzer.Name] = true
				if !strings.HasPrefix(d.Message, d.Category+": ") || !strings.HasSuffix(d.Message, " ("+action.Analyzer.Name+")") {
					t.Errorf("%q lacks its severity or rule", d.Message)
				}
			}
		}
		return slices.Sorted(maps.Keys(names))
	}

	if got := reporting(analyzers.All()); !slices.Contains(got, "stablekey") || slices.Contains(got, "spendcap") {
		t.Errorf("by default, the rules that report are %v", got)
	}
	suite, err := analyzers.New(analyzers.Config{Enable: []string{"spendcap"}, Disable: []string{"stablekey"}})
	if err != nil {
		t.Fatal(err)
	}
	if got := reporting(suite); slices.Contains(got, "stablekey") || !slices.Contains(got, "spendcap") {
		t.Errorf("with spendcap in the place of stablekey, the rules that report are %v", got)
	}
}

func TestNewRefusesBadSettings(t *testing.T) {
	if _, err := analyzers.New(analyzers.Config{Disable: []string{"stalekey"}}); err == nil {
		t.Error("an unknown rule gave no error")
	}
}
