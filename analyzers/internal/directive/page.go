package directive

import (
	_ "embed"

	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// Name stands in the place of a rule's name in a finding about a directive.
const Name = "directive"

//go:embed README.md
var page string

// Rule describes findings about directives in the way that reports describe
// rules. It has no Check, and can be neither turned off nor ignored.
func Rule() rule.Rule { return rule.Rule{Name: Name, Page: page} }
