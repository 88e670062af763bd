package cli

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/output/fix"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
)

// maxFixPasses bounds the passes that overlapping fixes need. Whatever is left
// after them is reported as usual.
const maxFixPasses = 10

// applyFixes does the work of -fix, and returns the report of the fixed code.
func (c *command) applyFixes(rep *report.Report, again func() (*report.Report, error)) (*report.Report, error) {
	for range maxFixPasses {
		plan, err := fix.Prepare(rep.Findings)
		if err != nil || plan.Fixes == 0 {
			return rep, err
		}
		if err := plan.Apply(); err != nil {
			return nil, err
		}
		for _, file := range plan.Files() {
			c.warn("fixed %s", c.relative(file))
		}
		if rep, err = again(); err != nil {
			return nil, err
		}
		if plan.Deferred == 0 {
			break
		}
	}
	return rep, nil
}

// printDiff does the work of -diff. Standard output holds the patch alone.
func (c *command) printDiff(rep *report.Report) error {
	plan, err := fix.Prepare(rep.Findings)
	if err != nil {
		return err
	}
	notes, err := plan.Diff(c.stdout, c.dir)
	if err != nil {
		return err
	}
	for _, note := range notes {
		c.warn("%s", note)
	}
	if plan.Deferred > 0 {
		c.warn("the patch leaves out fixes that overlap; apply it and run again")
	}
	c.warn("%s", rep.Summary())
	return nil
}
