package cli

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/accept"
	"github.com/chargeonce/chargeonce/analyzers/internal/change/baseline"
	"github.com/chargeonce/chargeonce/analyzers/internal/change/cause"
	"github.com/chargeonce/chargeonce/analyzers/internal/change/compare"
	"github.com/chargeonce/chargeonce/analyzers/internal/change/diff"
	"github.com/chargeonce/chargeonce/analyzers/internal/change/hazard"
	"github.com/chargeonce/chargeonce/analyzers/internal/change/revision"
	"github.com/chargeonce/chargeonce/analyzers/internal/check"
	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/directive"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/load"
	"github.com/chargeonce/chargeonce/analyzers/internal/suite"
)

// A change is the working tree beside its base revision.
type change struct {
	*compare.Comparison
	hazards []hazard.Hazard // of the base

	baseConfig *config.Config        // as its file has it
	settings   []accept.Setting      // those that the change relaxes
	directives []directive.Directive // those that it adds
	malformed  []finding.Finding     // about directives in SQL
	entries    []accept.Item         // about the baseline
	notes      []string              // for standard error
}

// analyzeChange analyses the working tree and, unless base is nil, compares it with that
// revision. The two are linked at the same time, since linking uses one processor.
func (c *command) analyzeChange(ctx context.Context, cfg *config.Config, base *revision.Base) (*run, *change, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	current := sync.OnceValues(func() (*run, error) {
		return c.analyze(ctx, cfg, load.Request{Dir: c.dir, Patterns: c.args})
	})
	if base == nil {
		r, err := current()
		return r, nil, err
	}
	go func() {
		if _, err := current(); err != nil {
			cancel()
		}
	}()
	ch, failure := c.compareWithBase(ctx, base, cfg, current)
	r, err := current()
	return r, ch, cmp.Or(err, failure)
}

// compareWithBase analyses the base revision, and matches its flows with those of a
// run that is under way.
func (c *command) compareWithBase(
	ctx context.Context, base *revision.Base, cfg *config.Config, current func() (*run, error),
) (*change, error) {
	file := config.Locate(c.dir, c.configFile)
	today, err := config.Read(file) // without the flags, which are no part of the change
	if err != nil {
		return nil, err
	}
	ch := new(change)
	ch.notes, err = base.Analyze(ctx, func(ctx context.Context, folder revision.Folder) error {
		root := revision.Root(c.dir)
		var baseFile string
		ch.baseConfig, baseFile = baseConfig(folder, file)
		names := folder.Sources()
		if name, err := filepath.Rel(root, file); err == nil && filepath.IsLocal(name) {
			names = append(slices.Clip(names), filepath.ToSlash(name))
		}
		d := diff.Trees(folder.Top, root, names)

		old, incomplete := c.analyzeBase(ctx, folder, cfg, ch.baseConfig)
		found, _ := old.findings(everyFile)
		ch.hazards = hazard.List(found)
		r, err := current()
		if err != nil {
			return err
		}
		ch.Comparison = compare.Flows(old.program.Flows, r.program.Flows, d)

		ch.settings = accept.Settings(ch.baseConfig, today, suite.All(), cmp.Or(file, d.Counterpart(baseFile)), d)
		oldSQL, newSQL := sqlDirectives(d.Old, old), sqlDirectives(d.New, r)
		ch.directives = accept.Directives(
			slices.Concat(old.program.Directives, oldSQL), slices.Concat(r.program.Directives, newSQL), d)
		ch.malformed = accept.Malformed(newSQL)
		ch.entries = c.addedEntries(folder)
		return incomplete
	})
	return ch, err
}

// baseConfig returns the configuration of the base, and its file. One that cannot
// be read counts as the default, so that all of today's is shown as new.
func baseConfig(folder revision.Folder, today string) (*config.Config, string) {
	file := config.Locate(folder.Dir, "")
	if today != "" {
		if cfg, err := config.Read(folder.Path(today)); err == nil {
			return cfg, folder.Path(today)
		}
	}
	if cfg, err := config.Read(file); err == nil && strings.HasPrefix(file, folder.Top) {
		return cfg, file
	}
	return new(config.Config), ""
}

// analyzeBase analyses the base whole, since the patterns may name a package that
// it lacks. It returns a run even with an error, which says what is missing from it.
func (c *command) analyzeBase(ctx context.Context, folder revision.Folder, today, own *config.Config) (*run, error) {
	cfg := *today
	config.Relocate(&cfg, c.dir, folder.Path)
	// The change may have renamed what the settings name, so the base gets its own too.
	cfg.Functions = accept.Declared(own, today)
	for _, pattern := range own.Schema {
		cfg.Schema = append(cfg.Schema, filepath.Join(own.Dir, pattern))
	}
	cfg.Schema = slices.Compact(slices.Sorted(slices.Values(cfg.Schema)))

	empty := &run{config: &cfg, program: new(check.Program)}
	if folder.Absent {
		return empty, nil
	}
	r, err := c.analyze(ctx, &cfg, load.Request{Dir: folder.Dir, Env: folder.Env})
	switch {
	case err != nil:
		return empty, err
	case len(r.problems) > 0:
		return r, errors.New(strings.Join(r.problems, "; "))
	}
	return r, nil
}

// sqlDirectives leaves out generated files, into which sqlc copies comments.
func sqlDirectives(files []*diff.File, r *run) []digest.Directive {
	return accept.InSQL(files, func(file string) bool { return slices.Contains(r.program.Generated, file) })
}

// addedEntries describes what the change adds to the file of -baseline.
func (c *command) addedEntries(folder revision.Folder) []accept.Item {
	if c.baseline == "" {
		return nil
	}
	file := c.absolute(c.baseline)
	old, _ := baseline.Read(folder.Path(file)) // the base may have none
	current, _ := baseline.Read(file)
	added := current.Beyond(old)
	if len(added) == 0 {
		return nil
	}
	return []accept.Item{{
		Position: finding.Position{File: file, Line: added[0].Line, Column: 1},
		What:     "record " + report.Plural(len(added), "more hazard") + " in the baseline",
		Flows:    accept.Uncounted,
	}}
}

// review adds to a report the findings of the rules that judge a change, the
// flows that it changes and what it accepts.
func (ch *change) review(r *run, rep *report.Report) {
	ch.Keep(func(flow *payment.Flow) bool {
		return slices.ContainsFunc(flow.Route, func(s finding.Step) bool {
			return r.selected(ch.Diff.Counterpart(s.File))
		})
	})
	var all []finding.Finding // before anything is accepted, one for each flow
	for _, rule := range suite.ChangeRules() {
		var kept []compare.Verdict
		enabled := config.Enabled(r.config, rule.Rule)
		for _, v := range rule.Judge(ch.Comparison) {
			all = append(all, compare.Findings(rule, []compare.Verdict{v})...)
			if config.Excluded(r.config, v.File) {
				v.Position = cause.Entry(v.Flow)
			}
			ignores := func(d directive.Directive) bool {
				return covers(d, rule.Name, v.Position, v.Flow.Call.Position)
			}
			severity := config.SeverityOf(r.config, rule.Name, v.Severity)
			switch {
			case !enabled || !config.Reports(r.config, severity) || config.Excluded(r.config, v.File):
			case slices.ContainsFunc(ch.directives, ignores):
				rep.Suppressed++
			default:
				kept = append(kept, v)
			}
		}
		if enabled {
			rep.Rules = append(rep.Rules, rule.Rule)
		}
		rep.Findings = append(rep.Findings, compare.Findings(rule, kept)...)
	}
	rep.Findings = append(rep.Findings, ch.malformed...)
	sortFindings(rep.Findings)
	rep.Change = report.Change{Flows: ch.Differences(), Accepted: ch.accepted(r, all)}
}

// covers reports whether a directive is on a finding's line or on its Stripe call.
func covers(d directive.Directive, rule string, at, call finding.Position) bool {
	return d.Ignores(rule, at) || d.Ignores(rule, call)
}

// accepted lists what the change accepts, and counts the flows that each item
// takes out of some findings and of those that the run would have without it.
func (ch *change) accepted(r *run, found []finding.Finding) []accept.Item {
	if len(ch.directives)+len(ch.settings) == 0 {
		return ch.entries
	}
	program, cfg, strict := *r.program, *r.config, *r
	strict.program, strict.config = &program, &cfg
	program.Directives = slices.DeleteFunc(slices.Clone(program.Directives), func(comment digest.Directive) bool {
		return slices.ContainsFunc(ch.directives, func(d directive.Directive) bool { return d.Directive == comment })
	})
	old := ch.baseConfig
	cfg.Exclude, cfg.Enable, cfg.Disable, cfg.MinSeverity = old.Exclude, old.Enable, old.Disable, old.MinSeverity
	hidden, _ := strict.findings(r.selected)
	found = append(found, hidden...)
	hazards := hazard.List(found)
	count := func(hides func(hazard.Hazard) bool) int {
		flows := map[finding.Origin]bool{}
		for _, h := range hazards {
			if h.Call.File != "" && hides(h) {
				flows[finding.Origin{Trigger: h.Trigger, Call: h.Call}] = true
			}
		}
		return len(flows)
	}

	var items []accept.Item
	for _, d := range ch.directives {
		item, ok := accept.Describe(d)
		if d.Verb == directive.Ignore {
			item.Flows = count(func(h hazard.Hazard) bool { return covers(d, h.Rule, h.At, h.Call) })
		}
		if ok {
			items = append(items, item)
		}
	}
	for _, s := range ch.settings {
		if s.Hides != nil {
			s.Flows = count(func(h hazard.Hazard) bool { return s.Hides(found[h.Finding]) })
		}
		items = append(items, s.Item)
	}
	return append(items, ch.entries...)
}
