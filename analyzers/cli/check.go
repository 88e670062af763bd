package cli

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/revision"
	"github.com/chargeonce/chargeonce/analyzers/internal/check"
	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/directive"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
	"github.com/chargeonce/chargeonce/analyzers/internal/suite"
)

// check is the command with no verb. It refuses bad input before it analyses.
func (c *command) check(ctx context.Context) (int, error) {
	format, err := pickFormat(c.format, report.Formats(), func(f report.Format) string { return f.Name })
	if err != nil {
		return 0, err
	}
	cfg, err := c.config()
	if err != nil {
		return 0, err
	}
	if len(enabledRules(cfg)) == 0 {
		return 0, errors.New("every rule is turned off")
	}
	old, err := c.openHistory(ctx)
	if err != nil {
		return 0, err
	}

	analyze := func() (*report.Report, error) { return c.report(ctx, cfg, old) }
	rep, err := analyze()
	if err == nil && c.fix && !c.diff {
		rep, err = c.applyFixes(rep, analyze)
	}
	if err != nil {
		return 0, err
	}
	if c.writeBaseline != "" {
		return c.record(rep, format)
	}
	for _, note := range old.notes {
		c.warn("%s", note)
	}
	if c.diff {
		err = c.printDiff(rep)
	} else {
		err = format.Write(c.stdout, rep)
	}
	return c.conclude(rep.Problems, c.status(rep)), err
}

// report analyses the working tree, and returns what is new in it.
func (c *command) report(ctx context.Context, cfg *config.Config, old *history) (*report.Report, error) {
	r, change, err := c.analyzeChange(ctx, cfg, old.base)
	if err != nil {
		return nil, err
	}
	all, checker := r.findings(r.selected)
	rep := &report.Report{
		Findings:   all,
		Rules:      append(enabledRules(cfg), directive.Rule()),
		Dir:        c.dir,
		Root:       revision.Root(c.dir),
		Version:    version(),
		Color:      isTerminal(c.stdout) && os.Getenv("NO_COLOR") == "",
		Secrets:    checker.Secrets(suite.Rules()),
		UsesStripe: r.usesStripe,
		Packages:   checker.Packages(),
		Calls:      checker.Calls(),
		Suppressed: checker.Suppressed,
		Excluded:   checker.Excluded,
		Problems:   r.problems,
		Notes:      r.notes,
	}
	c.subtract(old, r, change, rep)
	// A comparison judges by the rules' own severities, so the setting has the last word.
	for i, f := range rep.Findings {
		rep.Findings[i].Severity = config.SeverityOf(cfg, f.Rule, f.Severity)
	}
	return rep, nil
}

func enabledRules(cfg *config.Config) []rule.Rule {
	return slices.DeleteFunc(suite.Rules(), func(r rule.Rule) bool { return !config.Enabled(cfg, r) })
}

// findings runs the rules, and returns what they find in order of position.
func (r *run) findings(selected func(string) bool) ([]finding.Finding, *check.Checker) {
	checker := check.New(r.program, r.config, selected)
	all := checker.Malformed()
	for _, rule := range enabledRules(r.config) {
		all = append(all, checker.Run(rule)...)
	}
	// What was skipped may be what a directive is there for.
	if len(r.problems) == 0 {
		all = append(all, checker.Unused()...)
	}
	sortFindings(all)
	return all, checker
}

func sortFindings(all []finding.Finding) {
	slices.SortStableFunc(all, func(a, b finding.Finding) int { return a.Position.Compare(b.Position) })
}

func (c *command) status(rep *report.Report) int {
	if c.failOn == "error" && rep.Count(finding.Error) > 0 || c.failOn == "warning" && len(rep.Findings) > 0 {
		return findings
	}
	return clean
}
