package why

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

const source = `package shop

import "github.com/stripe/stripe-go/v76/customer"

func Work(id string) {
	log(id)
	if first(id) {
		charge.New(&params{
			Key: id,
		})
	}
}

func Join() {
	customer.New(nil)
}

func Find() {
	customer.Get("", nil)
	log("")
}
`

// program returns one with a flow from Work, and a write that is no payment in Join.
func program(t *testing.T) Program {
	t.Helper()
	dir := t.TempDir()
	files := map[string]string{
		"a.go": source, "tagged.go": source, "a_test.go": source,
		"q.sql": "SELECT 1;\n-- name: Take :execrows\nINSERT INTO t\nVALUES ($1);\n",
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(strings.ReplaceAll(text, "\n", "\r\n")),
			0o644); err != nil {
			t.Fatal(err)
		}
	}
	site := func(name string, line int) payment.Site {
		return payment.Site{Position: finding.Position{File: filepath.Join(dir, name), Line: line}}
	}
	at := func(line int) finding.Position { return site("a.go", line).Position }
	pay := &payment.Flow{
		Trigger: payment.Trigger{Site: site("a.go", 5), Kind: payment.Message, Name: "job pay"},
		Call:    payment.Call{Site: site("a.go", 8), Name: "charge.New", Payment: true},
		Route:   []finding.Step{{Position: at(8), Note: "Work calls charge.New"}},
		Key:     payment.Key{Text: "{id}"},
		Repeat:  payment.Answer{Holds: true, Why: "its key is stable"},
		Race:    payment.Answer{Holds: true, Evidence: payment.Assumed, Why: "a lock"},
		Replay:  payment.Answer{Why: "no claim"},
		Misses: []payment.NearMiss{{
			Guard: payment.Guard{Site: site("q.sql", 3), Query: "Take", Via: []finding.Position{at(7)}},
			Why:   "is an upsert",
		}},
		Notes:  []finding.Step{{Position: at(7), Note: "Store.First is Postgres.First"}},
		Doubts: []payment.Doubt{{Site: site("a.go", 7), Evidence: payment.Assumed, Note: "TryLock is a lock"}},
	}
	join := &payment.Flow{Call: payment.Call{Site: site("a.go", 15), Name: "customer.New", Caveat: "it moves no money"}}
	return Program{
		Dir: dir, Flows: []*payment.Flow{pay, join}, Files: []string{at(0).File}, UsesStripe: true,
		Judge: func(*payment.Flow) []Verdict {
			f := finding.Finding{Rule: "consumerclaim", Severity: finding.Warning, Position: at(8), Message: "m"}
			return []Verdict{{f, "it is off"}}
		},
	}
}

func ask(p Program, arg string) string {
	l, err := ReadLine(arg, func(name string) string { return filepath.Join(p.Dir, name) })
	var b strings.Builder
	if err == nil {
		err = Write(&b, l, p)
	}
	if err != nil {
		return fmt.Sprint(err)
	}
	return b.String()
}

func TestEvidence(t *testing.T) {
	const want = `a.go:8: charge.New is a payment call, on 1 flow.

job pay -> charge.New
    repeat   yes: its key is stable
    race     yes, assumed: a lock
    replay   no: no claim
    trigger  job pay, delivered at least once                             a.go:5
    path     Work calls charge.New                                        a.go:8
    key      stable: {id}
    guard    Take does not hold: it is an upsert                          q.sql:3
    note     Store.First is Postgres.First                                a.go:7
    assumed  TryLock is a lock                                            a.go:7
    finding  warning: m (consumerclaim); not reported, because it is off  a.go:8
`
	if got := ask(program(t), "a.go:8:3"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWhatALineIs(t *testing.T) {
	p := program(t)
	for arg, want := range map[string]string{
		"a.go:9":       "charge.New is a payment call",
		"./a.go:7":     "this line is on 1 flow",
		"q.sql:2":      "this line is on 1 flow",
		"q.sql:1":      "no key or guard of a payment rests on it",
		"a.go:6":       "but Work, which holds it, is on 1 flow",
		"a.go:15":      "customer.New is no payment call: it moves no money.",
		"a.go:19":      "customer.Get writes nothing to Stripe",
		"a.go:20":      "Find leads to no Stripe write",
		"a.go:1":       "outside any function",
		"tagged.go:8":  "the file was not analysed",
		"a_test.go:8":  "test files are not read",
		"a.go:22":      "has no line 22; its last is 21",
		"a.go:0":       "has no line 0",
		"a.go":         "want FILE:LINE",
		"missing.go:1": "cannot read missing.go",
	} {
		if got, _, _ := strings.Cut(ask(p, arg), "\n"); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", arg, got, want)
		}
	}
	p.Incomplete = true
	if got := ask(p, "a.go:20"); !strings.Contains(got, "may have been missed") {
		t.Errorf("an incomplete run says %q", got)
	}
}
