package fix

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/gittest"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// Wherever a secret stands, the patch does not quote it, and does what Apply does.
func TestDiffQuotesNoSecret(t *testing.T) {
	const secret = "\t_ = \"sk_live_hush\"\n"
	lines := []string{
		"\tp := &stripe.ChargeParams{}\n", "\t_ = 1\n", "\t_, err = ›charge.New(p)\n", "\t_ = 2\n",
		"\t‹p.SetIdempotencyKey(id)\n", "\t_ = 3\n", "\t_ = 4\n", "\t_ = 5\n",
	}
	repo := gittest.Init(t, t.TempDir())
	for at := range len(lines) + 1 {
		body := strings.Join(slices.Insert(slices.Clone(lines), at, secret), "")
		plan := prepareKind(t, repo, finding.MoveKey, "a.go", inPrelude(t, body))
		original := read(t, repo.Path("a.go"))
		var patch strings.Builder
		notes, err := plan.Diff(&patch, repo.Dir)
		if err != nil || strings.Contains(patch.String(), "hush") || patch.Len() == 0 {
			t.Fatalf("%v, with the patch\n%s", err, &patch)
		}
		isFollowed := at == 5
		if len(notes) > 0 != isFollowed {
			t.Errorf("a secret above line %d gives the notes %q", at, notes)
		}

		repo.Write("patch", patch.String())
		commands := [][]string{{"git", "apply", "patch"}}
		if isFollowed {
			commands[0] = append(commands[0], "--unidiff-zero")
		}
		if _, err := exec.LookPath("patch"); err == nil {
			commands = append(commands, []string{"patch", "-p1", "-F0", "-i", "patch"})
		}
		for _, args := range commands {
			repo.Write("a.go", original)
			cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
			cmd.Dir = repo.Dir
			out, err := cmd.CombinedOutput()
			if err != nil || read(t, repo.Path("a.go")) != string(plan.files[repo.Path("a.go")].fixed()) {
				t.Errorf("%s: %v, %s\n%s", args, err, out, &patch)
			}
		}
	}
}

func TestDiffLeavesOutAChangedSecret(t *testing.T) {
	repo := gittest.Init(t, t.TempDir())
	body := strings.Replace(retryLoop, "NewIdempotencyKey())", `NewIdempotencyKey() + "whsec_hush")`, 1)
	var patch strings.Builder
	notes, err := prepare(t, repo, "a.go", inPrelude(t, body)).Diff(&patch, repo.Dir)
	if err != nil || patch.Len() > 0 || len(notes) != 1 || !strings.Contains(notes[0], "-fix makes it") {
		t.Errorf("%v, notes %q, patch\n%s", err, notes, &patch)
	}
}
