package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/directive"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
	"github.com/chargeonce/chargeonce/analyzers/internal/suite"
)

func usage() string {
	return `chargeonce finds the paths on which a Go service charges twice through Stripe.

Usage:
  chargeonce [flags] [packages]        check the packages, by default ./...
  chargeonce audit [flags] [packages]  list each payment flow and what protects it
  chargeonce why [flags] FILE:LINE     show the evidence on the flows through a line
  chargeonce explain [rules]           print the rules' pages, or list the rules
  go vet -vettool=$(which chargeonce) [packages]

Flags of a check, an audit and why:
  -C dir                run in dir, and print paths from there
  -tags list            build tags, separated by commas
  -config file          read file, not the nearest .chargeonce.yml

Flags of a check:
  -format name          text (the default), json, sarif, github, markdown or checkstyle
  -enable rules         turn rules on, separated by commas
  -disable rules        turn rules off
  -fail-on level        error (the default), warning or never
  -new-from-rev rev     report only what is new since the merge base with rev
  -baseline file        report only what is not in file
  -write-baseline file  record the findings in file, and exit with status 0
  -fix                  make the mechanical fixes, and report what is left
  -diff                 print those fixes as a patch, and change nothing
  -version              print the version

Flags of an audit:
  -format name          text (the default), json or markdown
  -all                  also list the Stripe writes that move no money

Rules:
` + ruleList() + `
To accept a finding, write on its line or the one above:
  //chargeonce:ignore RULE[,RULE] reason

Exit status:
  0  nothing at or above -fail-on
  1  findings
  2  the job could not be done in full; standard error says why
`
}

func ruleList() string {
	var b strings.Builder
	for _, r := range suite.All() {
		summary, _, _ := strings.Cut(r.Doc(), "\n")
		if r.OptIn {
			summary += " (off by default)"
		}
		fmt.Fprintf(&b, "  %-14s %s\n", r.Name, strings.TrimPrefix(summary, "report "))
	}
	return b.String()
}

func (c *command) explain() error {
	if len(c.args) == 0 {
		_, err := fmt.Fprintf(c.stdout, "The rules report:\n%s\nRun chargeonce explain RULE for a rule's page.\n",
			ruleList())
		return err
	}
	rules := append(suite.All(), directive.Rule())
	var pages []string
	for _, name := range c.args {
		i := slices.IndexFunc(rules, func(r rule.Rule) bool { return r.Name == name })
		if i < 0 {
			return rule.CheckName(name)
		}
		pages = append(pages, rules[i].Page)
	}
	_, err := io.WriteString(c.stdout, strings.Join(pages, "\n"))
	return err
}
