// Package formats checks reports with the programs that read them, which are
// too heavy for the main module.
package formats

import (
	"bytes"
	"encoding/json"
	"html"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	_ "github.com/securego/gosec/v2/cwe" // its module ships the SARIF schema
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	htmlrenderer "github.com/yuin/goldmark/renderer/html"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

func hostileTexts() []string {
	return []string{
		"plain", "100%", "a::b", "a|b|c", "a,b", "é 日本", "a\nb", "a\r\n\r\n# b", "\x1b[31m", "\xff",
		"<img src=x>", "<details>", "<!--", "&amp;", "[a](b)", "![a](b)", "[^1]", "{0}",
		"*a* _b_ ~~c~~", "`", "a` b `c", "```", `a\`, `\* x \*`, "- x", "1. x", "=",
		"https://example.com", "www.example.com", "a@example.com", "c:d", "a?b#c",
	}
}

// reportOf puts text wherever a user's text can go.
func reportOf(root, text string) *report.Report {
	at := finding.Position{File: filepath.Join(root, text+".go"), Line: 3, Column: 2}
	outside := finding.Position{File: filepath.Join(root, "..", text+".go"), Line: 1}
	return &report.Report{
		Root: root, Dir: root, Version: "v1.0.0", UsesStripe: true,
		Problems: []string{text},
		Rules:    []rule.Rule{{Name: "stablekey", Page: "# stablekey\n\nreport keys\n"}},
		Findings: []finding.Finding{
			{
				Rule: "stablekey", Severity: finding.Error, Position: at, Message: text,
				Trace:        []finding.Step{{Position: at, Note: text}, {Position: outside, Note: text}},
				Fingerprints: []finding.Fingerprint{{ID: "abc"}},
				Details:      []finding.Detail{{Label: "key", Text: text}, {Label: "claim", Text: text, Position: at}},
				Advice:       text,
			},
			{Rule: "stablekey", Severity: finding.Warning, Position: at, Message: text},
		},
	}
}

func goCommand(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = dir, t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return bytes.TrimSpace(out)
}

// sarifValidator returns a function that checks a log against OASIS's schema.
func sarifValidator(t *testing.T) func([]byte) error {
	t.Helper()
	module := goCommand(t, ".", "list", "-m", "-f", "{{.Dir}}", "github.com/securego/gosec/v2")
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(string(module), "report/sarif/testdata/sarif-schema-2.1.0.json"))
	if err != nil {
		t.Fatal(err)
	}
	return func(log []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(log))
		if err != nil {
			return err
		}
		return schema.Validate(value)
	}
}

func TestSARIFMatchesTheSchema(t *testing.T) {
	validate := sarifValidator(t)
	reports := []*report.Report{{}}
	for _, text := range hostileTexts() {
		reports = append(reports, reportOf(t.TempDir(), text))
	}
	var log bytes.Buffer
	for _, r := range reports {
		log.Reset()
		if err := report.SARIF(&log, r); err != nil {
			t.Fatal(err)
		}
		if err := validate(log.Bytes()); err != nil {
			t.Errorf("%q: %v", r.Problems, err)
		}
	}
	if validate(bytes.ReplaceAll(log.Bytes(), []byte(`"warning"`), []byte(`"bad"`))) == nil {
		t.Error("the schema accepts an unknown level")
	}
}

func TestSARIFOfTheDemo(t *testing.T) {
	log := goCommand(t, "../..", "run", "./cmd/chargeonce", "-C", "testdata/demo", "-format", "sarif", "-fail-on", "never")
	if err := sarifValidator(t)(log); err != nil {
		t.Error(err)
	}
	var got struct{ Runs [1]struct{ Results []any } }
	if err := json.Unmarshal(log, &got); err != nil || len(got.Runs[0].Results) == 0 {
		t.Errorf("no results: %v", err)
	}
}

func TestMarkdownShowsTextAsText(t *testing.T) {
	markdown := goldmark.New(
		goldmark.WithExtensions(extension.GFM, extension.Footnote),
		goldmark.WithRendererOptions(htmlrenderer.WithUnsafe()),
	)
	tag := regexp.MustCompile(`<[^>]*>`)
	render := func(text string) (tags []string, shown string) {
		var source, page bytes.Buffer
		if err := report.Markdown(&source, reportOf(t.TempDir(), text)); err != nil {
			t.Fatal(err)
		}
		if err := markdown.Convert(source.Bytes(), &page); err != nil {
			t.Fatal(err)
		}
		tags = slices.DeleteFunc(tag.FindAllString(page.String(), -1), func(s string) bool { return s == "<code>" || s == "</code>" })
		return tags, html.UnescapeString(tag.ReplaceAllString(page.String(), ""))
	}

	wantTags, plain := render("TEXT")
	for _, text := range hostileTexts() {
		tags, shown := render(text)
		if !slices.Equal(tags, wantTags) {
			t.Errorf("%q makes the elements %s, want %s", text, tags, wantTags)
		}
		want := strings.ReplaceAll(plain, "TEXT.go", report.Printable(filepath.Clean(text+".go")))
		if want = strings.ReplaceAll(want, "TEXT", report.Printable(text)); shown != want {
			t.Errorf("%q shows as\n%s\nwant\n%s", text, shown, want)
		}
	}
}
