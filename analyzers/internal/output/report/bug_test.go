package report_test

import (
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
)

func at(line int) finding.Position {
	return finding.Position{File: filepath.FromSlash("/src/a.go"), Line: line, Column: 1}
}

// found returns an error on a line, with a trace through some lines.
func found(rule string, line int, trace ...int) finding.Finding {
	f := finding.Finding{Rule: rule, Severity: finding.Error, Position: at(line), Message: "m",
		OfScope: !strings.HasSuffix(rule, "key") && rule != "weakened"}
	for _, line := range trace {
		f.Trace = append(f.Trace, finding.Step{Position: at(line), Note: "step"})
	}
	return f
}

func from(trigger string, f finding.Finding) finding.Finding {
	f.Fingerprints = []finding.Fingerprint{{Origins: []finding.Origin{{Trigger: trigger}}}}
	return f
}

func reportOf(findings ...finding.Finding) *report.Report {
	dir := filepath.FromSlash("/src")
	return &report.Report{Dir: dir, Root: dir, UsesStripe: true, Findings: findings}
}

func TestOneBlockForEachBug(t *testing.T) {
	headline := regexp.MustCompile(`(?m)^a\.go:(\d+):`)
	for name, test := range map[string]struct {
		findings []finding.Finding
		want     string // the lines of each block's findings
	}{
		"a retry in a consumer, with no key": {
			[]finding.Finding{found("consumerclaim", 2, 1, 2, 5, 9), found("retryclaim", 5, 4, 5, 9),
				found("missingkey", 9, 1, 2, 5, 9)},
			"2 5 9",
		},
		"two flows that share an adapter": {
			[]finding.Finding{found("txclaim", 2, 1, 2, 9), found("tickerlock", 5, 4, 5, 9),
				found("stablekey", 6, 4, 6, 8, 9)},
			"2 | 5 6",
		},
		"two handlers behind a dispatcher": {
			[]finding.Finding{found("consumerclaim", 2, 1, 2, 4, 9), found("consumerclaim", 3, 1, 3, 6, 9),
				found("stablekey", 6, 1, 5, 6, 8, 9)},
			"2 | 3 6",
		},
		"two calls in one consumer": {
			[]finding.Finding{found("consumerclaim", 2, 1, 2, 8), found("missingkey", 8, 1, 2, 8),
				found("missingkey", 9, 1, 2, 9)},
			"2 8 | 9",
		},
		"a lost claim, and the retry on its flow": {
			[]finding.Finding{from("a", found("retryclaim", 5, 4, 5, 9)), from("a", found("weakened", 20, 1, 5, 9))},
			"5 20",
		},
		"a lost claim, and a retry that only another flow is reported for": {
			[]finding.Finding{from("a", found("retryclaim", 5, 4, 5, 9)), from("b", found("weakened", 20, 1, 5, 9))},
			"5 | 20",
		},
		"directives": {[]finding.Finding{found("directive", 1), found("directive", 1)}, "1 | 1"},
	} {
		r := reportOf(test.findings...)
		var blocks []string
		for block := range strings.SplitSeq(plainText(t, r), "\n\n") {
			var lines []string
			for _, match := range headline.FindAllStringSubmatch(block, -1) {
				lines = append(lines, match[1])
			}
			if lines != nil {
				blocks = append(blocks, strings.Join(lines, " "))
			}
		}
		if got := strings.Join(blocks, " | "); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
		if got := strings.Count(printed(t, report.Markdown, r), "\n---\n"); got != len(blocks) {
			t.Errorf("%s: Markdown has %d blocks, and text %d", name, got, len(blocks))
		}
	}
}

func advised() *report.Report {
	scope, key := found("consumerclaim", 2, 1, 2, 9), found("missingkey", 9, 1, 2, 9)
	trigger := finding.Detail{Label: "trigger", Text: "POST /hooks", Position: at(1)}
	scope.Details = []finding.Detail{trigger, {Label: "claim", Text: "Take is not tested", Position: at(7)}}
	scope.Advice, scope.Severity = "stop when it adds no row", finding.Warning
	key.Details, key.Advice = []finding.Detail{trigger, {Label: "key", Text: "none"}}, "set a key"
	return reportOf(scope, key)
}

func TestBlockLayout(t *testing.T) {
	const want = `a.go:9:1: error: m (missingkey)
a.go:2:1: warning: m (consumerclaim)
    trigger  POST /hooks         a.go:1
    path     step                a.go:1
             step                a.go:2
             step                a.go:9
    key      none
    claim    Take is not tested  a.go:7
    fix      set a key
             stop when it adds no row
    more     chargeonce explain missingkey consumerclaim

`
	if got := plainText(t, advised()); !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNoFormatLosesTheAdvice(t *testing.T) {
	page := regexp.MustCompile(`explain (missingkey )?consumerclaim|/consumerclaim/README\.md`)
	for _, format := range report.Formats() {
		got := printed(t, format.Write, advised())
		for _, want := range []string{"stop when it adds no row", "set a key", "Take is not tested"} {
			if !strings.Contains(got, want) || !page.MatchString(got) {
				t.Errorf("%s lacks %q or the rule's page:\n%s", format.Name, want, got)
			}
		}
	}
}

func TestLongFirstLineIsCut(t *testing.T) {
	f := found("consumerclaim", 1, 1)
	f.Message = strings.Repeat("größer ", 40) + "end"
	line, rest, _ := strings.Cut(plainText(t, reportOf(f)), "\n")
	if n := utf8.RuneCountInString(strings.TrimPrefix(line, "a.go:1:1: ")); n > 160 ||
		!strings.HasSuffix(line, "größer… (consumerclaim)") {
		t.Errorf("%d characters in %s", n, line)
	}
	if !strings.Contains(rest, "größer end") {
		t.Errorf("the end is lost:\n%s", rest)
	}
}

func TestGitHubKeepsToTenAnnotations(t *testing.T) {
	for bugs, more := range map[int]int{5: 0, 6: 3, 12: 15} {
		r := reportOf()
		for i := range bugs {
			r.Findings = append(r.Findings, found("txclaim", 10*i+1, 10*i+1, 10*i+2),
				found("missingkey", 10*i+2, 10*i+1, 10*i+2))
			r.Findings[len(r.Findings)-1].Message = "::stop ##[error]"
		}
		got := printed(t, report.GitHub, r)
		commands := regexp.MustCompile(`(?m)^\s*::.*`).FindAllString(got, -1)
		if len(commands) != 10 || strings.Count(got, "see chargeonce explain") != 2*bugs {
			t.Errorf("%d commands for %d bugs:\n%s", len(commands), bugs, got)
		}
		if more > 0 && !strings.Contains(commands[9], fmt.Sprintf("::%d more errors", more)) {
			t.Errorf("the last annotation is %s", commands[9])
		}
		if n := strings.Count(got, "title=chargeonce (txclaim)"); n != min(bugs, 9) {
			t.Errorf("%d of %d bugs have an annotation", n, bugs)
		}
		if regexp.MustCompile(`(?m)^[^:].*##\[`).MatchString(got) {
			t.Errorf("a line of the log could command the runner:\n%s", got)
		}
	}
}

func BenchmarkFormats(b *testing.B) {
	r := reportOf()
	for i := range 300 * 300 {
		r.Findings = append(r.Findings, found("consumerclaim", 1+i/300, 1+i/300, 1000+i%300))
	}
	for _, format := range report.Formats() {
		b.Run(format.Name, func(b *testing.B) {
			for b.Loop() {
				if err := format.Write(io.Discard, r); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
