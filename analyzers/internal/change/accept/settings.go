package accept

import (
	"maps"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/diff"
	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// A Setting is an entry by which today's configuration reports less than the base's.
type Setting struct {
	Item
	// Hides reports whether it takes a finding out. It is nil if it works in another way.
	Hides func(finding.Finding) bool
}

// Settings compares two configurations. File is where today's is, or where the
// base's was if there is none today.
func Settings(old, current *config.Config, rules []rule.Rule, file string, d *diff.Diff) []Setting {
	var all []Setting
	add := func(what, value string, hides func(finding.Finding) bool) {
		s := Setting{Item: Item{What: what}, Hides: hides}
		s.Position, s.Reason = locate(file, value, d)
		if hides == nil {
			s.Flows = Uncounted
		}
		all = append(all, s)
	}

	for _, pattern := range without(current.Exclude, old.Exclude) {
		alone := &config.Config{Dir: current.Dir, Exclude: []string{pattern}}
		add("exclude "+pattern, pattern, func(f finding.Finding) bool { return config.Excluded(alone, f.File) })
	}
	for _, r := range rules {
		if config.Enabled(old, r) && !config.Enabled(current, r) {
			add("disable "+r.Name, r.Name, func(f finding.Finding) bool { return f.Rule == r.Name })
		}
	}
	for _, r := range rules {
		name := r.Name
		lowered := func(s finding.Severity) bool {
			return config.SeverityOf(current, name, s) < config.SeverityOf(old, name, s)
		}
		if lowered(finding.Error) || lowered(finding.Warning) {
			add("lower the severity of "+name, name, func(f finding.Finding) bool {
				return f.Rule == name && lowered(f.Severity)
			})
		}
	}
	if config.Reports(old, finding.Warning) && !config.Reports(current, finding.Warning) {
		add("min-severity error", "min-severity", func(f finding.Finding) bool { return f.Severity == finding.Warning })
	}
	if old.RequireKey && !current.RequireKey {
		add("require-key off", "require-key", nil)
	}
	for _, path := range without(old.Modules, current.Modules) {
		add("drop module "+path, path, nil)
	}
	if len(current.Schema) < len(old.Schema) {
		for _, path := range without(old.Schema, current.Schema) {
			add("drop schema "+path, path, nil)
		}
	}
	for _, name := range without(old.UnrestrictedKeys, current.UnrestrictedKeys) {
		add("drop unrestricted key "+name, name, nil)
	}
	for _, kind := range slices.Sorted(maps.Keys(Declared(old, current))) {
		before, now := old.Functions[kind], current.Functions[kind]
		switch {
		case reassures(kind):
			for _, symbol := range without(now, before) {
				add(declaration(kind, symbol), symbol, nil)
			}
		case len(now) < len(before): // or else they may have been renamed
			for _, symbol := range without(before, now) {
				add("no longer "+declaration(kind, symbol), symbol, nil)
			}
		}
	}
	return all
}

// Declared returns the functions that either configuration declares. The base
// is analysed with them all, since a function may have another name there.
func Declared(old, current *config.Config) map[string][]string {
	all := map[string][]string{}
	maps.Copy(all, current.Functions)
	for kind, symbols := range old.Functions {
		all[kind] = slices.Concat(all[kind], without(symbols, all[kind]))
	}
	return all
}

func without(list, others []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(s string) bool { return slices.Contains(others, s) })
}

// locate returns the added line of a YAML file that holds a value, and the comment
// on it or above it. With no such line it returns the file's first.
func locate(file, value string, d *diff.Diff) (finding.Position, string) {
	top := finding.Position{File: file, Line: 1, Column: 1}
	first, ok := d.Line(top)
	if !ok {
		return top, ""
	}
	above := ""
	for _, line := range first.File.All() {
		code, comment, _ := strings.Cut(" "+strings.TrimSpace(line.Text()), " #")
		comment = strings.TrimSpace(comment)
		switch {
		case !line.Changed():
			above = ""
		case code == "":
			above = strings.TrimSpace(above + " " + comment)
		case strings.Contains(code, value) && comment != "":
			return line.Position(), comment
		case strings.Contains(code, value):
			return line.Position(), above
		case !strings.HasSuffix(code, ":"): // a comment above a key speaks of its first value too
			above = ""
		}
	}
	return top, ""
}
