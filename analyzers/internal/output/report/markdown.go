package report

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// maxMarkdown keeps the report inside GitHub's 65,536 characters for a comment.
const maxMarkdown = 60_000

// Markdown prints the report for a job summary or a pull-request comment. The
// worst comes first, since a long report is cut short.
func Markdown(w io.Writer, r *Report) error {
	var items []string
	for _, problem := range r.Problems {
		items = append(items, "**Incomplete:** "+MarkdownText(problem)+"\n")
	}
	items = append(items, r.markdownChange()...)
	all := bugs(r.Findings)
	slices.SortStableFunc(all, func(a, b *bug) int {
		return cmp.Compare(b.findings[0].Severity, a.findings[0].Severity)
	})
	for _, bug := range all {
		items = append(items, r.markdownBug(bug))
	}
	for _, note := range r.Notes {
		items = append(items, "**Note:** "+MarkdownText(note)+"\n")
	}

	var b strings.Builder
	fmt.Fprintf(&b, "## chargeonce\n\n%s\n", MarkdownText(r.Summary()))
	for i, item := range items {
		if b.Len()+len(item) > maxMarkdown {
			fmt.Fprintf(&b, "\n**%d more did not fit.** The other formats list them all.\n", len(items)-i)
			break
		}
		b.WriteString("\n" + item)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (r *Report) markdownBug(bug *bug) string {
	var b strings.Builder
	b.WriteString("---\n\n")
	for _, f := range bug.findings {
		message, _ := headline(f)
		fmt.Fprintf(&b, "**%s** at %s: %s ([%s](%s))\n\n",
			f.Severity, MarkdownCode(r.place(f.Position)), MarkdownText(message), f.Rule, rule.URL(f.Rule))
	}
	var items []string
	for _, d := range bug.details() {
		item := fmt.Sprintf("- **%s:** %s", d.Label, MarkdownText(d.Text))
		if d.File != "" {
			item += " (" + MarkdownCode(r.place(d.Position)) + ")"
		}
		items = append(items, item+"\n")
	}
	for _, f := range bug.findings {
		if item := "- **fix:** " + MarkdownText(f.Advice) + "\n"; f.Advice != "" && !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	if len(items) > 0 {
		b.WriteString(strings.Join(items, "") + "\n")
	}
	if len(bug.trace) > 0 {
		b.WriteString("<details><summary>Trace</summary>\n\n")
		for i, step := range bug.trace {
			fmt.Fprintf(&b, "%d. %s %s\n", i+1, MarkdownCode(r.place(step.Position)), MarkdownText(step.Note))
		}
		b.WriteString("\n</details>\n\n")
	}
	return strings.TrimSuffix(b.String(), "\n")
}

// markup matches what Markdown or a code host could act on within a line:
// emphasis, links, HTML, formulas, mentions, references and emoji.
// An underscore between two letters or digits is none of those.
var markup = regexp.MustCompile("(?i)[][`*<>&|~$@#]|" + `\\|://|www\.|:[\w+-]+:|gh-\d|(^|[^\pL\pN])_|_($|[^\pL\pN])`)

// MarkdownText returns text that shows as it is written, anywhere but at the
// start of a line. Words that need it become code, since a backslash does not
// stop a code host from linking a URL or notifying a user.
func MarkdownText(text string) string {
	words := strings.Split(Printable(text), " ")
	for i, word := range words {
		if markup.MatchString(word) {
			words[i] = MarkdownCode(word)
		}
	}
	return strings.Join(words, " ")
}

// MarkdownCode returns text as a code span. In a table, its bars still need
// a backslash.
func MarkdownCode(text string) string {
	text = Printable(text)
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}
