package fix

import (
	"os"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/gittest"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

const retryLoop = `	for range 3 {
		p := &stripe.ChargeParams{}
		p.SetIdempotencyKey(‹stripe.NewIdempotencyKey())
		if _, err = ›charge.New(p); err == nil {
			break
		}
	}
`

// prepare writes a file, and plans each marked repair for two findings.
func prepare(t *testing.T, repo *gittest.Repo, name, marked string) *Plan {
	t.Helper()
	return prepareKind(t, repo, finding.LiftKey, name, marked)
}

func prepareKind(t *testing.T, repo *gittest.Repo, kind finding.RepairKind, name, marked string) *Plan {
	t.Helper()
	text, repairs := unmark(kind, repo.Path(name), marked)
	repo.Write(name, text)
	findings := []finding.Finding{{}}
	for _, r := range repairs {
		findings = append(findings, findingOf(r, text), findingOf(r, text))
	}
	plan, err := Prepare(findings)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestDiffIsWhatApplyDoes(t *testing.T) {
	compile := compiler(t)
	for name, eol := range map[string]string{"a.go": "\n", "sub dir/é.go": "\r\n"} {
		repo := gittest.Init(t, t.TempDir())
		plan := prepare(t, repo, name, strings.ReplaceAll(inPrelude(t, retryLoop+retryLoop), "\n", eol))
		if plan.Fixes != 2 || plan.Deferred != 0 {
			t.Fatalf("%d fixes, %d deferred", plan.Fixes, plan.Deferred)
		}
		original := read(t, repo.Path(name))
		var patch strings.Builder
		if _, err := plan.Diff(&patch, repo.Dir); err != nil {
			t.Fatal(err)
		}
		if err := plan.Apply(); err != nil {
			t.Fatal(err)
		}
		if err := compile(read(t, repo.Path(name))); err != nil {
			t.Error("two fixes in one block do not compile:", err)
		}

		repo.Write("patch", patch.String())
		repo.Git("apply", "--reverse", "patch")
		if read(t, repo.Path(name)) != original {
			t.Errorf("undoing this diff does not undo Apply:\n%s", &patch)
		}
	}
}

func TestOverlappingFixIsDeferred(t *testing.T) {
	repo := gittest.Init(t, t.TempDir())
	const late = "\t_, err = ›charge.New(P)\n\t‹P.SetIdempotencyKey(id + \"P\")\n"
	twoKeys := "\tvar p, q stripe.ChargeParams\n" + strings.ReplaceAll(late, "P", "p") +
		strings.ReplaceAll(late, "P", "q")
	plan := prepareKind(t, repo, finding.MoveKey, "a.go", inPrelude(t, strings.ReplaceAll(twoKeys, "New(", "New(&")))
	if plan.Fixes != 1 || plan.Deferred != 1 {
		t.Fatalf("%d fixes, %d deferred", plan.Fixes, plan.Deferred)
	}
	if err := plan.Apply(); err != nil {
		t.Fatal(err)
	}
	if err := compiler(t)(read(t, repo.Path("a.go"))); err != nil {
		t.Error(err)
	}
}

func TestApplyKeepsANewerEdit(t *testing.T) {
	repo := gittest.Init(t, t.TempDir())
	plan := prepare(t, repo, "a.go", inPrelude(t, retryLoop))
	repo.Write("a.go", "package edited")
	if err := plan.Apply(); err == nil || read(t, repo.Path("a.go")) != "package edited" {
		t.Errorf("Apply = %v", err)
	}
}

func TestOthersFilesAreLeftAlone(t *testing.T) {
	repo := gittest.Init(t, t.TempDir())
	marked := inPrelude(t, retryLoop)
	if plan := prepare(t, repo, "vendor/lib/a.go", marked); plan.Fixes != 1 {
		t.Error("a package that is only called vendor was left alone")
	}
	repo.Write("vendor/modules.txt", "")
	if plan := prepare(t, repo, "vendor/lib/a.go", marked); plan.Fixes != 0 {
		t.Error("a vendored file would be edited")
	}

	repo.Write("cached.go", "")
	if err := os.Chmod(repo.Path("cached.go"), 0o444); err != nil {
		t.Fatal(err)
	}
	if isEditable(repo.Path("cached.go")) {
		t.Error("a read-only file would be edited")
	}
}
