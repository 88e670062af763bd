// Package accept lists what a change does to quiet the check: the directives that
// it adds and the settings that it relaxes. None of that fails a run, so a
// reviewer must be shown it.
package accept

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/diff"
	"github.com/chargeonce/chargeonce/analyzers/internal/directive"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An Item is one directive or setting.
type Item struct {
	finding.Position
	What   string // as in "ignore stablekey" or "exclude legacy"
	Reason string // "" if none is given
	Flows  int    // how many flows' findings it takes out, or Uncounted
}

// Uncounted is the Flows of an Item that does not work by taking findings out.
const Uncounted = -1

// Directives returns the well-formed directives that a change adds. One that only
// moves, or whose line is edited, is not added.
func Directives(old, current []digest.Directive, d *diff.Diff) []directive.Directive {
	had := map[string]int{}
	for _, comment := range old {
		if line, ok := d.Line(place(comment)); ok && line.Changed() {
			had[comment.Text]++
		}
	}
	inSQL := map[string]bool{}
	for _, comment := range current {
		inSQL[comment.Text] = inSQL[comment.Text] || filepath.Ext(comment.File) != ".go"
	}
	var added []directive.Directive
	for _, comment := range current {
		// sqlc copies the comments of a query to its Go functions.
		if line, ok := d.Line(place(comment)); !ok || !line.Changed() || inSQL[comment.Text] && isGenerated(line.File) {
			continue
		}
		if had[comment.Text] > 0 {
			had[comment.Text]--
		} else if parsed, err := directive.Parse(comment); err == nil {
			added = append(added, parsed)
		}
	}
	return added
}

func isGenerated(file *diff.File) bool {
	return slices.ContainsFunc(file.All(), func(line diff.Line) bool {
		return strings.HasPrefix(line.Text(), "// Code generated ")
	})
}

func place(comment digest.Directive) finding.Position {
	return finding.Position{File: comment.File, Line: comment.Line, Column: comment.Column}
}

// Describe returns the item of a directive, with no flows counted. It reports
// false for a declaration that can only bring more findings.
func Describe(d directive.Directive) (Item, bool) {
	reason := strings.TrimSpace(d.Text)[len(d.Verb):]
	item := Item{Position: place(d.Directive), What: "ignore " + strings.Join(d.Rules, ",")}
	if d.Verb != directive.Ignore {
		item.What, item.Flows = declaration(d.Verb, string(d.Target)), Uncounted
	}
	for _, name := range d.Rules {
		_, reason, _ = strings.Cut(reason, name)
	}
	item.Reason = strings.TrimLeft(reason, " \t-:")
	return item, d.Verb == directive.Ignore || reassures(d.Verb)
}

// reassures reports whether declaring a function to be of a kind can take findings away.
func reassures(kind string) bool { return slices.Contains([]string{"claim", "lock", "stable"}, kind) }

func declaration(kind, symbol string) string {
	return "declare " + kind + " " + symbol[strings.LastIndex(symbol, "/")+1:]
}

var sqlDirective = regexp.MustCompile(`(?i)--\s*chargeonce:\s*(ignore\b[^\x60]*)`)

// InSQL returns the ignore directives on the changed lines of some files that are
// written as SQL comments, in an SQL file or inside a Go string. One that follows
// code speaks of its line, and any other of the rest of the statement below it.
func InSQL(files []*diff.File, skip func(file string) bool) []digest.Directive {
	var all []digest.Directive
	for _, file := range files {
		isGo := filepath.Ext(file.Name) == ".go"
		if !isGo && !strings.EqualFold(filepath.Ext(file.Name), ".sql") || skip(file.Name) {
			continue
		}
		lines := file.All()
		for i, line := range lines {
			m := sqlDirective.FindStringSubmatchIndex(line.Text())
			if m == nil || !line.Changed() || isGo && strings.Contains(line.Text()[:m[0]], "//") {
				continue
			}
			d := digest.Directive{
				Text: strings.TrimSpace(line.Text()[m[2]:m[3]]), File: file.Name,
				Line: i + 1, Column: m[0] + 1, First: i + 1, Last: i + 1,
			}
			if !line.IsCode() {
				d.Last += statementLength(lines[i+1:])
			}
			all = append(all, d)
		}
	}
	return all
}

// statementLength counts the lines up to one that ends a statement, or a Go string.
func statementLength(lines []diff.Line) int {
	for i, line := range lines {
		if line.IsCode() && strings.ContainsAny(line.Text(), ";`") {
			return i + 1
		}
	}
	return len(lines)
}

// Malformed returns an error for each comment of InSQL that cannot be read.
func Malformed(comments []digest.Directive) []finding.Finding {
	var all []finding.Finding
	for _, comment := range comments {
		if _, err := directive.Parse(comment); err != nil {
			message := strings.ReplaceAll(err.Error(), "//chargeonce:", "-- chargeonce:")
			all = append(all, finding.Finding{
				Rule: directive.Name, Severity: finding.Error, Position: place(comment), Message: message,
			})
		}
	}
	return all
}
