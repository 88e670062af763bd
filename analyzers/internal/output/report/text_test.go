package report_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
)

// quoting returns a report with one finding on the second line of source.
func quoting(t *testing.T, source string) *report.Report {
	t.Helper()
	dir := t.TempDir()
	at := finding.Position{File: filepath.Join(dir, "pay.go"), Line: 2, Column: 3}
	if err := os.WriteFile(at.File, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	return &report.Report{
		Dir: dir, UsesStripe: true, Calls: 2, Packages: 1,
		Findings: []finding.Finding{{
			Rule: "stablekey", Severity: finding.Error, Position: at, Message: "it changes",
			Trace: []finding.Step{{Position: at, Note: "charge.New sends it"}},
		}},
	}
}

func plainText(t *testing.T, r *report.Report) string {
	t.Helper()
	var b strings.Builder
	if err := report.Text(&b, r); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestTextLayout(t *testing.T) {
	const want = `pay.go:2:3: error: it changes (stablekey)
    2 | charge.New(p)
    path  charge.New sends it  pay.go:2
    more  chargeonce explain stablekey

1 error. Checked 2 payment calls in 1 package.
`
	for _, source := range []string{"x\n\t\tcharge.New(p)\n", "\ufeffx\r\n\t\tcharge.New(p)\r\n"} {
		if got := plainText(t, quoting(t, source)); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}

	r := quoting(t, "x\ny\n")
	r.Color = true
	if got := plainText(t, r); !strings.Contains(got, "\x1b[1;31merror:\x1b[0m") {
		t.Errorf("no colour in %q", got)
	}
}

func TestTextSpellsOutControlCharacters(t *testing.T) {
	r := quoting(t, "x\nf() // \x1b[2J\u202e\n")
	r.Findings[0].Message = "key\r\n\a"
	r.Findings[0].Trace[0] = finding.Step{Position: finding.Position{File: filepath.Join(r.Dir, "é\n.go"), Line: 1},
		Note: "\u009b"}
	got := plainText(t, r)
	for _, want := range []string{`// \x1b[2J\u202e`, `key\r\n\a (`, `\u009b  é\n.go:1`} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %q", want, got)
		}
	}
}

func TestTextQuotesNoSecret(t *testing.T) {
	for name, mark := range map[string]func(*report.Report){
		"its own": func(r *report.Report) { r.Findings[0].Secret = true },
		"another's": func(r *report.Report) {
			r.Secrets = []finding.Position{{File: r.Findings[0].File, Line: 2,
				Column: 9}}
		},
	} {
		r := quoting(t, "x\npay(\"hunter2\")\n")
		mark(r)
		if got := plainText(t, r); strings.Contains(got, "hunter2") || !strings.Contains(got, "it changes") {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestSummary(t *testing.T) {
	mixed := []finding.Finding{{Severity: finding.Warning}, {Severity: finding.Error}, {Severity: finding.Warning}}
	for want, r := range map[string]report.Report{
		"Nothing to check: this module does not use stripe-go.":                           {},
		"No findings. Checked 0 payment calls in 3 packages.":                             {UsesStripe: true, Packages: 3},
		"No findings. Checked 0 payment calls in 0 packages. The analysis is incomplete.": {Problems: []string{"skipped"}},
		"1 error, 2 warnings, 4 already known, 5 suppressed. Checked 1 payment call in 1 package.": {Findings: mixed,
			Known: 4, Suppressed: 5, Calls: 1, Packages: 1},
	} {
		if got := r.Summary(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
