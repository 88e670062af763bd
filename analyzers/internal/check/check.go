package check

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/directive"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// A Checker runs rules over a program, and keeps track of the ignore directives
// that they use.
type Checker struct {
	// Suppressed counts the findings that directives have taken out so far.
	Suppressed int
	// Excluded counts those that the exclude setting has, and those in generated code
	// that nothing calls.
	Excluded int

	program   *Program
	config    *config.Config
	selection selection
	foreign   map[string]string    // for a file that is not the user's to edit, what it is
	ignores   map[string][]*ignore // by file
	ran       []string
}

const dependency = "a dependency"

type ignore struct {
	directive.Directive
	used bool
}

// New returns a Checker that reports on the files for which selected is true.
func New(p *Program, c *config.Config, selected func(file string) bool) *Checker {
	k := &Checker{
		program: p,
		config:  c,
		foreign: map[string]string{},
		ignores: map[string][]*ignore{},
	}
	for _, file := range p.Generated {
		k.foreign[file] = "generated code"
	}
	for _, file := range p.Borrowed {
		k.foreign[file] = dependency
	}
	k.selection = newSelection(p.Flows, func(file string) bool {
		return k.foreign[file] != dependency && selected(file)
	})
	for _, comment := range p.Directives {
		if d, err := directive.Parse(comment); err == nil && d.Verb == directive.Ignore {
			k.ignores[d.File] = append(k.ignores[d.File], &ignore{Directive: d})
		}
	}
	return k
}

// Run returns the findings of one rule that are to be reported.
func (k *Checker) Run(r rule.Rule) []finding.Finding {
	k.ran = append(k.ran, r.Name)
	settings := settingsOf(k.config)
	r = k.onEditableLines(r)

	// A finding may stand for several Stripe calls. Taking paths out before they
	// are merged keeps a directive on one call from hiding the others.
	var open, ignored []*payment.Flow
	for _, path := range k.program.Flows {
		if len(r.Check(path, settings)) > 0 && k.suppress(r.Name, path.Call.Position) {
			ignored = append(ignored, path)
		} else {
			open = append(open, path)
		}
	}
	for _, f := range rule.Findings(r, ignored, settings) {
		if k.suppress(r.Name, f.Position); k.wanted(f) {
			k.Suppressed++
		}
	}

	var kept []finding.Finding
	for _, f := range rule.Findings(r, open, settings) {
		suppressed := k.suppress(r.Name, f.Position)
		switch {
		case !k.concerns(f):
		case config.Excluded(k.config, f.File):
			k.Excluded++
		case suppressed:
			k.Suppressed++
		default:
			f.Severity = config.SeverityOf(k.config, f.Rule, f.Severity)
			kept = append(kept, f)
		}
	}
	return kept
}

// settingsOf returns the part of c that rules read.
func settingsOf(c *config.Config) rule.Settings {
	return rule.Settings{RequireKey: c.RequireKey, UnrestrictedKeys: c.UnrestrictedKeys}
}

// suppress reports whether a directive covers a position, and marks all that do as used.
func (k *Checker) suppress(rule string, at finding.Position) bool {
	covered := false
	for _, d := range k.ignores[at.File] {
		if d.Ignores(rule, at) {
			d.used, covered = true, true
		}
	}
	return covered
}

func (k *Checker) wanted(f finding.Finding) bool {
	return k.concerns(f) && !config.Excluded(k.config, f.File)
}

func (k *Checker) concerns(f finding.Finding) bool {
	return config.Reports(k.config, config.SeverityOf(k.config, f.Rule, f.Severity)) && k.selection.holds(f)
}

// Flows returns the flows that pass through a selected file.
func (k *Checker) Flows() []*payment.Flow {
	return slices.DeleteFunc(slices.Clone(k.program.Flows), func(path *payment.Flow) bool {
		return k.selection.entry(path) == ""
	})
}

// Packages counts the packages that have a selected file.
func (k *Checker) Packages() int {
	n := 0
	for _, files := range k.program.Files {
		if slices.ContainsFunc(files, k.selection.selected) {
			n++
		}
	}
	return n
}

// Calls counts the payment calls that Flows lead to.
func (k *Checker) Calls() int {
	calls := map[finding.Position]bool{}
	for _, path := range k.Flows() {
		if path.Call.Payment {
			calls[path.Call.Position] = true
		}
	}
	return len(calls)
}

// Secrets returns the places where one of rules sees a credential, whether or
// not it is on and whatever is suppressed.
func (k *Checker) Secrets(rules []rule.Rule) []finding.Position {
	var places []finding.Position
	for _, r := range rules {
		for _, path := range k.program.Flows {
			for _, f := range r.Check(path, settingsOf(k.config)) {
				if f.Secret {
					places = append(places, f.Position)
					for _, step := range f.Trace {
						places = append(places, step.Position)
					}
				}
			}
		}
	}
	return places
}
