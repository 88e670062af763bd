package report_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// ciReport has one finding, in a module in the subfolder svc. The module under
// testdata/formats checks these formats with a real validator and renderer.
func ciReport(t *testing.T, file, message string) *report.Report {
	t.Helper()
	root := t.TempDir()
	at := finding.Position{File: filepath.Join(root, "svc", file), Line: 2, Column: 7}
	return &report.Report{
		Root: root, Dir: filepath.Join(root, "svc"),
		UsesStripe: true, Calls: 1, Packages: 1,
		Rules: []rule.Rule{{Name: "missingkey"}, {Name: "stablekey", Page: "# stablekey\n\nreport keys\n\n## Why\n"}},
		Findings: []finding.Finding{{
			Rule: "stablekey", Severity: finding.Error, Position: at, Message: message,
			Trace:        []finding.Step{{Position: at, Note: "sends it"}},
			Fingerprints: []finding.Fingerprint{{ID: "abc"}},
		}},
	}
}

func printed(t *testing.T, format func(io.Writer, *report.Report) error, r *report.Report) string {
	t.Helper()
	var b strings.Builder
	if err := format(&b, r); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestGitHubEscapes(t *testing.T) {
	r := ciReport(t, "a%0A,b::c\n::stop.go", "100%\r\n::error::x")
	r.Problems = []string{"skipped\n::warning::y"}
	want := `::error title=chargeonce is incomplete::skipped\n::warning::y
::error file=svc/a%250A%2Cb%3A%3Ac%0A%3A%3Astop.go,line=2,col=7,title=chargeonce (stablekey)::` +
		`svc/a%250A,b::c\n::stop.go:2: 100%25\r\n::error::x%0Asee chargeonce explain stablekey%0A    svc/a%250A,b::c\n::stop.go:2: sends it
` + r.Summary() + "\n"
	if got := printed(t, report.GitHub, r); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestColumnsCountCharacters(t *testing.T) {
	r := ciReport(t, "a.go", "m")
	if err := os.MkdirAll(r.Dir, 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(r.Findings[0].File, []byte("package a\r\né := f()\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if got := printed(t, report.GitHub, r); !strings.Contains(got, "col=6,") {
		t.Errorf("want column 6 in %s", got)
	}

	// The same file, with the root known by another name.
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(r.Root, link); err != nil {
		t.Skip("needs symbolic links:", err)
	}
	r.Root = link
	if got := printed(t, report.GitHub, r); !strings.Contains(got, "file=svc/a.go,") {
		t.Errorf("want svc/a.go in %s", got)
	}
}

func TestCheckstyleRoundTrip(t *testing.T) {
	const file, message = "a\"<&>%,|\n.go", `</error> & "x"`
	r := ciReport(t, file, message)
	r.Findings = append(r.Findings, r.Findings[0])
	var got struct {
		File []struct {
			Name  string `xml:"name,attr"`
			Error []struct {
				Line     int    `xml:"line,attr"`
				Severity string `xml:"severity,attr"`
				Message  string `xml:"message,attr"`
				Source   string `xml:"source,attr"`
			} `xml:"error"`
		} `xml:"file"`
	}
	if err := xml.Unmarshal([]byte(printed(t, report.Checkstyle, r)), &got); err != nil {
		t.Fatal(err)
	}
	item := "{2 error " + message + "; see chargeonce explain stablekey chargeonce.stablekey}"
	if want := "{[{svc/" + file + " [" + item + " " + item + "]}]}"; fmt.Sprint(got) != want {
		t.Errorf("got %q, want %q", fmt.Sprint(got), want)
	}
}

func TestSARIFResults(t *testing.T) {
	const file = "a b%20#?:é\n.go"
	r := ciReport(t, file, "see [this](1) {0}")
	r.Findings = append(r.Findings, r.Findings[0])
	r.Findings[1].File = filepath.Join(filepath.Dir(r.Root), "outside.go")
	r.Problems = []string{"skipped"}

	type location struct {
		PhysicalLocation struct{ ArtifactLocation struct{ URI string } }
		Message          struct{ Text string }
	}
	var log struct {
		Runs [1]struct {
			Tool struct {
				Driver struct {
					Rules []struct {
						ShortDescription struct{ Text string }
						Help             struct{ Markdown string }
					}
				}
			}
			Invocations [1]struct{ ExecutionSuccessful bool }
			Results     [2]struct {
				RuleIndex           int
				Message             struct{ Text string }
				Locations           [1]location
				PartialFingerprints map[string]string
				CodeFlows           [1]struct {
					ThreadFlows [1]struct {
						Locations [1]struct{ Location location }
					}
				}
			}
		}
	}
	if err := json.Unmarshal([]byte(printed(t, report.SARIF, r)), &log); err != nil {
		t.Fatal(err)
	}
	run := log.Runs[0]
	first, second := run.Results[0], run.Results[1]
	inside, err := url.Parse(first.Locations[0].PhysicalLocation.ArtifactLocation.URI)
	if err != nil {
		t.Fatal(err)
	}
	outside, _, _ := strings.Cut(second.Locations[0].PhysicalLocation.ArtifactLocation.URI, "///")
	described := run.Tool.Driver.Rules[first.RuleIndex]
	for _, c := range []struct{ what, got, want string }{
		{"path", inside.Path, "svc/" + file},
		{"scheme outside the root", outside, "file:"},
		{"message", first.Message.Text, `see \[this\](1) {{0}}; see chargeonce explain stablekey`},
		{"step", first.CodeFlows[0].ThreadFlows[0].Locations[0].Location.Message.Text, "sends it"},
		{"fingerprint", fmt.Sprint(first.PartialFingerprints), "map[chargeonce/v1:abc:1]"},
		{"its twin", second.PartialFingerprints["chargeonce/v1"], "abc:2"},
		{"summary", described.ShortDescription.Text, "report keys"},
		{"help", described.Help.Markdown, r.Rules[1].Page},
		{"success", fmt.Sprint(run.Invocations[0].ExecutionSuccessful), "false"},
	} {
		if c.got != c.want {
			t.Errorf("%s is %q, want %q", c.what, c.got, c.want)
		}
	}
}

func TestMarkdownLayout(t *testing.T) {
	r := ciReport(t, "a`\n.go", "(*Store).Claim tells @team of #1 <b>")
	want := "## chargeonce\n\n" + r.Summary() + "\n\n---\n\n" +
		"**error** at `` svc/a`\\n.go:2 ``: `(*Store).Claim` tells `@team` of `#1` `<b>` " +
		"([stablekey](" + rule.URL("stablekey") + "))\n\n" +
		"<details><summary>Trace</summary>\n\n1. `` svc/a`\\n.go:2 `` sends it\n\n</details>\n"
	if got := printed(t, report.Markdown, r); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	r := ciReport(t, "a.go", "the one error")
	worst, warning := r.Findings[0], r.Findings[0]
	warning.Severity, warning.Message = finding.Warning, "a warning"
	r.Findings = nil
	for i := range 1000 {
		warning.Line = 10 + i
		r.Findings = append(r.Findings, warning)
	}
	r.Findings = append(r.Findings, worst)

	got := printed(t, report.Markdown, r)
	left := fmt.Sprintf("**%d more", 1000-strings.Count(got, "a warning"))
	if len(got) > 65536 || !strings.Contains(got, "the one error") || !strings.Contains(got, left) {
		t.Errorf("%d bytes, ending in %q", len(got), got[len(got)-100:])
	}
}
