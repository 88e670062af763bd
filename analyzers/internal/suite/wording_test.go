package suite

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/tools/txtar"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flowtest"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

var update = flag.Bool("update", false, "rewrite what testdata/wording.txtar expects")

// TestWording compares all that the default rules say of small programs with
// testdata/wording.txtar, which explains its own layout.
func TestWording(t *testing.T) {
	const file, separator = "testdata/wording.txtar", "/*\n"
	archive, err := txtar.ParseFile(file)
	if err != nil {
		t.Fatal(err)
	}
	unix := strings.NewReplacer("\r\n", "\n")
	prelude := unix.Replace(string(archive.Files[0].Data))
	for i, f := range archive.Files[1:] {
		t.Run(f.Name, func(t *testing.T) {
			program, want, _ := strings.Cut(unix.Replace(string(f.Data)), separator)
			got := said(t, program+"\n-- prelude.go --\n"+prelude) + "*/\n"
			if archive.Files[i+1].Data = []byte(program + separator + got); got != want && !*update {
				t.Errorf("got\n%swant\n%s", got, want)
			}
		})
	}
	if *update {
		if err := os.WriteFile(file, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func said(t *testing.T, program string) string {
	t.Helper()
	const schema = "-- migrations/1.sql --\nCREATE TABLE claims (id text PRIMARY KEY);\nCREATE TABLE loose (id text);\n"
	flows := flowtest.Flows(t, program+schema)
	var b strings.Builder
	for _, r := range Rules() {
		if r.OptIn {
			continue
		}
		for _, f := range rule.Findings(r, flows, rule.Settings{}) {
			if utf8.RuneCountInString(f.Message) > finding.MaxMessage || f.Advice == "" {
				t.Errorf("too long, or with no advice: %s", f.Message)
			}
			fmt.Fprintf(&b, "%s:%d: %s: %s (%s)\n", filepath.Base(f.File), f.Line, f.Severity, f.Message, f.Rule)
			for _, d := range f.Details {
				fmt.Fprintf(&b, "\t%s: %s\n", d.Label, d.Text)
			}
			fmt.Fprintf(&b, "\tfix: %s\n", f.Advice)
		}
	}
	return b.String()
}
