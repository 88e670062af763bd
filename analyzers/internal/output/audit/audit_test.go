package audit

import (
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

func site(line int) payment.Site {
	return payment.Site{Position: finding.Position{File: filepath.FromSlash("/src/a|b.go"), Line: line}}
}

func printed(t *testing.T, format string, flows ...*payment.Flow) string {
	t.Helper()
	var b strings.Builder
	for _, f := range Formats() {
		if f.Name == format {
			if err := f.Write(&b, New(filepath.FromSlash("/src"), flows, nil)); err != nil {
				t.Fatal(err)
			}
		}
	}
	return b.String()
}

// flow returns one to charge.New, whose answers are spelled as in "yn?", with * for assumed.
func flow(line int, trigger, answers string) *payment.Flow {
	answer := func(c byte) payment.Answer {
		evidence := map[byte]payment.Evidence{'*': payment.Assumed, '?': payment.Unknown}[c]
		return payment.Answer{Holds: c == 'y' || c == '*', Evidence: evidence}
	}
	return &payment.Flow{
		Trigger: payment.Trigger{Site: site(line), Name: trigger},
		Call:    payment.Call{Site: site(9), Name: "charge.New", Func: "Pay", Payment: true},
		Key:     payment.Key{Text: "order:{id}"},
		Repeat:  answer(answers[0]), Race: answer(answers[1]), Replay: answer(answers[2]),
	}
}

func sample() []*payment.Flow {
	route, job, claimedJob, command := flow(1, "POST /pay", "yyy"), flow(2, "job pay", "yyn"),
		flow(2, "job pay", "yyy"), flow(3, "command x", "?*?")
	claim := payment.Defence{Guard: payment.Guard{Site: site(4), Name: "INSERT"}, Kind: payment.ClaimDefence,
		Summary: "claim: payments(ref)"}
	route.Defences, route.Claim = []payment.Defence{claim}, &claim.Guard
	claimedJob.Defences = route.Defences
	job.Scopes = []payment.Scope{{Site: site(2), Kind: payment.Consumer, Note: "works"}}
	command.Defences = []payment.Defence{{Kind: payment.LockDefence, Summary: "lock", Evidence: payment.Assumed}}
	command.Doubts = []payment.Doubt{
		{Site: site(5), Evidence: payment.Assumed, Note: "TryLock is a lock, by its name"},
		{Site: site(6), Evidence: payment.Unknown, Note: "the key is set in a broken package"},
	}
	command.Key = payment.Key{Doubt: &command.Doubts[1]}
	other := &payment.Flow{
		Call: payment.Call{Site: site(20), Name: "customer.New", Func: "Join", Caveat: "it creates a customer"},
		Key:  payment.Key{Missing: &payment.Missing{}},
	}
	return []*payment.Flow{command, claimedJob, job, route, other}
}

func TestText(t *testing.T) {
	want := `Flow       Pays          Key         Repeat  Race  Replay  Defences
POST /pay  charge.New    order:{id}  yes     yes   yes     claim: payments(ref)
job pay    charge.New    order:{id}  yes     yes   no
command x  charge.New    unknown     ?       yes*  ?       lock (assumed)
Join       customer.New  none        -       -     -       moves no money: it creates a customer

` + legend + `

Assumed (*) or unknown (?)
    unknown  the key is set in a broken package  a|b.go:6
    assumed  TryLock is a lock, by its name      a|b.go:5

a|b.go:9: charge.New in Pay
a|b.go:20: customer.New in Join (moves no money)
For the evidence, run chargeonce why FILE:LINE.

1 payment call and 1 other write. All three answers are yes on 1 of 3 flows.
`
	if got := printed(t, "text", sample()...); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestEachAnswerIsTheWorstOfItsPair(t *testing.T) {
	first, second := flow(1, "job", "yny"), flow(1, "job", "yy?")
	worst := Worst([]*payment.Flow{first, second})
	if len(worst) != 1 || worst[0].Race.Holds || worst[0].Replay.Evidence != payment.Unknown {
		t.Errorf("got %+v", worst[0])
	}
	if !first.Replay.Holds || !second.Race.Holds {
		t.Error("the flows were changed")
	}
}

func TestCallsGatherTheirFlows(t *testing.T) {
	got := New(filepath.FromSlash("/src"), sample(), nil).Calls[0]
	want := Row{
		Place: Place{"a|b.go", 9}, Call: "charge.New", Function: "Pay", Payment: true,
		Triggers: []Trigger{{"consumer", Place{"a|b.go", 2}, "works"}},
		Keys:     []Key{{"unknown", "", []Named{}}, {"stable", "order:{id}", []Named{}}},
		Claim:    Defence{"some", []Named{{"INSERT", Place{"a|b.go", 4}}}},
		Lock:     Defence{"none", []Named{}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%+v\nwant\n%+v", got, want)
	}
	if text := printed(t, "json", sample()...) + printed(t, "json"); strings.Contains(text, "null") {
		t.Errorf("a list is null in\n%s", text)
	}
}

func TestMarkdown(t *testing.T) {
	got := printed(t, "markdown", sample()...)
	for _, want := range []string{
		"| job pay | charge.New<br>`a\\|b.go:9` | `order:{id}` | yes | yes | **no** |  |\n",
		"- **unknown:** the key is set in a broken package (`a|b.go:6`)\n",
		`n1["stable key<br>claim#58; payments(ref)"]:::safe`,
		`["stable key<br>open to replay"]:::partial`,
		"  n0 --> n1\n  n1 --> n2\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in\n%s", want, got)
		}
	}
}

func TestMapShowsTextAsText(t *testing.T) {
	_, got, _ := strings.Cut(printed(t, "markdown", flow(1, "x\"]) --> `<b>` %%{init}\n```", "yyy")), "```mermaid\n")
	if want := `n0(["x#34;#93;) #45;#45;#62; #96;#60;b#62;#96; #37;#37;{init}#92;n#96;#96;#96;"])`; !strings.Contains(got, want) {
		t.Errorf("no %s in\n%s", want, got)
	}
}

func manyFlows(triggers, calls int) []*payment.Flow {
	var flows []*payment.Flow
	for i := range triggers * calls {
		f := flow(i/calls+1, fmt.Sprint("job ", i/calls), "yyy")
		f.Call.Line = 1000 + i%calls
		f.Scopes = []payment.Scope{{Site: f.Trigger.Site, Kind: payment.Consumer}}
		flows = append(flows, f)
	}
	return flows
}

func TestLargeMapKeepsTheWorst(t *testing.T) {
	_, got, _ := strings.Cut(printed(t, "markdown", append(manyFlows(30, 30), flow(99, "last", "nnn"))...), "### Map")
	edges := len(regexp.MustCompile(`(?m)^  n\d+ --> `).FindAllString(got, -1))
	if edges > 500 || !strings.Contains(got, `(["last"])`) || !strings.Contains(got, "60 least protected of 901") {
		t.Errorf("%d edges in\n%s", edges, got)
	}
}

func BenchmarkAudit(b *testing.B) {
	flows := manyFlows(300, 300)
	for _, format := range Formats() {
		b.Run(format.Name, func(b *testing.B) {
			for b.Loop() {
				if err := format.Write(io.Discard, New("/src", flows, nil)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
