package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func knownService(t *testing.T) service {
	t.Helper()
	return serviceOf(t, readFile(t, "testdata/known.txtar"))
}

// rename replaces each occurrence of a text in some files.
func (s service) rename(old, with string, names ...string) {
	for _, name := range names {
		s.write(name, strings.ReplaceAll(s.read(name), old, with))
	}
}

func (s service) insertAfter(name, line, text string) {
	s.t.Helper()
	s.replace(name, line+"\n", line+"\n"+text+"\n")
}

func wantText(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestRefactoringIsNothingNew(t *testing.T) {
	t.Parallel()
	const renew, events = "billing/renew.go", "hooks/events.go"
	changes := map[string]func(service){
		"closure above": func(s service) { s.insertAfter(renew, "Start() {", `defer func() { log.Print("started") }()`) },
		"log line":      func(s service) { s.insertAfter(renew, "renew() error {", `log.Print("at ", time.Now())`) },
		"extracted helper": func(s service) {
			s.insertAfter(renew, "time.Now().Unix()))", "return send(params)\n}\n\nfunc send(params *stripe.ChargeParams) error {")
		},
		"renamed functions": func(s service) {
			s.rename("renew()", "collect()", renew)
			s.rename("Start()", "Launch()", renew, "main.go")
			s.rename("Receive", "Accept", events)
			s.rename("dispatch(", "route(", events)
		},
		"renamed type": func(s service) { s.rename("Renewer", "Collector", renew, "main.go") },
		"module path":  func(s service) { s.rename("example.com/shop", "example.com/shop/v2", "go.mod", "main.go") },
		"moved package": func(s service) {
			s.write("internal/"+renew, s.read(renew))
			s.git("rm", "--quiet", "--force", "svc/"+renew)
			s.replace("main.go", "/billing", "/internal/billing")
		},
	}
	check := func(name string, steps ...string) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := knownService(t)
			for _, step := range steps {
				changes[step](s)
			}
			s.run(1)
			if stdout, stderr := s.run(0, "-new-from-rev=main", "-fail-on=warning"); !strings.HasPrefix(stdout, "No findings") || stderr != "" {
				t.Errorf("it prints %s%s", stdout, stderr)
			}
		})
	}
	for name := range changes {
		check(name, name)
	}
	check("all at once", "closure above", "log line", "extracted helper", "renamed functions", "renamed type",
		"module path", "moved package")
}

func TestKnownHazardExcusesNoOther(t *testing.T) {
	t.Parallel()
	const events = "hooks/events.go"
	for name, change := range map[string]func(service){
		"deleted claim": func(s service) {
			s.replace(events, "n, err := result.RowsAffected(); err != nil || n == 0", "result == nil")
		},
		"new handler": func(s service) {
			s.insertAfter(events, "return order(db, id, customer)", "case \"renewal\":\nreturn renew(customer)")
			s.write(events, s.read(events)+"\nfunc renew(customer string) error { return Charge(customer) }\n")
		},
		"second charge": func(s service) {
			s.insertAfter(events, "func tip(tipper string) error {", "if err := Charge(tipper); err != nil {\nreturn err\n}")
		},
		"new route": func(s service) {
			s.write("api/api.go", `package api

import (
	"net/http"

	"example.com/shop/hooks"
)

func Mount(mux *http.ServeMux) {
	mux.HandleFunc("POST /tips", func(_ http.ResponseWriter, r *http.Request) { _ = hooks.Charge(r.FormValue("id")) })
}
`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := knownService(t)
			baseline := filepath.Join(t.TempDir(), "baseline")
			s.run(0, "-write-baseline", baseline)
			s.run(0, "-baseline", baseline)
			change(s)
			s.run(1, "-baseline", baseline)
			if stdout, _ := s.run(1, "-new-from-rev=main"); strings.Contains(stdout, "renew.go") {
				t.Errorf("a known finding is reported:\n%s", stdout)
			}
		})
	}
}

func TestReportListsWhatIsAccepted(t *testing.T) {
	t.Parallel()
	s := knownService(t)
	s.write("legacy/renew.go", s.read("billing/renew.go"))
	s.write("tips/renew.go", s.read("billing/renew.go"))
	s.run(1, "-new-from-rev=main")

	s.write(".chargeonce.yml", "exclude:\n  - legacy # it goes | in May\n")
	s.insertAfter("tips/renew.go", "time.Now().Unix()))", "//chargeonce:ignore stablekey,tickerlock one replica")
	for _, format := range []string{"text", "json", "markdown", "github", "sarif"} {
		stdout, _ := s.run(0, "-new-from-rev=main", "-format", format)
		wantText(t, stdout, ".chargeonce.yml", "exclude legacy", "in May", "tips/renew.go", "one replica", "repeat no")
		if format != "json" {
			wantText(t, stdout, "Payment flows changed", "Accepted in this change", "covers 1 flow")
		}
	}

	s.commit()
	if stdout, _ := s.run(0, "-new-from-rev=HEAD"); strings.Contains(stdout, "Accepted") {
		t.Errorf("the next change lists them again:\n%s", stdout)
	}
}

// pageService holds the example that a rule's page changes.
func pageService(t *testing.T, rule string) service {
	t.Helper()
	return serviceOf(t, "-- pay.go --\n"+blockAfter(t, root+"/analyzers/"+rule+"/README.md", "\n## Before\n", "go"))
}

// applyExample makes the edit under a heading of a rule's page.
func (s service) applyExample(rule, heading string) {
	sides := map[byte]string{}
	for line := range strings.Lines(blockAfter(s.t, root+"/analyzers/"+rule+"/README.md", "\n## "+heading+"\n", "diff")) {
		sides[line[0]] += line[1:]
	}
	s.replace("pay.go", sides['-'], sides['+'])
}

func TestChangeRulePages(t *testing.T) {
	t.Parallel()
	for _, rule := range []string{"weakened", "keychange"} {
		s := pageService(t, rule)
		s.applyExample(rule, "Right")
		s.run(0, "-new-from-rev=main", "-fail-on=warning")
		s.git("reset", "--quiet", "--hard")
		s.applyExample(rule, "Wrong")
		s.wantErrors([]string{"pay.go " + rule}, "-new-from-rev=main")
		s.run(0, "-new-from-rev=main", "-disable", rule)
		s.run(0)
	}
}

func TestDirectiveAcceptsOneChange(t *testing.T) {
	t.Parallel()
	s := pageService(t, "keychange")
	s.applyExample("keychange", "Wrong")
	s.replace("pay.go", "+ order)\n", "+ order) //chargeonce:ignore keychange the queue is drained\n")
	stdout, _ := s.run(0, "-new-from-rev=main", "-fail-on=warning")
	wantText(t, stdout, `ignore keychange: "the queue is drained"`, "covers 1 flow")

	s.commit()
	s.run(0, "-fail-on=warning")
	s.run(0, "-new-from-rev=HEAD", "-fail-on=warning")
	s.replace("pay.go", "shop/order/", "store/order/")
	s.wantErrors([]string{"pay.go keychange"}, "-new-from-rev=HEAD")
}

func TestDirectiveInAMigration(t *testing.T) {
	t.Parallel()
	s := pageService(t, "weakened")
	s.replace("pay.go", "ON CONFLICT (order_id)", "ON CONFLICT")
	s.write("migrations/1_init.up.sql", "CREATE TABLE payments (order_id text);\nCREATE UNIQUE INDEX once ON payments (order_id);\n")
	s.commit()

	const migration = "migrations/2_drop.up.sql"
	s.write(migration, "DROP INDEX once;\n")
	s.wantErrors([]string{migration + " weakened"}, "-new-from-rev=HEAD")
	s.write(migration, "-- chargeonce:ignore weakened\nDROP INDEX once;\n")
	s.wantErrors([]string{migration + " directive", migration + " weakened"}, "-new-from-rev=HEAD")
	s.write(migration, "-- chargeonce:ignore weakened the next migration makes it again\r\nDROP INDEX once;\r\n")
	s.wantErrors(nil, "-new-from-rev=HEAD")
}

func TestChangeInANestedModule(t *testing.T) {
	t.Parallel()
	s := pageService(t, "weakened")
	s.dir = s.repo // which has no go.mod
	s.run(0, "-new-from-rev=main", "-fail-on=warning")
	s.replace("svc/pay.go", "DO NOTHING", "DO UPDATE SET seen_at = now()")
	s.wantErrors([]string{"svc/pay.go weakened"}, "-new-from-rev=main")
}

func TestWriteBaselineReplacesNothingElse(t *testing.T) {
	t.Parallel()
	s := knownService(t)
	s.write(".chargeonce.yml", "version: 1\n")
	s.write("README.md", "# Shop\n")
	s.commit()
	for _, name := range []string{".chargeonce.yml", "README.md", "main.go", "billing", "./...", "./billing/..."} {
		s.run(2, "-write-baseline", name)
	}
	if changes := s.git("status", "--porcelain"); changes != "" {
		t.Errorf("the working tree has changed:\n%s", changes)
	}
	s.run(0, "-write-baseline", "known", "./...")
	s.run(0, "-write-baseline", "known")
}

// The first release wrote the baseline in testdata/released.txtar, under the
// configuration there. Nothing may write it again.
func TestReleasedFilesStillWork(t *testing.T) {
	t.Parallel()
	s := serviceOf(t, readFile(t, "testdata/known.txtar")+readFile(t, "testdata/released.txtar"))
	s.run(1)
	_, stderr := s.run(0, "-baseline=known")
	if strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, "-write-baseline known") {
		t.Errorf("standard error has %q", stderr)
	}

	s.run(0, "-write-baseline=known")
	if stdout, stderr := s.run(0, "-baseline=known", "-new-from-rev=main"); stderr != "" || strings.Contains(stdout, "Accepted") {
		t.Errorf("once it is rewritten, a run prints %s%s", stdout, stderr)
	}
}
