package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

const (
	root = "../.."
	demo = root + "/testdata/demo"
)

// bin holds the commands under test. They are built without the race detector
// or a commit stamp, so that go vet's cache serves one run after another.
var bin string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "chargeonce-test-")
	if err == nil {
		bin = dir
		err = setUp()
	}
	status := 1
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	} else {
		status = m.Run()
	}
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

func setUp() error {
	for _, args := range [][]string{
		{"build", "-buildvcs=false", "-o", bin, ".", "../stablekey"},
		{"-C", demo, "mod", "download"},
	} {
		if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
			return fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, out)
		}
	}
	return errors.Join(os.Setenv("CHARGEONCE_CACHE", filepath.Join(bin, "cache")), os.Unsetenv("CHARGEONCE_CONFIG"))
}

func tool() string {
	if runtime.GOOS == "windows" {
		return filepath.Join(bin, "chargeonce.exe")
	}
	return filepath.Join(bin, "chargeonce")
}

// output runs a program in dir, which must end with status 0 or 1.
func output(t *testing.T, dir, program string, args ...string) []byte {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 || err != nil && stdout.Len() == 0 {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return stdout.Bytes()
}

// A result is a finding as far as every driver gives it.
type result struct {
	Rule, Severity string
	File           string // from the module's folder, with forward slashes
	Line, Column   int
	Message        string
}

func (r result) String() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s (%s)", r.File, r.Line, r.Column, r.Severity, r.Message, r.Rule)
}

func fromCommand(t *testing.T, dir string, flags ...string) []result {
	t.Helper()
	var report struct{ Findings []result }
	if err := json.Unmarshal(output(t, dir, tool(), append(flags, "-format=json")...), &report); err != nil {
		t.Fatal(err)
	}
	return report.Findings
}

func fromVet(t *testing.T, dir string) []result {
	t.Helper()
	dir, err := filepath.Abs(dir)
	if err != nil {
		t.Fatal(err)
	}
	var all []result
	stream := json.NewDecoder(bytes.NewReader(output(t, dir, "go", "vet", "-vettool="+tool(), "-json", "./...")))
	for {
		var packages map[string]map[string][]struct{ Category, Posn, Message string }
		if err := stream.Decode(&packages); errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		for _, analyzers := range packages {
			for rule, diagnostics := range analyzers {
				for _, d := range diagnostics {
					place := strings.Split(filepath.ToSlash(strings.TrimPrefix(d.Posn, dir)), ":")
					line, _ := strconv.Atoi(place[1])
					column, _ := strconv.Atoi(place[2])
					all = append(all, result{rule, d.Category, place[0][1:], line, column, d.Message})
				}
			}
		}
	}
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// writeModule makes dir a module that requires stripe-go as the demo does.
func writeModule(dir, path string, more ...string) error {
	mod, err := os.ReadFile(demo + "/go.mod")
	if err != nil {
		return err
	}
	sum, err := os.ReadFile(demo + "/go.sum")
	if err != nil {
		return err
	}
	_, rest, _ := strings.Cut(string(mod), "\n")
	return errors.Join(
		os.MkdirAll(dir, 0o755),
		os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module "+path+"\n"+rest+strings.Join(more, "\n")+"\n"), 0o644),
		os.WriteFile(filepath.Join(dir, "go.sum"), sum, 0o644),
	)
}
