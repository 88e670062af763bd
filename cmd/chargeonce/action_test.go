package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// runAction does what GitHub's runner does with action.yml's one step.
func runAction(s service, temp string, with map[string]string, env ...string) (status int, log, summary string) {
	t := s.t
	t.Helper()
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct {
			Steps [1]struct {
				Run string
				Dir string `yaml:"working-directory"`
				Env map[string]string
			}
		}
	}
	if err := yaml.Unmarshal([]byte(readFile(t, root+"/action.yml")), &action); err != nil {
		t.Fatal(err)
	}
	step := action.Runs.Steps[0]
	if strings.Contains(step.Run, "${{") {
		t.Fatal("an expression is pasted into the script")
	}
	evaluate := func(expression string) string {
		name := strings.TrimPrefix(strings.Trim(expression, "${ }"), "inputs.")
		if value, ok := with[name]; ok {
			return value
		}
		return action.Inputs[name].Default
	}

	actionPath, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	summaryFile := filepath.Join(t.TempDir(), "summary")
	if err := os.WriteFile(summaryFile, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "bash", "-e", "-o", "pipefail", "-c", step.Run)
	cmd.Dir = filepath.Join(s.repo, evaluate(step.Dir))
	cmd.Env = append(os.Environ(), "GITHUB_ACTION_PATH="+actionPath, "RUNNER_TEMP="+temp, "GITHUB_STEP_SUMMARY="+summaryFile, "GITHUB_BASE_REF=")
	cmd.Env = append(cmd.Env, env...)
	for name, expression := range step.Env {
		cmd.Env = append(cmd.Env, name+"="+evaluate(expression))
	}
	out, _ := cmd.CombinedOutput()
	return cmd.ProcessState.ExitCode(), string(out), readFile(t, summaryFile)
}

func TestAction(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs bash, with Unix paths")
	}
	s := newService(t)
	s.git("update-ref", "refs/remotes/origin/main", "main")
	s.run(0, "-write-baseline", "known")
	s.addHazard()
	s.commit()

	const (
		pullRequest = "GITHUB_BASE_REF=main"
		oldError    = "::error file=svc/orders/orders.go,"
		newError    = "::error file=svc/extra/extra.go,"
	)
	type inputs = map[string]string
	temp := t.TempDir()
	for _, test := range []struct {
		name          string
		with          inputs
		env           []string
		status        int
		log, notInLog string
		summary       string
	}{
		{"pull request", inputs{"sarif-file": "out.sarif"}, []string{pullRequest}, 1, newError, oldError, "`svc/extra/extra.go:"},
		{"merge queue", inputs{"github.event.merge_group.base_sha": "HEAD"}, nil, 0, "No findings", "::error", "No findings"},
		{"push", inputs{"packages": "./dues\n./orders", "fail-on": "never"}, nil, 0, oldError, newError, "`svc/orders/orders.go:"},
		{"baseline", inputs{"base": "none", "baseline": "known"}, []string{"GITHUB_BASE_REF=gone"}, 1, newError, oldError, "already known"},
		{"shell syntax in a branch's name", inputs{}, []string{"GITHUB_BASE_REF=$(echo main)%0A"}, 2,
			`could not run::chargeonce: unknown revision "origin/$(echo main)%250A"`, newError, "\n    chargeonce: unknown revision"},
		{"flag among the packages", inputs{"packages": "-fail-on=never ./..."}, nil, 2, "not flags", newError, ""},
	} {
		test.with["working-directory"] = "svc"
		status, log, summary := runAction(s, temp, test.with, test.env...)
		if status != test.status || !strings.Contains(log, test.log) || strings.Contains(log, test.notInLog) || !strings.Contains(summary, test.summary) {
			t.Errorf("%s: status %d, log\n%s\nsummary\n%s", test.name, status, log, summary)
		}
	}
	if sarif := s.read("out.sarif"); !strings.Contains(sarif, `"uri": "svc/extra/extra.go"`) {
		t.Errorf("the SARIF file holds\n%s", sarif)
	}
}
