package catalog_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

var update = flag.Bool("update", false, "rewrite the generated part of docs/libraries.md")

func TestManual(t *testing.T) {
	const (
		page   = "../../../../docs/libraries.md"
		marker = "<!-- The rest is written by: go test ./analyzers/internal/knowledge/catalog -update -->\n"
	)
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	head, got, ok := strings.Cut(strings.ReplaceAll(string(data), "\r\n", "\n"), marker)
	if !ok {
		t.Fatalf("%s lacks the line %s", page, marker)
	}
	want := paymentTable() + libraryTables()
	if *update {
		if err := os.WriteFile(page, []byte(head+marker+want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if got != want {
		t.Errorf("%s is stale: run go test ./analyzers/internal/knowledge/catalog -update", page)
	}
}

func paymentTable() string {
	var b strings.Builder
	b.WriteString("\n## Payment calls\n\n| POST to | Is a payment call |\n|---|---|\n")
	for _, p := range catalog.Payments() {
		fmt.Fprintf(&b, "| `%s` | %s |\n", strings.ReplaceAll(p.Path, "{}", "ID"), condition(p.Write))
	}
	var sessions []string
	for _, p := range catalog.Sessions() {
		sessions = append(sessions, p.Path)
	}
	fmt.Fprintf(&b, "\nThese are meant to be new each time, so any key is fine: %s.\n", code(sessions, ", "))
	return b.String()
}

func condition(w catalog.Write) string {
	text := when(w)
	if w.IfVaries != "" {
		text += " to a stable value; with another, a warning at most"
	}
	if w.KeyField != "" {
		text += fmt.Sprintf("; `%s` counts as its key", w.KeyField)
	}
	if fields := w.Caveat.Fields; fields != nil {
		text += "; a warning at most with " + code(fields, " or ")
	}
	if fields := w.Trial.Fields; fields != nil {
		text += "; a warning at most with " + code(fields, " or ") + " for a customer just made with no payment method"
	}
	if fields := w.OneUse.Fields; fields != nil {
		text += fmt.Sprintf("; a warning at most in a request that brings its %s, with no `%s`",
			code(fields, " or "), catalog.Stripe().Customer)
	}
	return text
}

func when(w catalog.Write) string {
	then := "the same code goes on to " + strings.Join(w.OrThen, " or ") + " it"
	switch {
	case w.Draft:
		return "if " + then
	case w.IfTrue != "":
		return fmt.Sprintf("if `%s` may be true, or %s", w.IfTrue, then)
	case w.OrTrue != "":
		return fmt.Sprintf("if `%s` may be set, or `%s` true", w.IfSet, w.OrTrue)
	case w.IfSet != "":
		return fmt.Sprintf("if `%s` may be set", w.IfSet)
	case w.IfFalse != "":
		return fmt.Sprintf("if `%s` is false", w.IfFalse)
	case w.Unless.With == "":
		return "always"
	case w.Unless.Field == "":
		return fmt.Sprintf("unless `%s` is set", w.Unless.With)
	case w.Unless.Field == w.Unless.With:
		return fmt.Sprintf("unless `%s` is `%s`", w.Unless.Field, w.Unless.Equals)
	}
	return fmt.Sprintf("unless `%s` is `%s` and `%s` is set", w.Unless.Field, w.Unless.Equals, w.Unless.With)
}

func libraryTables() string {
	var b strings.Builder
	topic := ""
	for _, library := range catalog.Libraries() {
		var paths, meanings []string
		names := map[string]map[string]bool{}
		for _, row := range library.Rows {
			meaning := meaning(row.Role)
			if meaning == "" {
				continue
			}
			if !slices.Contains(paths, row.Package) {
				paths = append(paths, row.Package)
			}
			if names[meaning] == nil {
				names[meaning] = map[string]bool{}
				meanings = append(meanings, meaning)
			}
			for _, s := range row.Symbols() {
				names[meaning][s.Name()] = true
			}
		}
		if len(meanings) == 0 {
			continue
		}
		if library.Topic != topic {
			topic = library.Topic
			fmt.Fprintf(&b, "\n## %s\n\n| Library | Known as | Names |\n|---|---|---|\n", topic)
		}
		label := "**" + library.Name + "**<br>" + code(paths, "<br>") + " "
		for _, meaning := range meanings {
			fmt.Fprintf(&b, "| %s| %s | %s |\n", label, meaning, code(slices.Sorted(maps.Keys(names[meaning])), ", "))
			label = ""
		}
	}
	return b.String()
}

func code(words []string, separator string) string {
	return "`" + strings.Join(words, "`"+separator+"`") + "`"
}

// meaning says what a role is to a user. It is empty for the roles that only
// carry a value from one place to another.
func meaning(role catalog.Role) string {
	switch r := role.(type) {
	case catalog.Route, catalog.Served:
		return "request"
	case catalog.Use:
		return "middleware"
	case catalog.Source:
		if r.Kind.Unstable() {
			return "unstable: " + r.Kind.String()
		}
		return "fragile: " + r.Kind.String()
	case catalog.Callback:
		switch {
		case r.Reruns:
			return "transaction that is retried"
		case r.Locked:
			return "lock"
		case r.Scope != 0:
			return r.Scope.String()
		case r.Attempt != 0:
			return "unstable: " + payment.Attempt.String()
		case r.Detached:
			return "entry point"
		}
	case catalog.Acquire:
		return map[payment.GuardKind]string{payment.Claim: "claim", payment.Lock: "lock", payment.Claim | payment.Lock: "claim or lock"}[r.Kind]
	case catalog.Message:
		return "message"
	case catalog.Delivery:
		return payment.Consumer.String()
	case catalog.Begin:
		return payment.Transaction.String()
	case catalog.Statement:
		return "runs SQL"
	case catalog.Clause:
		return "builds SQL"
	case catalog.Option:
		return "option: " + r.Name
	case catalog.Setting:
		return "option: " + r.Name
	case catalog.Enqueue:
		return "enqueues a job"
	case catalog.JobID:
		return "a job's ID"
	case catalog.Recorded:
		return "stable on replay, new on each pass of a retry"
	case catalog.Expire:
		return "makes a claim expire"
	case catalog.Send:
		return "sends a request"
	case catalog.Calendar:
		return "may cut the clock to a period"
	case catalog.Duplicate:
		return "tells a unique violation"
	case catalog.Local:
		return "guards one process only"
	case catalog.Exit:
		return "never returns"
	case catalog.Raw:
		return "raw request"
	}
	return ""
}
