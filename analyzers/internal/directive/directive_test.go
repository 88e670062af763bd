package directive

import (
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

var samples = []struct {
	text   string
	target digest.Symbol
	want   string // the verb and rules, or the start of the error
}{
	{"ignore stablekey a one-off script", "", "ignore stablekey"},
	{"ignore stablekey,txclaim both are known", "", "ignore stablekey txclaim"},
	{"ignore stablekey, txclaim both are known", "", "ignore stablekey txclaim"},
	{"ignore\tspendcap\t-- 内部\r", "", "ignore spendcap"},
	{"ignore stablekey", "", "ignore directive gives no reason"},
	{"ignore stablekey // --", "", "ignore directive gives no reason"},
	{"ignore stablekey txclaim", "", "ignore directive gives no reason"},
	{"ignore stablekey, txclaim", "", "ignore directive gives no reason"},
	{"ignore", "", "ignore directive names no rule"},
	{"ignore all too noisy", "", `ignore directive names an unknown rule "all"`},
	{"ignore stablekey,,txclaim why", "", `ignore directive names an unknown rule ""`},
	{"claim", "p:T.M", "claim"},
	{"retry backs off for a minute", "p:F", "retry"},
	{"claim", "", "//chargeonce:claim belongs in the doc comment"},
	{"Claim", "p:T.M", "claim"},
	{"", "", `unknown directive ""`},
}

func TestParse(t *testing.T) {
	for _, s := range samples {
		d, err := Parse(digest.Directive{Text: s.text, Target: s.target})
		if err != nil {
			if !strings.HasPrefix(err.Error(), s.want) || slices.Contains(Kinds(), s.want) {
				t.Errorf("Parse(%q): %v, want %s", s.text, err, s.want)
			}
		} else if got := strings.Join(append([]string{d.Verb}, d.Rules...), " "); got != s.want {
			t.Errorf("Parse(%q) = %s, want %s", s.text, got, s.want)
		}
	}
}

func TestEveryKindHasARole(t *testing.T) {
	for _, kind := range Kinds() {
		if _, err := catalog.Declared(kind, "example.com/p:F"); err != nil {
			t.Error(err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, s := range samples {
		f.Add(s.text, s.target != "")
	}
	f.Fuzz(func(t *testing.T, text string, onFunction bool) {
		comment := digest.Directive{Text: text}
		if onFunction {
			comment.Target = "p:F"
		}
		d, err := Parse(comment)
		switch {
		case err != nil:
			if d.Verb != "" || d.Rules != nil || strings.ContainsAny(err.Error(), "\r\n\x1b") {
				t.Fatalf("got %+v with the error %q", d, err)
			}
		case d.Verb == Ignore:
			if len(d.Rules) == 0 || len(strings.Fields(text)) < 3 {
				t.Fatalf("accepted %q, which lacks a rule or a reason", text)
			}
			for _, name := range d.Rules {
				if rule.CheckName(name) != nil || !strings.Contains(text, name) {
					t.Fatalf("read the rule %q in %q", name, text)
				}
			}
		case !onFunction || !slices.Contains(Kinds(), d.Verb) || d.Rules != nil:
			t.Fatalf("read %q as %+v", text, d)
		}
	})
}
