package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/check"
	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/why"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/load"
	"github.com/chargeonce/chargeonce/analyzers/internal/suite"
)

// why prints the evidence about one line. Like audit, it never exits with findings.
func (c *command) why(ctx context.Context) (int, error) {
	if len(c.args) != 1 {
		return 0, errors.New("why takes one FILE:LINE, as in billing/pay.go:42")
	}
	line, err := why.ReadLine(c.args[0], c.absolute)
	if err != nil {
		return 0, err
	}
	cfg, err := c.config()
	if err != nil {
		return 0, err
	}
	r, err := c.analyze(ctx, cfg, load.Request{Dir: c.dir})
	if err != nil {
		return 0, err
	}

	checker := check.New(r.program, cfg, everyFile)
	rules := slices.DeleteFunc(suite.Rules(), func(r rule.Rule) bool { return r.OptIn && !config.Enabled(cfg, r) })
	judge := func(flow *payment.Flow) []why.Verdict {
		var all []why.Verdict
		for _, rule := range rules {
			for _, f := range checker.Judge(rule, flow) {
				all = append(all, why.Verdict{Finding: f, Hidden: checker.Hides(rule, f)})
			}
		}
		return all
	}
	err = why.Write(c.stdout, line, why.Program{
		Dir:        c.dir,
		Flows:      r.program.Flows,
		Files:      slices.Concat(r.program.Files...),
		UsesStripe: r.usesStripe,
		Incomplete: len(r.problems) > 0,
		Judge:      judge,
	})
	return c.conclude(r.problems, clean), err
}
