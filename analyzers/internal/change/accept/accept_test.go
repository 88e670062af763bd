package accept

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/difftest"
	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

func TestDirectivesInSQL(t *testing.T) {
	trees := difftest.Parse(t, `
-- q.sql --
-- chargeonce:ignore weakened from long ago
SELECT 1;
<SELECT 2; -- chargeonce:ignore weakened its line is edited
>SELECT 3; -- chargeonce:ignore weakened its line is edited
>--chargeonce:ignore weakened, keychange -- the queue is drained
-- name: Claim :one
INSERT INTO payments
VALUES (1);
>SELECT 4; -- CHARGEONCE:IGNORE weakened on its line
>-- chargeonce:ignore weakened
-- q.go --
>// Write -- chargeonce:ignore weakened in a query.
`)
	none := func(string) bool { return false }
	old, current := InSQL(trees.Old, none), InSQL(trees.New, none)
	var got []string
	for _, d := range Directives(old, current, trees.Diff) {
		item, _ := Describe(d)
		got = append(got, fmt.Sprintf("%d-%d %s: %s", d.First, d.Last, item.What, item.Reason))
	}
	want := []string{"4-7 ignore weakened,keychange: the queue is drained", "8-8 ignore weakened: on its line"}
	if !slices.Equal(got, want) {
		t.Errorf("added %q, want %q", got, want)
	}
	if bad := Malformed(current); len(bad) != 1 || bad[0].Line != 9 {
		t.Errorf("malformed: %v", bad)
	}
}

func TestSettings(t *testing.T) {
	trees := difftest.Parse(t, `
-- c.yml --
<enable: [spendcap]
exclude:
  - old
>  # It goes in May.
>  - legacy
>  - mocks
>disable: [txclaim] # one replica
functions:
  consumer:
<    - a/q:Old
>    - a/q:New
>  claim:
>    - a/store:Store.First
>severity:
>  stablekey: warning # until June
`)
	read := func(file string) *config.Config {
		c, err := config.Read(file)
		if err != nil {
			t.Fatal(err)
		}
		return c
	}
	file := trees.After("c.yml", "").File
	old, current := read(trees.Before("c.yml", "").File), read(file)
	rules := []rule.Rule{{Name: "txclaim"}, {Name: "spendcap", OptIn: true}, {Name: "stablekey"}}
	var got []string
	for _, s := range Settings(old, current, rules, file, trees.Diff) {
		got = append(got, fmt.Sprintf("%d %s: %s", s.Line, s.What, s.Reason))
	}
	want := []string{
		"4 exclude legacy: It goes in May.", "5 exclude mocks: ", "6 disable txclaim: one replica",
		"1 disable spendcap: ", "13 lower the severity of stablekey: until June",
		"11 declare claim store:Store.First: ",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Settings(current, current, rules, file, trees.Diff); len(got) > 0 {
		t.Errorf("with no change, got %v", got)
	}
}
