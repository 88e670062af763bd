// Package directive reads //chargeonce: comments.
//
//	//chargeonce:ignore RULE[,RULE] reason
//	//chargeonce:KIND [remark]
package directive

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Ignore is the verb that suppresses findings. Every other verb is one of Kinds.
const Ignore = "ignore"

// Kinds returns what a directive or the configuration can declare a function to be.
func Kinds() []string {
	return []string{"claim", "lock", "retry", "consumer", "schedule", "payment", "stable", "unstable"}
}

// A Directive is a well-formed comment.
type Directive struct {
	digest.Directive
	Verb  string
	Rules []string // those that an Ignore names
}

// Parse reads a comment. One that is malformed has no effect, and the error says
// how to mend it.
func Parse(comment digest.Directive) (Directive, error) {
	verb, rest := cutWord(comment.Text)
	verb = strings.ToLower(verb)
	d := Directive{Directive: comment, Verb: verb}
	var err error
	switch {
	case verb == Ignore:
		d.Rules, err = parseIgnore(rest)
	case !slices.Contains(Kinds(), verb):
		err = fmt.Errorf("unknown directive %q; the directives are %s, %s", verb, Ignore, strings.Join(Kinds(), ", "))
	case comment.Target == "":
		err = fmt.Errorf("//chargeonce:%s belongs in the doc comment of a function or an interface method", verb)
	}
	if err != nil {
		return Directive{}, err
	}
	return d, nil
}

func parseIgnore(text string) ([]string, error) {
	const form = "write //chargeonce:ignore RULE[,RULE] reason"
	list, reason := cutWord(text)
	for strings.HasSuffix(list, ",") && reason != "" {
		var more string
		more, reason = cutWord(reason)
		list += more
	}
	if list == "" {
		return nil, errors.New("ignore directive names no rule; " + form)
	}
	rules := strings.Split(list, ",")
	for _, name := range rules {
		if err := rule.CheckName(name); err != nil {
			return nil, fmt.Errorf("ignore directive names an %w", err)
		}
	}
	// Neither a bare "--" nor a second rule that lacks its comma is a reason.
	if !strings.ContainsFunc(reason, isWordy) || slices.Contains(rule.Names(), reason) {
		return nil, errors.New("ignore directive gives no reason; " + form)
	}
	return rules, nil
}

func isWordy(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// Ignores reports whether d suppresses a rule at a position.
func (d Directive) Ignores(rule string, at finding.Position) bool {
	return at.File == d.File && d.First <= at.Line && at.Line <= d.Last && slices.Contains(d.Rules, rule)
}
