// Package analyzers is the chargeonce suite, which finds the paths on which a Go
// service charges a customer twice through Stripe.
//
// Give a driver either the whole of one list from this package, or any of the
// Analyzer variables of the rule packages below it. The two cannot be mixed,
// because they declare the same fact types.
package analyzers

import (
	"path/filepath"

	"golang.org/x/tools/go/analysis"

	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/driver"
	"github.com/chargeonce/chargeonce/analyzers/internal/suite"
)

// A Config holds the settings of .chargeonce.yml, which docs/configuration.md
// describes. The zero Config is the default one.
type Config = config.Config

// All returns the suite, under the .chargeonce.yml that is in or above the
// working directory when it first runs.
//
// There is an analyzer for each rule, which does nothing if the rule is off, and
// one called chargeonce, which reports malformed directives and whatever kept the
// analysis from finishing. A diagnostic's Category is its severity.
func All() []*analysis.Analyzer {
	return suite.Analyzers(driver.New(driver.FindConfig))
}

// New is like [All], but takes its settings from c and reads no file.
func New(c Config) ([]*analysis.Analyzer, error) {
	if err := config.Validate(&c); err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(c.Dir)
	if err != nil {
		return nil, err
	}
	c.Dir = dir
	return suite.Analyzers(driver.New(func() (*Config, error) { return &c, nil })), nil
}
