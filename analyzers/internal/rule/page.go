package rule

import "slices"

// URL returns the address of a rule's page. Findings under any other name are
// about directives.
func URL(name string) string {
	if !slices.Contains(Names(), name) {
		name = "internal/directive"
	}
	return "https://github.com/chargeonce/chargeonce/blob/HEAD/analyzers/" + name + "/README.md"
}
