package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/baseline"
	"github.com/chargeonce/chargeonce/analyzers/internal/change/hazard"
	"github.com/chargeonce/chargeonce/analyzers/internal/change/revision"
	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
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

// subtract takes out of a run's report what is not new, and adds what the
// comparison with the base revision shows.
func (c *command) subtract(h *history, r *run, change *change, rep *report.Report) {
	if c.baseline == "" && change == nil {
		return
	}
	// Findings outside the patterns count too, or what excuses them would be left for others.
	all, _ := r.findings(everyFile)
	hazards := hazard.List(all)
	owed, stale := h.baseline.Compare(hazards)
	h.notes = c.baselineNotes(h.baseline, stale, r)

	if change != nil {
		h.notes = append(h.notes, change.notes...)
		for i, ways := range change.Owed(change.hazards, hazards) {
			owed[i] = min(owed[i], ways)
		}
	}
	fresh := r.newFindings(all, hazards, owed, change)
	rep.Findings, rep.Known = fresh, max(len(rep.Findings)-len(fresh), 0)
	if change != nil {
		change.review(r, rep)
	}
}

// newFindings returns the findings that have a hazard with ways that are owed.
// The rules run again on the flows of those alone, so that a finding on a shared
// Stripe call shows the trigger that is new, and not one that is known.
func (r *run) newFindings(all []finding.Finding, hazards []hazard.Hazard, owed []int, c *change) []finding.Finding {
	type fingerprint struct{ rule, id string }
	type pair struct {
		trigger string
		call    finding.Position
	}
	isNew, newPairs, moreWays := map[fingerprint]bool{}, map[pair]bool{}, map[fingerprint]hazard.Hazard{}
	var fresh []finding.Finding
	for i, h := range hazards {
		switch {
		case owed[i] == 0:
		case h.Call.File == "": // it is about a directive
			if r.selected(h.At.File) {
				fresh = append(fresh, all[h.Finding])
			}
		default:
			isNew[fingerprint{h.Rule, h.ID}], newPairs[pair{h.Trigger, h.Call}] = true, true
			if owed[i] < h.Ways {
				moreWays[fingerprint{h.Rule, h.ID}] = h
			}
		}
	}

	program, again := *r.program, *r
	program.Flows, again.program = nil, &program
	flowOf := map[pair]*payment.Flow{}
	for _, flow := range r.program.Flows {
		if p := (pair{rule.TriggerID(flow.Trigger), flow.Call.Position}); newPairs[p] {
			program.Flows = append(program.Flows, flow)
			if flowOf[p] == nil || flow.Ways > flowOf[p].Ways {
				flowOf[p] = flow
			}
		}
	}
	found, _ := again.findings(r.selected)
	for _, f := range found {
		i := slices.IndexFunc(f.Fingerprints, func(fp finding.Fingerprint) bool {
			return len(fp.Origins) > 0 && isNew[fingerprint{f.Rule, fp.ID}]
		})
		if i < 0 {
			continue
		}
		if h, ok := moreWays[fingerprint{f.Rule, f.Fingerprints[i].ID}]; ok {
			detail := finding.Detail{
				Label: "new", Text: fmt.Sprintf("%d ways lead to the call, and not all are known", h.Ways),
			}
			if c != nil {
				detail.Position = c.NewCall(flowOf[pair{h.Trigger, h.Call}])
			}
			f.Details = append(slices.Clip(f.Details), detail)
		}
		fresh = append(fresh, f)
	}
	sortFindings(fresh)
	return fresh
}

// baselineNotes says what a baseline needs: a rewrite, or the removal of entries.
func (c *command) baselineNotes(known baseline.Baseline, stale []baseline.Entry, r *run) []string {
	var notes []string
	for _, entry := range stale {
		if len(r.problems) == 0 && mayReport(r.config, entry) {
			notes = append(notes, fmt.Sprintf("%s:%d: no longer found: %s", c.baseline, entry.Line, entry.Describe()))
		}
	}
	if known.Outdated() {
		notes = append(notes, fmt.Sprintf("%s is in format 1, which also excuses new ways to a known hazard; "+
			"rewrite it on the main branch with -write-baseline %[1]s", c.baseline))
	}
	return notes
}

// mayReport reports whether a run would have seen an entry's hazard.
func mayReport(cfg *config.Config, entry baseline.Entry) bool {
	isOn := slices.ContainsFunc(enabledRules(cfg), func(r rule.Rule) bool { return r.Name == entry.Rule })
	isShown := config.Reports(cfg, config.SeverityOf(cfg, entry.Rule, entry.Severity))
	return (isOn || !slices.Contains(rule.Names(), entry.Rule)) && isShown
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
