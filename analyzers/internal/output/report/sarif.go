package report

import (
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// The part of SARIF 2.1.0 that GitHub code scanning reads.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version,omitempty"`
		Rules   []sarifRule `json:"rules,omitempty"`
	}
	sarifRule struct {
		ID               string       `json:"id"`
		ShortDescription sarifMessage `json:"shortDescription"`
		FullDescription  sarifMessage `json:"fullDescription"`
		Help             sarifMessage `json:"help"`
		HelpURI          string       `json:"helpUri"`
		Properties       struct {
			Tags []string `json:"tags"`
		} `json:"properties"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   string       `json:"level"`
		Message sarifMessage `json:"message"`
	}
	sarifResult struct {
		RuleID       string            `json:"ruleId"`
		RuleIndex    int               `json:"ruleIndex"`
		Level        string            `json:"level"`
		Message      sarifMessage      `json:"message"`
		Locations    []sarifLocation   `json:"locations"`
		Related      []sarifLocation   `json:"relatedLocations,omitempty"`
		Fingerprints map[string]string `json:"partialFingerprints,omitempty"`
		CodeFlows    []sarifCodeFlow   `json:"codeFlows,omitempty"`
	}
	sarifCodeFlow struct {
		ThreadFlows []sarifThreadFlow `json:"threadFlows"`
	}
	sarifThreadFlow struct {
		Locations []sarifStep `json:"locations"`
	}
	sarifStep struct {
		Location sarifLocation `json:"location"`
	}
	sarifLocation struct {
		ID       int `json:"id,omitempty"`
		Physical struct {
			Artifact sarifArtifact `json:"artifactLocation"`
			Region   sarifRegion   `json:"region,omitzero"`
		} `json:"physicalLocation"`
		Message sarifMessage `json:"message,omitzero"`
	}
	sarifArtifact struct {
		URI  string `json:"uri"`
		Base string `json:"uriBaseId,omitempty"`
	}
	sarifRegion struct {
		Line   int `json:"startLine"`
		Column int `json:"startColumn,omitempty"`
	}
	sarifMessage struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
)

// SARIF prints the report as a SARIF 2.1.0 log, with paths from the root.
func SARIF(w io.Writer, r *Report) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "chargeonce", Version: r.Version}
	for _, rule := range r.Rules {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, describeRule(rule))
	}

	invocation := sarifInvocation{Successful: len(r.Problems) == 0}
	for _, problem := range r.Problems {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"error", sarifText(problem)})
	}
	for _, note := range r.Notes {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"note", sarifText(note)})
	}
	invocation.Notifications = append(invocation.Notifications, r.sarifChange()...)
	run.Invocations = []sarifInvocation{invocation}

	seen, columns := map[string]int{}, columns{}
	for _, f := range r.Findings {
		result := r.sarifResult(f, columns.of(f.Position))
		if len(f.Fingerprints) > 0 {
			// GitHub's own key, primaryLocationLineHash, is for its uploader to compute.
			id := f.Fingerprints[0].ID
			seen[id]++
			result.Fingerprints = map[string]string{"chargeonce/v1": fmt.Sprintf("%s:%d", id, seen[id])}
		}
		run.Results = append(run.Results, result)
	}
	return WriteJSON(w, sarifLog{
		Schema:  "https://json.schemastore.org/sarif-2.1.0.json",
		Version: "2.1.0",
		Runs:    []sarifRun{run},
	})
}

func describeRule(r rule.Rule) sarifRule {
	// A page is a title, a one-line summary, and then its sections.
	summary := r.Name
	for line := range strings.Lines(r.Page) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			summary = line
			break
		}
	}
	described := sarifRule{
		ID:               r.Name,
		ShortDescription: sarifText(summary),
		FullDescription:  sarifText(summary),
		Help:             sarifMessage{Text: r.Page, Markdown: r.Page},
		HelpURI:          rule.URL(r.Name),
	}
	described.Properties.Tags = []string{"correctness", "payments"}
	return described
}

func (r *Report) sarifResult(f finding.Finding, column int) sarifResult {
	place := r.sarifLocation(f.Position)
	place.Physical.Region.Column = column
	result := sarifResult{
		RuleID:    f.Rule,
		RuleIndex: slices.IndexFunc(r.Rules, func(r rule.Rule) bool { return r.Name == f.Rule }),
		Level:     f.Severity.String(),
		Message:   sarifText(Sentence(f, r.place)),
		Locations: []sarifLocation{place},
	}
	for _, d := range f.Details {
		if d.File != "" {
			place := r.sarifLocation(d.Position)
			place.ID, place.Message = len(result.Related)+1, sarifText(d.Label+": "+d.Text)
			result.Related = append(result.Related, place)
		}
	}
	var flow sarifThreadFlow
	for _, step := range f.Trace {
		place := r.sarifLocation(step.Position)
		place.Message = sarifText(step.Note)
		flow.Locations = append(flow.Locations, sarifStep{place})
	}
	if len(flow.Locations) > 0 {
		result.CodeFlows = []sarifCodeFlow{{[]sarifThreadFlow{flow}}}
	}
	return result
}

func (r *Report) sarifLocation(p finding.Position) sarifLocation {
	var place sarifLocation
	place.Physical.Region.Line = p.Line
	if path := r.fromRoot(p.File); filepath.IsLocal(path) {
		place.Physical.Artifact = sarifArtifact{URI: (&url.URL{Path: path}).String(), Base: "%SRCROOT%"}
	} else {
		path = "/" + strings.TrimPrefix(filepath.ToSlash(p.File), "/") // a Windows path starts with its drive
		place.Physical.Artifact = sarifArtifact{URI: (&url.URL{Scheme: "file", Path: path}).String()}
	}
	return place
}

// sarifText escapes what a viewer would take for a link or a placeholder.
func sarifText(text string) sarifMessage {
	escape := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	return sarifMessage{Text: escape.Replace(Printable(text))}
}
