package check

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/directive"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Malformed returns an error for each directive that cannot be read.
func (k *Checker) Malformed() []finding.Finding {
	return k.aboutDirectives(finding.Error, func(comment digest.Directive) string {
		if _, err := directive.Parse(comment); err != nil {
			return err.Error()
		}
		return ""
	})
}

// Unused returns a warning for each ignore directive that has suppressed nothing
// though all its rules have run. That means something only for a whole program.
func (k *Checker) Unused() []finding.Finding {
	idle := func(name string) bool { return !slices.Contains(k.ran, name) }
	return k.aboutDirectives(finding.Warning, func(comment digest.Directive) string {
		for _, d := range k.ignores[comment.File] {
			if d.Directive.Directive == comment && !d.used && !slices.ContainsFunc(d.Rules, idle) {
				return fmt.Sprintf("ignore directive suppresses no finding of %s; "+
					"remove it, or move it to the line that is reported",
					strings.Join(d.Rules, " or "))
			}
		}
		return ""
	})
}

// aboutDirectives makes a finding of each directive for which complain returns a message.
func (k *Checker) aboutDirectives(severity finding.Severity, complain func(digest.Directive) string) []finding.Finding {
	var all []finding.Finding
	seen := map[string]int{}
	for _, comment := range k.program.Directives {
		message := complain(comment)
		if message == "" {
			continue
		}
		file, _ := filepath.Rel(moduleRoot(comment.File), comment.File)
		subject := fmt.Sprintf("%s %s //chargeonce:%s", directive.Name, filepath.ToSlash(file), comment.Text)
		seen[subject]++
		subject = fmt.Sprintf("%s #%d", subject, seen[subject])
		sum := sha256.Sum256([]byte(subject))
		f := finding.Finding{
			Rule:     directive.Name,
			Severity: severity,
			Position: finding.Position{File: comment.File, Line: comment.Line, Column: comment.Column},
			Message:  message,
			Fingerprints: []finding.Fingerprint{{ID: hex.EncodeToString(sum[:8]), Subject: subject,
				Severity: severity}},
		}
		if k.wanted(f) && k.foreign[f.File] == "" {
			all = append(all, f)
		}
	}
	return all
}
