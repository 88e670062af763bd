package robustness

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/check"
	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/load"
	"github.com/chargeonce/chargeonce/analyzers/internal/suite"
)

const (
	modulePath = "example.com/shop"
	stripePath = "github.com/stripe/stripe-go/v76"
)

// A tree holds the text of files, by their slash-separated names in a module.
type tree map[string]string

// String returns the files as a txtar archive.
func (files tree) String() string {
	var archive strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(&archive, "-- %s --\n%s", name, files[name])
	}
	return archive.String()
}

func (files tree) size() (bytes int) {
	for _, text := range files {
		bytes += len(text)
	}
	return bytes
}

// writeModule puts files in a temporary module that requires the same stripe-go
// as this one, and returns its folder.
func writeModule(tb testing.TB, files tree) string {
	tb.Helper()
	readOwn := func(name string) string {
		text, err := os.ReadFile(filepath.Join("..", "..", "..", name))
		if err != nil {
			tb.Fatal(err)
		}
		return string(text)
	}
	requirement := regexp.MustCompile(regexp.QuoteMeta(stripePath) + ` v\S+`).FindString(readOwn("go.mod"))
	files = maps.Clone(files)
	files["go.mod"] = "module " + modulePath + "\n\ngo 1.26.0\n\nrequire " + requirement + "\n"
	files["go.sum"] = readOwn("go.sum")

	dir, err := filepath.EvalSymlinks(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	for name, text := range files {
		name = filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}

// digests loads the module in dir with no cache. All of it must compile.
func digests(tb testing.TB, dir string) []*digest.Package {
	tb.Helper()
	loaded, err := load.Load(tb.Context(), load.Request{Dir: dir, Env: []string{"GOWORK=off", "GOFLAGS=-mod=readonly"}})
	if err != nil {
		tb.Fatal(err)
	}
	if problems, notes := loaded.Troubles(nil, nil); len(problems)+len(notes) > 0 {
		tb.Fatalf("not everything was loaded: %q %q", problems, notes)
	}
	return loaded.Packages
}

// An outcome is what the default rules tell the user.
type outcome struct {
	flows    []*payment.Flow
	findings []finding.Finding
	problems []finding.Step
}

func judge(tb testing.TB, pkgs []*digest.Package) outcome {
	settings := new(config.Config)
	program := check.Link(tb.Context(), settings, pkgs, nil, true)
	checker := check.New(program, settings, func(string) bool { return true })
	result := outcome{flows: program.Flows, problems: program.Problems}
	for _, r := range suite.Rules() {
		if config.Enabled(settings, r) {
			result.findings = append(result.findings, checker.Run(r)...)
		}
	}
	return result
}

// A verdict is a set of rules with severities, as in "missingkey error, txclaim error".
type verdict string

func newVerdict(entries ...string) verdict {
	return verdict(strings.Join(slices.Compact(slices.Sorted(slices.Values(entries))), ", "))
}

// hasErrorBeyond reports whether v has an error that limit has not.
func (v verdict) hasErrorBeyond(limit verdict) bool {
	return slices.ContainsFunc(strings.Split(string(v), ", "), func(entry string) bool {
		return strings.HasSuffix(entry, " error") && !strings.Contains(string(limit), entry)
	})
}

func verdictOf(findings []finding.Finding) verdict {
	var entries []string
	for _, f := range findings {
		entries = append(entries, f.Rule+" "+f.Severity.String())
	}
	return newVerdict(entries...)
}

// topFolder returns the folder of the module in dir that a file lies under.
func topFolder(dir, file string) string {
	folder, _, _ := strings.Cut(strings.TrimPrefix(file, dir+string(filepath.Separator)), string(filepath.Separator))
	return folder
}

func byTopFolder(dir string, findings []finding.Finding) map[string][]finding.Finding {
	groups := map[string][]finding.Finding{}
	for _, f := range findings {
		folder := topFolder(dir, f.File)
		groups[folder] = append(groups[folder], f)
	}
	return groups
}

func describe(findings []finding.Finding) string {
	var text strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&text, "%s:%d: %s: %s (%s)\n", filepath.Base(f.File), f.Line, f.Severity, f.Message, f.Rule)
	}
	return text.String()
}
