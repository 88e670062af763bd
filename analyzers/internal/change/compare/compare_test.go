package compare

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/diff"
	"github.com/chargeonce/chargeonce/analyzers/internal/change/hazard"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// flows makes a flow of each "ADDRESS WAY KEY DEFENCE WAYS". The way is a line
// of the handler. A key of "-" is none, and a defence is one of "claim", "header",
// "check", "unknown" and "-".
func flows(root string, specs ...string) []*payment.Flow {
	var all []*payment.Flow
	for _, spec := range specs {
		var address, key, defence string
		var way, ways int
		if _, err := fmt.Sscan(spec, &address, &way, &key, &defence, &ways); err != nil {
			panic(err)
		}
		handler, call := root+"/"+address+".go", finding.Position{File: root + "/gateway.go", Line: 1}
		f := &payment.Flow{
			Trigger: payment.Trigger{Kind: payment.Route, Name: address, Address: address, Func: "p:" + address},
			Call:    payment.Call{Site: payment.Site{Position: call}, Name: "New", Endpoint: "charge", Payment: true},
			Route:   []finding.Step{{Position: finding.Position{File: handler, Line: way}}, {Position: call}},
			Key:     payment.Key{Text: key, Formula: key, Patterns: []payment.Pattern{{Skeleton: key}}},
			Ways:    ways,
		}
		if key == "-" {
			f.Key = payment.Key{Missing: new(payment.Missing)}
		}
		switch defence {
		case "claim":
			f.Defences = []payment.Defence{{Kind: payment.ClaimDefence}}
		case "header", "check":
			f.Defences = []payment.Defence{{Kind: payment.ClaimDefence, On: payment.OnDelivery}}
		case "unknown":
			f.Replay.Evidence = payment.Unknown
		}
		if defence == "check" {
			f.Defences = append(f.Defences, payment.Defence{Kind: payment.PriorCheck})
		}
		f.Claimed = len(f.Defences) > 0
		f.Replay.Holds = f.Claimed
		f.Repeat.Holds = f.Claimed || key != "-"
		f.Race.Holds = f.Repeat.Holds
		all = append(all, f)
	}
	return all
}

// keyless returns a hazard for each flow with neither a key nor a claim.
func keyless(flows []*payment.Flow) []hazard.Hazard {
	var all []hazard.Hazard
	for _, f := range flows {
		if !f.Repeat.Holds {
			origin := finding.Origin{Trigger: f.Trigger.Address, Call: f.Call.Position, Ways: f.Ways, Severity: finding.Error}
			all = append(all, hazard.Hazard{Rule: "missingkey", ID: "x", Origin: origin, At: f.Call.Position})
		}
	}
	return all
}

func TestChanges(t *testing.T) {
	for _, test := range []struct {
		name, old, current string
		want               string // the losses, key changes and new hazards
		rows               string
	}{
		{"nothing", "a 1 k claim 1, a 2 - - 1", "a 2 - - 1, a 1 k claim 1", "", ""},
		{"claim lost", "a 1 k claim 1", "a 1 k - 1", "a [replay]", "changed a replay: yes -> no, its claim is gone"},
		{"claim unknown", "a 1 k claim 1", "a 1 k unknown 1", "a [replay]?",
			"changed a replay: yes -> unknown, a part of it cannot be followed"},
		{"claim gained", "a 1 k - 1", "a 1 k claim 1", "", "changed a replay: no -> yes; gains claim"},
		{"redundant key lost", "a 1 k claim 1", "a 1 - claim 1", "", "changed a loses its stable key"},
		{"only the header is claimed", "a 1 k claim 1", "a 1 k header 1", "a []", "*"},
		{"traded for a prior check", "a 1 k claim 1", "a 1 k check 1", "", "*"},
		{"key changed", "a 1 k - 1", "a 1 j - 1", "a key", "changed a key: k -> j"},
		{"new trigger", "a 1 - - 1", "a 1 - - 1, b 1 - - 1", "b new", "added b new: repeat no, race no, replay no"},
		{"one trigger for another", "a 1 - - 1", "b 1 - - 1", "b new", "*"},
		{"second way", "a 1 - - 1", "a 1 - - 2", "a new", "changed a ways to the call: 1 -> 2"},
		{"second safe way", "a 1 k claim 1", "a 1 k claim 1, a 2 j claim 1", "", "*"},
		{"a way around the claim", "a 1 k claim 1", "a 1 k claim 1, a 2 j - 1", "a [replay]", "*"},
		{"a way as weak as one that was there", "a 1 k claim 1, a 2 j - 1", "a 1 k claim 1, a 2 j - 1, a 3 i - 1", "", "*"},
		{"a way joins a weaker one", "a 1 k - 1, a 2 k claim 1", "a 1 k - 2", "a [replay]", "*"},
		{"a way parts from a safe one", "a 1 k claim 2, a 3 j - 1", "a 1 k claim 1, a 2 k - 1, a 3 j - 1", "a [replay]", "*"},
		{"two ways trade a claim", "a 1 k - 1, a 2 k claim 1", "a 1 k claim 1, a 2 k - 1", "a [replay]", "*"},
		{"a safe way is deleted", "a 1 k - 1, a 2 k claim 1", "a 1 k - 1", "", "*"},
	} {
		t.Run(test.name, func(t *testing.T) {
			old, current := flows("old", strings.Split(test.old, ",")...), flows("new", strings.Split(test.current, ",")...)
			c := Flows(old, current, trees(t, old, current))
			var got, rows []string
			for _, m := range c.Matches {
				if loss := c.Loss(m); loss != nil {
					got = append(got, fmt.Sprint(m.New.Trigger.Name, " ", loss.Against, map[bool]string{true: "?"}[loss.Unknown]))
				}
				if m.KeyChange() != SameKey {
					got = append(got, m.New.Trigger.Name+" key")
				}
			}
			hazards := keyless(current)
			for i, owed := range c.Owed(keyless(old), hazards) {
				if owed > 0 {
					got = append(got, hazards[i].Trigger+" new")
				}
			}
			for _, d := range c.Differences() {
				rows = append(rows, fmt.Sprint(d.Effect, " ", d.Trigger, " ", d.Text))
			}
			if got := strings.Join(got, ", "); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
			if got := strings.Join(rows, ", "); got != test.rows && (test.rows != "*" || got == "") {
				t.Errorf("the differences are %q, want %q", got, test.rows)
			}
		})
	}
}

// trees returns an empty diff, and spells the flows' files as this system does.
func trees(tb testing.TB, lists ...[]*payment.Flow) *diff.Diff {
	tb.Helper()
	for _, f := range slices.Concat(lists...) {
		f.Call.File = filepath.FromSlash(f.Call.File)
		for i := range f.Route {
			f.Route[i].File = filepath.FromSlash(f.Route[i].File)
		}
	}
	return diff.Trees("old", "new", nil)
}

// BenchmarkEveryFlowChanges has 300 triggers with 300 ways each, whose keys all change.
func BenchmarkEveryFlowChanges(b *testing.B) {
	var before, after []string
	for trigger := range 300 {
		for way := range 300 {
			before = append(before, fmt.Sprintf("t%d %d k%[2]d claim 1", trigger, way+1))
			after = append(after, fmt.Sprintf("t%d %d j%[2]d - 1", trigger, way+1))
		}
	}
	old, current := flows("old", before...), flows("new", after...)
	d := trees(b, old, current)
	for b.Loop() {
		if n := len(Flows(old, current, d).Differences()); n != 300 {
			b.Fatalf("%d differences", n)
		}
	}
}

func TestWaysKeepTheirClaimsWhenAllElseChanges(t *testing.T) {
	old, current := flows("old", "a 1 k header 1", "a 1 k - 1"), flows("new", "a 2 j - 1", "a 2 j check 1")
	current[0].Defences, current[0].Replay.Holds = []payment.Defence{{Kind: payment.PriorCheck}}, true
	matches := Flows(old, current, diff.Trees("old", "new", nil)).Matches
	if len(matches) != 2 {
		t.Fatalf("the matches are %+v", matches)
	}
	for _, m := range matches {
		if m.Old.Claimed != m.New.Claimed {
			t.Errorf("a way with %v is matched with one with %v", m.Old.Defences, m.New.Defences)
		}
	}
}
