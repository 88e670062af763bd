package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/baseline"
	"github.com/chargeonce/chargeonce/analyzers/internal/change/hazard"
	"github.com/chargeonce/chargeonce/analyzers/internal/change/revision"
	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/load"
)

// A history holds what -baseline and -new-from-rev say is not new.
type history struct {
	baseline baseline.Baseline
	base     *revision.Base
	notes    []string // on the latest comparison, for standard error
}

func (c *command) openHistory(ctx context.Context) (*history, error) {
	h := new(history)
	var err error
	if c.writeBaseline != "" {
		if err := baseline.CheckTarget(c.absolute(c.writeBaseline)); err != nil {
			return nil, err
		}
	}
	if c.baseline != "" {
		if h.baseline, err = baseline.Read(c.absolute(c.baseline)); err != nil {
			return nil, err
		}
	}
	if c.newFromRev != "" {
		if h.base, err = revision.Find(ctx, c.dir, c.newFromRev); err != nil {
			return nil, err
		}
	}
	return h, nil
}

// subtract returns those of a run's findings that are new.
func (c *command) subtract(ctx context.Context, h *history, r *run, all []finding.Finding) ([]finding.Finding, error) {
	fresh := unexcused(h.baseline, all)
	h.notes = c.staleEntries(h.baseline, r)
	if h.base == nil || len(fresh) == 0 {
		return fresh, nil
	}

	// The base is analysed whole, since the patterns may name a package that it lacks.
	before, notes, err := h.base.Analyze(ctx, func(ctx context.Context, folder revision.Folder) ([]finding.Finding, error) {
		cfg := *r.config
		config.Relocate(&cfg, c.dir, folder.Path)
		base, err := c.analyze(ctx, &cfg, load.Request{Dir: folder.Dir, Env: folder.Env})
		if err != nil {
			return nil, err
		}
		found, _ := base.findings(everyFile)
		if len(base.problems) > 0 {
			err = errors.New(strings.Join(base.problems, "; "))
		}
		return found, err
	})
	h.notes = append(h.notes, notes...)
	return unexcused(baseline.Of(hazard.List(before)), fresh), err
}

func unexcused(known baseline.Baseline, all []finding.Finding) []finding.Finding {
	hazards := hazard.List(all)
	owed, _ := known.Compare(hazards)
	var fresh []finding.Finding
	last := -1
	for i, h := range hazards {
		if owed[i] > 0 && h.Finding != last {
			fresh, last = append(fresh, all[h.Finding]), h.Finding
		}
	}
	return fresh
}

// staleEntries describes the entries that match nothing, even outside the
// patterns, and that this run would have seen.
func (c *command) staleEntries(known baseline.Baseline, r *run) []string {
	if len(known.Entries) == 0 || len(r.problems) > 0 {
		return nil
	}
	everything, _ := r.findings(everyFile)
	_, stale := known.Compare(hazard.List(everything))
	var notes []string
	for _, entry := range stale {
		if !mayReport(r.config, entry) {
			continue
		}
		notes = append(notes, fmt.Sprintf("%s:%d: no longer found: %s", c.baseline, entry.Line, entry))
	}
	return notes
}

func mayReport(cfg *config.Config, entry baseline.Entry) bool {
	isOn := slices.ContainsFunc(enabledRules(cfg), func(r rule.Rule) bool { return r.Name == entry.Rule })
	return (isOn || !slices.Contains(rule.Names(), entry.Rule)) && config.Reports(cfg, entry.Severity)
}

// record does the work of -write-baseline. Its report is that of a run against
// the new file, unless the run is incomplete and the file is left alone.
func (c *command) record(rep *report.Report, format report.Format) (int, error) {
	if len(rep.Problems) > 0 {
		rep.Problems = append(rep.Problems, c.writeBaseline+" is not written, because the analysis is incomplete")
	} else {
		if err := baseline.Of(hazard.List(rep.Findings)).Write(c.absolute(c.writeBaseline)); err != nil {
			return 0, err
		}
		c.warn("recorded %s in %s", report.Plural(len(rep.Findings), "finding"), c.writeBaseline)
		rep.Findings, rep.Known = nil, len(rep.Findings)
	}
	if err := format.Write(c.stdout, rep); err != nil {
		return 0, err
	}
	return c.conclude(rep.Problems, clean), nil
}
