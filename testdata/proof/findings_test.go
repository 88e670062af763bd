package proof_test

import (
	"encoding/json"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"testing"
)

// reported is what chargeonce says of each broken program, which the other
// tests show to charge more than once. It must say nothing of any other code.
var reported = map[string][]string{
	"aggregator/broken":     {"error consumerclaim", "error stablekey"},
	"batchreplay/broken":    {"error consumerclaim", "error missingkey"},
	"deadletter/broken":     {"warning consumerclaim", "warning retryclaim"},
	"freshkey/broken":       {"error stablekey"},
	"jobattempt/broken":     {"error consumerclaim", "error stablekey"},
	"noindex/broken":        {"warning consumerclaim"},
	"redelivery/broken":     {"error consumerclaim", "error stablekey"},
	"replicas/broken":       {"error stablekey", "error tickerlock"},
	"resubmit/broken":       {"error missingkey"},
	"retrydecorator/broken": {"error retryclaim", "error stablekey"},
	"retrylibrary/broken":   {"error retryclaim", "error stablekey"},
	"rollback/broken":       {"error stablekey", "error txclaim"},
	"updatedat/broken":      {"error stablekey"},
}

func TestOnlyBrokenProgramsAreReported(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "chargeonce")
	run(t, "go", "build", "-C", "../..", "-o", binary, "./cmd/chargeonce")

	var report struct {
		Findings []struct {
			Rule, Severity, File, Message string
			Line                          int
		}
	}
	if err := json.Unmarshal(run(t, binary, "-format", "json", "-fail-on", "never", "./..."), &report); err != nil {
		t.Fatal(err)
	}
	got := map[string][]string{}
	for _, f := range report.Findings {
		program := path.Dir(f.File)
		if reported[program] == nil {
			t.Errorf("false alarm: %s:%d: %s (%s)", f.File, f.Line, f.Message, f.Rule)
		}
		got[program] = append(got[program], f.Severity+" "+f.Rule)
	}
	for program, want := range reported {
		if slices.Sort(got[program]); !slices.Equal(got[program], want) {
			t.Errorf("%s: got %q, want %q", program, got[program], want)
		}
	}
}

func run(t *testing.T, name string, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v", cmd, err)
	}
	return out
}
