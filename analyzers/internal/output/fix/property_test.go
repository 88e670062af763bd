package fix

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// A generator writes payment code from parts. The first choices of each list
// are harmless, and the others each spoil some fix in some company.
type generator struct{ *rand.Rand }

func (g generator) pick(harmless int, choices ...string) string {
	if g.IntN(4) > 0 {
		choices = choices[:harmless]
	}
	return choices[g.IntN(len(choices))] + "\n"
}

func (g generator) field() string {
	return g.pick(5,
		"",
		"p.Amount = &amount",
		"p.Amount = stripe.Int64(amount)",
		"p.Customer = &queue[0]",
		"p.SetSource(card)",
		"p.Amount = &ledger.Cents",
		"p.Amount = stripe.Int64(fee)",
		"p.Amount = stripe.Int64(int64(tries))",
		"p.Amount = stripe.Int64(next())",
		`p.AddMetadata("at", time.Now().String())`,
		"source := card\nif tries > 1 {\nsource = backup\n}\np.SetSource(source)",
		"if tries > 1 {\np.SetSource(backup)\n}",
		"switch tries {\ncase 1:\np.SetSource(backup)\n}",
		"p.Amount = &amount\n*p.Amount /= 2",
		"q := p\nq.Amount = stripe.Int64(int64(tries))",
		"stamp(p)",
		"for range tries {\np.AddMetadata(\"a\", \"b\")\n}",
	)
}

// change is what a retry does between two attempts.
func (g generator) change() string {
	return g.pick(3, "", "time.Sleep(0)", "log.Print(err)",
		"amount /= 2", "*alias /= 2", "halve()", "card = backup", "ledger.Cents--", "twin.Cents--", "raiseFee()",
		"queue[0] += \"x\"", "queue = append(queue[1:], \"z\")")
}

func (g generator) guard() string {
	return g.pick(1, "",
		"if !found {\nreturn err\n}", "if order == nil {\nreturn err\n}", "if len(orders) == 0 {\nreturn err\n}",
		"switch {\ncase !found:\nreturn err\n}", "if err != nil || !found {\nreturn err\n}",
		"if err = check(found); err != nil {\nreturn err\n}", "require(found)")
}

func (g generator) loop() string {
	return g.pick(2, "for range 3 {", "for tries < 3 {", "for found && tries < 3 {", "for range len(orders) {")
}

// outcome is what a loop does about the call's error.
func (g generator) outcome() string {
	const isDecline = "var refusal *stripe.Error\nif errors.As(err, &refusal) && refusal.Type == stripe.ErrorTypeCard {\n"
	return g.pick(4,
		"if err == nil {\nreturn nil\n}\n"+g.change(),
		"if err == nil {\nbreak\n}\n"+g.change(),
		"if err != nil {\n"+g.change()+"continue\n}\nreturn nil",
		"if err == nil {\nreturn nil\n}\n"+isDecline+"return err\n}\n"+g.change(),
		isDecline+"continue\n}\nreturn err",
		"if declined(err) {\ncontinue\n}\nreturn err",
		"last := err\nif !declined(last) {\nreturn err\n}",
		"if err != nil || tries < 2 {\ncontinue\n}\nreturn nil",
		"if err == nil {\nif queue = queue[1:]; len(queue) > 0 {\ncontinue\n}\nreturn nil\n}",
		"switch {\ncase err == nil:\nbreak\n}",
		"if err != nil {\nreturn err\n}",
	)
}

func (g generator) stableKey() string {
	return strings.TrimSpace(g.pick(2, `"order-" + id`, `"order-" + order.ID`, `"order-" + orders[id].ID`, `"fixed"`,
		"keyOf(order)"))
}

// program returns the marked body of a function, and the repair that it calls for.
func (g generator) program() (string, finding.RepairKind) {
	const params, call = "p := &stripe.ChargeParams{}\n", "_, err = ›charge.New(p)\n"
	newKey := g.pick(2,
		"p.SetIdempotencyKey(‹stripe.NewIdempotencyKey())",
		"key := id + ‹stripe.NewIdempotencyKey()\np.SetIdempotencyKey(key)",
		"key := order.ID + ‹stripe.NewIdempotencyKey()\np.SetIdempotencyKey(key)",
		"p.SetIdempotencyKey(‹newKey(order))")
	start := g.loop() + "tries++\n" + params + g.field()
	if g.IntN(4) == 0 {
		start = params + g.field() + g.loop() + "tries++\n"
	}
	switch g.IntN(7) {
	case 0:
		return params + g.field() + call + g.guard() + "‹p.SetIdempotencyKey(" + g.stableKey() + ")\n", finding.MoveKey
	case 1:
		late := g.guard() + "‹p.SetIdempotencyKey(" + g.stableKey() + ")\n"
		return g.loop() + "tries++\n" + params + g.field() + call + late + g.outcome() + "}\n", finding.MoveKey
	case 2:
		erased := "p.SetIdempotencyKey(" + g.stableKey() + ")\n‹p.Params = stripe.Params{}\n"
		return params + erased + g.field() + g.loop() + "tries++\n" + call + g.outcome() + "}\n", finding.KeepKey
	case 3:
		end := g.pick(2, "return err", "if err != nil {\nreturn err\n}\nreturn nil",
			"if err == nil && tries < 2 {\nreturn errors.New(\"more\")\n}\nreturn err",
			"if declined(err) {\nreturn err\n}\nreturn nil")
		return "err = ›retry(func() (err error) {\ntries++\n" + g.guard() + params + g.field() + newKey +
			"_, err = charge.New(p)\n" + g.change() + end + "})\n", finding.LiftKey
	}
	return start + g.guard() + newKey + call + g.outcome() + "}\n", finding.LiftKey
}

// analysedFixes returns text as each repair that the analysis asks for leaves it.
func analysedFixes(t *testing.T, text string) []string {
	t.Helper()
	var all []string
	for _, flow := range flowtest.Flows(t, text) {
		var repairs []*finding.Repair
		if missing := flow.Key.Missing; missing != nil {
			repairs = append(repairs, missing.Repair)
		}
		for _, part := range flow.Key.Ingredients {
			repairs = append(repairs, part.Repair)
		}
		for _, repair := range repairs {
			if edit, ok := Suggest(finding.Finding{Repair: repair, Trace: flow.Route}, []byte(text)); ok {
				all = append(all, text[:edit.Start]+edit.Text+text[edit.End:])
			}
		}
	}
	return all
}

// TestFixesDoNoHarm fixes random programs, and runs each before and after its fix
// against a stand-in for Stripe. testdata/property.txtar says what must hold.
func TestFixesDoNoHarm(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/property.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, f := range archive.Files {
		files[f.Name] = strings.ReplaceAll(string(f.Data), "\r\n", "\n")
	}
	const file = "run/pay.go"
	head, frame, _ := strings.Cut(files[file], "func pay(")
	frame = "func pay(" + frame

	g := generator{rand.New(rand.NewPCG(1, 2))}
	seen := map[string]bool{}
	fixes, offered := map[finding.RepairKind]int{}, map[finding.RepairKind]int{}
	var pairs strings.Builder
	programs := 1500
	if testing.Short() {
		programs = 400
	}
	for range programs {
		marked, kind := g.program()
		text, repairs := unmark(kind, "pay.go", head+strings.Replace(frame, "// BODY\n", marked, 1))
		if seen[text] {
			continue
		}
		seen[text] = true
		// The marked repair is the boldest that an analysis could ask for.
		marks, analysed := suggested(repairs[0], text), analysedFixes(t, text)
		if marks != "" {
			fixes[kind]++
		}
		if len(analysed) > 0 {
			offered[kind]++
		}
		for _, fixed := range slices.Compact(append(analysed, marks)) {
			if fixed == "" {
				continue
			}
			literal := func(text string) string {
				return "func(" + strings.TrimSpace(text[len(head)+len("func pay("):])
			}
			fmt.Fprintf(&pairs, "{%q, %s, %s},\n", marked, literal(text), literal(fixed))
		}
	}
	for _, kind := range []finding.RepairKind{finding.MoveKey, finding.KeepKey, finding.LiftKey} {
		if min(fixes[kind], offered[kind]) < 20 {
			t.Errorf("repair %d is made only %d times as marked, and %d as analysed", kind, fixes[kind], offered[kind])
		}
	}
	t.Logf("%d programs, fixes by kind: %v as marked, %v as analysed", len(seen), fixes, offered)

	dir := t.TempDir()
	files[file] = head + "var pairs = []pair{\n" + pairs.String() + "}\n"
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.CommandContext(t.Context(), "go", "run", "-gcflags=-N -l", "./run")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off", "GOFLAGS=-buildvcs=false")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
