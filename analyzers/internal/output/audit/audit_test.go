package audit

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

func TestRowsGatherPaths(t *testing.T) {
	dir := t.TempDir()
	site := func(line int) payment.Site {
		return payment.Site{Position: finding.Position{File: filepath.Join(dir, "a|b.go"), Line: line}}
	}
	charge := payment.Call{Site: site(9), Name: "charge.New", Func: "Pay", Payment: true}
	lock := &payment.Guard{Site: site(3), Name: "GET_LOCK"}
	paths := []*payment.Flow{
		{
			Call:  payment.Call{Site: site(20), Name: "customer.New", Func: "Join"},
			Route: []finding.Step{{Position: site(19).Position, Note: "Serve calls Join"}},
			Key:   payment.Key{Missing: &payment.Missing{}},
		},
		{
			Call:   charge,
			Scopes: []payment.Scope{{Site: site(1), Kind: payment.Schedule, Note: "run ticks"}},
			Key:    payment.Key{Text: "<b>{id}"},
			Claim:  &payment.Guard{Site: site(4), Name: "INSERT INTO receipts"},
			Lock:   lock,
		},
		{
			Call:   charge,
			Scopes: []payment.Scope{{Site: site(1), Kind: payment.Schedule, Note: "run ticks"}, {Site: site(2), Kind: payment.Retry, Note: "run retries"}},
			Key:    payment.Key{Ingredients: []payment.Ingredient{{Site: site(5), Kind: payment.Random, Name: "rand.Text"}, {Site: site(6), Kind: payment.MessageID, Name: "m.Offset"}}},
			Lock:   lock,
		},
	}

	for format, want := range map[string]string{
		"text": `a|b.go:9: charge.New in Pay
    trigger  schedule: run ticks (a|b.go:1)
             retry: run retries (a|b.go:2)
    key      stable: <b>{id}
             unstable, from rand.Text (a|b.go:5), from m.Offset (a|b.go:6)
    claim    INSERT INTO receipts (a|b.go:4)
             none on some paths
    lock     GET_LOCK (a|b.go:3)

a|b.go:20: customer.New in Join (moves no money)
    trigger  call: Serve calls Join (a|b.go:19)
    key      none
    claim    none
    lock     none

1 payment call and 1 other write.
`,
		"markdown": "| `a\\|b.go:20` | customer.New in Join (moves no money) | call: Serve calls Join `(a\\|b.go:19)` | none | none | none |\n",
		"json":     `"paths": "some"`,
	} {
		var got strings.Builder
		for _, f := range Formats() {
			if f.Name == format {
				if err := f.Write(&got, New(dir, paths, nil)); err != nil {
					t.Fatal(err)
				}
			}
		}
		if !strings.Contains(got.String(), want) {
			t.Errorf("%s: got\n%s\nwant within it\n%s", format, got.String(), want)
		}
	}
}
