// Package rule defines what a rule is, and turns payment flows into findings. It
// also holds the words that the rules share.
package rule

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A Rule judges payment flows one at a time.
type Rule struct {
	Name  string
	Page  string // its manual page, in Markdown
	OptIn bool   // it is off unless asked for
	Check func(*payment.Flow, Settings) []finding.Finding
}

// Settings are the parts of the configuration that rules read.
type Settings struct {
	RequireKey       bool     // a keyless payment call is an error in no scope too
	UnrestrictedKeys []string // environment variables that hold an unrestricted API key
}

// Names returns the name of every rule. Directives and settings are checked
// against it, even in a program that holds only one of the rules.
func Names() []string {
	return []string{
		"stablekey", "missingkey", "retryclaim", "consumerclaim", "txclaim",
		"tickerlock", "keyreuse", "spendcap", "retrydecline", "weakened", "keychange",
	}
}

// CheckName returns an error that lists the rules, unless name is one of them.
func CheckName(name string) error {
	if slices.Contains(Names(), name) {
		return nil
	}
	return fmt.Errorf("unknown rule %q; the rules are %s", name, strings.Join(Names(), ", "))
}
