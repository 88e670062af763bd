package cli

import (
	"context"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/check"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/audit"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/load"
)

// audit lists the payment calls. It judges none, so it never exits with findings.
func (c *command) audit(ctx context.Context) (int, error) {
	format, err := pickFormat(c.format, audit.Formats(), func(f audit.Format) string { return f.Name })
	if err != nil {
		return 0, err
	}
	cfg, err := c.config()
	if err != nil {
		return 0, err
	}
	r, err := c.analyze(ctx, cfg, load.Request{Dir: c.dir, Patterns: c.args})
	if err != nil {
		return 0, err
	}
	paths := slices.DeleteFunc(check.New(r.program, cfg, r.selected).Flows(), func(p *payment.Flow) bool {
		return !p.Call.Payment && !c.allWrites
	})
	if err := format.Write(c.stdout, audit.New(c.dir, paths, r.problems)); err != nil {
		return 0, err
	}
	return c.conclude(r.problems, clean), nil
}
