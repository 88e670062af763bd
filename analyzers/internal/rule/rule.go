// Package rule defines what a rule is, and turns payment paths into findings.
package rule

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A Rule judges payment paths one at a time.
type Rule struct {
	Name  string
	Page  string // its manual page, in Markdown
	OptIn bool   // it is off unless asked for
	Check func(*payment.Path, Settings) []finding.Finding
}

// Settings are the parts of the configuration that rules read.
type Settings struct {
	RequireKey       bool     // a keyless payment call is reported in no scope too
	UnrestrictedKeys []string // environment variables that hold an unrestricted API key
}
