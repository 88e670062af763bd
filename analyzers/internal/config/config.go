// Package config defines the settings that every driver shares, and reads them
// from .chargeonce.yml.
package config

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/chargeonce/chargeonce/analyzers/internal/directive"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// version is that of the schema.
const version = 1

// A Config holds the settings. The zero Config is the default one.
//
// The type is public under another name, so what only the drivers need of it is
// in functions rather than methods.
type Config struct {
	// Version is 1, or zero for the same.
	Version int `json:"version"`

	// Enable and Disable turn rules on and off by name.
	Enable  []string `json:"enable"`
	Disable []string `json:"disable"`

	// MinSeverity is the lowest severity to report: "warning", the default, or "error".
	MinSeverity string `json:"min-severity"`

	// Severity gives all the findings of a rule one severity: "warning" or "error".
	Severity map[string]string `json:"severity"`

	// RequireKey makes a keyless payment call an error even where no code repeats it.
	RequireKey bool `json:"require-key"`

	// Exclude holds patterns for the files and folders under Dir in which nothing
	// is reported. They are as for [path.Match], and "**" stands for any folders.
	Exclude []string `json:"exclude"`

	// Modules holds the paths of other modules to analyse as the user's own.
	Modules []string `json:"modules"`

	// Functions declares what the code cannot show. Each key is the name of a
	// directive, and each symbol is "import/path:Func" or "import/path:Type.Method".
	Functions map[string][]string `json:"functions"`

	// UnrestrictedKeys names the environment variables whose API key spendcap reports.
	UnrestrictedKeys []string `json:"unrestricted-keys"`

	// Schema names migrations and schema files that are not found by themselves,
	// as files, folders or patterns for [path.Match] that start from Dir.
	Schema []string `json:"schema"`

	// Dir is the folder that Exclude and Schema start from, by default the working directory.
	Dir string `json:"-"`

	schemaRoot string // in a copy of the tree, the counterpart of the repository's top
}

// A valueError is a fault in one value of a setting.
type valueError struct {
	key, value string
	err        error
}

func (e *valueError) Error() string { return e.key + ": " + e.err.Error() }

// Validate returns an error for the first setting that makes no sense.
func Validate(c *Config) error {
	type check struct {
		key    string
		values []string
		test   func(string) error
	}
	kinds := slices.Sorted(maps.Keys(c.Functions))
	checks := []check{
		{"version", []string{fmt.Sprint(c.Version)}, c.checkVersion},
		{"enable", c.Enable, rule.CheckName},
		{"disable", c.Disable, c.checkDisabled},
		{"min-severity", []string{cmp.Or(c.MinSeverity, "warning")}, checkSeverity},
		{"severity", slices.Sorted(maps.Keys(c.Severity)), rule.CheckName},
		{"severity", slices.Sorted(maps.Values(c.Severity)), checkSeverity},
		{"exclude", c.Exclude, checkPattern},
		{"modules", c.Modules, module.CheckImportPath},
		{"functions", kinds, checkKind},
		{"unrestricted-keys", c.UnrestrictedKeys, checkVariable},
		{"schema", c.Schema, checkSchemaPath},
	}
	for _, kind := range kinds {
		checks = append(checks, check{"functions", c.Functions[kind], checkSymbol})
	}
	for _, check := range checks {
		for _, value := range check.values {
			if err := check.test(value); err != nil {
				return &valueError{check.key, value, err}
			}
		}
	}
	return nil
}

func (c *Config) checkVersion(text string) error {
	if c.Version != 0 && c.Version != version {
		return fmt.Errorf("this chargeonce reads version %d, not %s", version, text)
	}
	return nil
}

func (c *Config) checkDisabled(name string) error {
	if slices.Contains(c.Enable, name) {
		return fmt.Errorf("%s is also enabled", name)
	}
	return rule.CheckName(name)
}

func checkSeverity(name string) error {
	if name != finding.Warning.String() && name != finding.Error.String() {
		return fmt.Errorf("want warning or error, not %q", name)
	}
	return nil
}

func checkKind(kind string) error {
	if !slices.Contains(directive.Kinds(), kind) {
		return fmt.Errorf("unknown kind %q; the kinds are %s", kind, strings.Join(directive.Kinds(), ", "))
	}
	return nil
}

func checkSymbol(text string) error {
	path, owner, name := digest.Symbol(text).Split()
	if module.CheckImportPath(path) != nil || !token.IsIdentifier(name) ||
		owner != "" && !token.IsIdentifier(owner) || digest.NewSymbol(path, owner, name) != digest.Symbol(text) {
		return fmt.Errorf("bad symbol %q; write import/path:Func or import/path:Type.Method", text)
	}
	return nil
}

// checkVariable never repeats the text, which may be a key put here by mistake.
func checkVariable(name string) error {
	if name == "" || strings.ContainsAny(name, "$= \t") || strings.HasPrefix(name, "sk_") {
		return errors.New("want the name of an environment variable, such as STRIPE_SECRET_KEY")
	}
	return nil
}

// Switch turns a rule on or off, whatever c said of it before.
func Switch(c *Config, name string, on bool) {
	same := func(other string) bool { return other == name }
	c.Enable, c.Disable = slices.DeleteFunc(c.Enable, same), slices.DeleteFunc(c.Disable, same)
	if on {
		c.Enable = append(c.Enable, name)
	} else {
		c.Disable = append(c.Disable, name)
	}
}

// Enabled reports whether a rule runs under c.
func Enabled(c *Config, r rule.Rule) bool {
	return (!r.OptIn || slices.Contains(c.Enable, r.Name)) && !slices.Contains(c.Disable, r.Name)
}

// SeverityOf returns the severity under c of a finding to which its rule gives s.
func SeverityOf(c *Config, rule string, s finding.Severity) finding.Severity {
	switch c.Severity[rule] {
	case finding.Error.String():
		return finding.Error
	case finding.Warning.String():
		return finding.Warning
	}
	return s
}

// Reports reports whether c asks for findings of a severity.
func Reports(c *Config, s finding.Severity) bool {
	return s == finding.Error || c.MinSeverity != finding.Error.String()
}

// Stamp returns a short hash of c, for the keys of other programs' caches.
func Stamp(c *Config) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", *c))
	return hex.EncodeToString(sum[:12])
}
