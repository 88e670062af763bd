package rule

import (
	"slices"
	"strings"
)

// Doc returns the rule's page as Analyzer.Doc wants it: the summary line first,
// and no Markdown fences.
func (r Rule) Doc() string {
	_, page, _ := strings.Cut(strings.ReplaceAll(r.Page, "\r\n", "\n"), "\n\n")
	var doc strings.Builder
	code := false
	for line := range strings.Lines(page) {
		switch {
		case strings.HasPrefix(line, "```"):
			code = !code
		case code && line != "\n":
			doc.WriteString("\t" + line)
		default:
			doc.WriteString(strings.TrimPrefix(line, "#"))
		}
	}
	return strings.TrimSpace(doc.String())
}

// URL returns the address of a rule's page. Findings under any other name are
// about directives.
func URL(name string) string {
	if !slices.Contains(Names(), name) {
		name = "internal/directive"
	}
	return "https://github.com/chargeonce/chargeonce/blob/HEAD/analyzers/" + name + "/README.md"
}
