package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

func TestLongPathKeepsItsEndsAndItsFindings(t *testing.T) {
	var trace []finding.Step
	for i := range 12 {
		at := finding.Position{File: "/repo/a.go", Line: i + 1}
		trace = append(trace, finding.Step{Position: at, Note: fmt.Sprintf("f%d calls f%d", i, i+1)})
	}
	const first, gap = "f0 calls f1; ", " more steps, which chargeonce why shows; "
	for sits, want := range map[int]string{
		11: first + "… 6" + gap + "f7 calls f8; which calls f9",
		4:  first + "… 3" + gap + "f4 calls f5; which calls f6",
		2:  first + "which calls f2; which calls f3",
	} {
		b := bug{findings: []finding.Finding{{Position: trace[sits].Position}}, trace: trace}
		var texts []string
		for _, row := range b.pathRows("/repo") {
			texts = append(texts, row.Text)
		}
		if got := strings.Join(texts, "; "); !strings.HasPrefix(got, want) ||
			!strings.HasSuffix(got, "which calls f12") {
			t.Errorf("with a finding on step %d, the path is %s", sits, got)
		}
	}
}

func TestPlaceLeavesOutTheModuleCache(t *testing.T) {
	for file, want := range map[string]string{
		"/home/me/go/pkg/mod/example.com/retry@v1.2.0/loop/do.go": "retry@v1.2.0/loop/do.go:7",
		"/repo/api@v2/x/pay.go":                                   "api@v2/x/pay.go:7",
		"/lib/pay.go":                                             "../lib/pay.go:7",
	} {
		if got := Place("/repo", finding.Position{File: file, Line: 7}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
