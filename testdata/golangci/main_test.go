package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestDrivers runs the real golangci-lint under the manual's configuration.
func TestDrivers(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	t.Setenv("GOLANGCI_LINT_CACHE", t.TempDir())
	t.Setenv("CHARGEONCE_CACHE", "off")
	d := drivers{
		golangci: filepath.Join(bin, "golangci-lint"),
		command:  filepath.Join(bin, "chargeonce"),
		config:   manualsConfig(t, root),
		patterns: []string{"./..."},
	}
	mustRun(t, ".", "go", "build", "-buildvcs=false", "-o", d.golangci, ".")
	mustRun(t, root, "go", "build", "-buildvcs=false", "-o", d.command, "./cmd/chargeonce")

	t.Run("agree", func(t *testing.T) {
		dir := filepath.Join(root, "testdata", "cases")
		d := d
		d.patterns = sample(t, dir)
		want := d.byCommand(t, dir)
		if len(want) == 0 {
			t.Fatal("the command found nothing")
		}
		compare(t, "go vet", d.byVet(t, dir), want)
		compare(t, "golangci-lint", places(d.lint(t, dir, d.config)), want)
		compare(t, "golangci-lint from its cache", places(d.lint(t, dir, d.config)), want)
	})

	t.Run("settings", func(t *testing.T) {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(filepath.Join(root, "testdata", "demo"))); err != nil {
			t.Fatal(err)
		}
		d.testSettings(t, dir)
	})

	t.Run("migration", d.testMigration)
}

// testMigration checks that no driver's cache outlives an edit to a file that is not Go.
func (d drivers) testMigration(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"go.mod", "go.sum"} {
		write(t, filepath.Join(dir, name), read(t, filepath.Join("..", "demo", name)))
	}
	write(t, filepath.Join(dir, "pay.go"), `package pay

import (
	"database/sql"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Pay(db *sql.DB, order string) error {
	result, err := db.Exec("INSERT INTO claims (id) VALUES ($1) ON CONFLICT DO NOTHING", order)
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return nil
	}
	params := &stripe.ChargeParams{}
	params.SetIdempotencyKey(order)
	for range 3 {
		if _, err = charge.New(params); err == nil {
			break
		}
	}
	return err
}
`)
	if err := os.Mkdir(filepath.Join(dir, "migrations"), 0o777); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		column   string
		findings int
	}{{"id text PRIMARY KEY", 0}, {"id text", 1}, {"id text UNIQUE", 0}} {
		write(t, filepath.Join(dir, "migrations", "001_claims.up.sql"), "CREATE TABLE claims ("+step.column+");")
		want := d.byCommand(t, dir)
		if len(want) != step.findings {
			t.Errorf("with %s the command finds %q", step.column, want)
		}
		compare(t, "go vet, with "+step.column+",", d.byVet(t, dir), want)
		compare(t, "golangci-lint, with "+step.column+",", places(d.lint(t, dir, d.config)), want)
	}
}

func (d drivers) testSettings(t *testing.T, dir string) {
	inline := func(settings string) string {
		return strings.Replace(d.config, "min-severity: warning", settings, 1)
	}
	issues := d.lint(t, dir, d.config)
	all := places(issues)
	want := d.byCommand(t, dir)
	compare(t, "golangci-lint", all, want)
	// An importer that makes a finding worse has it reported again, as under go vet.
	if diagnostics := d.byVet(t, dir); len(issues) != len(diagnostics) {
		t.Errorf("%d issues for %d diagnostics", len(issues), len(diagnostics))
	}
	for _, i := range issues {
		if !strings.Contains(i.Text, " [path: ") {
			t.Errorf("no path in %q", i.Text)
		}
	}
	rest := slices.DeleteFunc(slices.Clone(all), func(p string) bool { return strings.HasSuffix(p, " stablekey") })
	if len(rest) == len(all) {
		t.Fatal("the demo has no finding of stablekey")
	}

	compare(t, "inline settings", places(d.lint(t, dir, inline("disable: [stablekey]"))), rest)
	file := filepath.Join(dir, ".chargeonce.yml")
	write(t, file, "")
	compare(t, "an empty file", places(d.lint(t, dir, inline(""))), all)
	write(t, file, "disable: [stablekey]")
	compare(t, "an edited file", places(d.lint(t, dir, inline(""))), rest)

	write(t, file, "\ndisabled: []")
	for settings, want := range map[string]string{
		"":                    `.chargeonce.yml:2: unknown key "disabled"`,
		"disabled: []":        `unknown field "disabled"`,
		"disable: [stalekey]": `unknown rule "stalekey"`,
	} {
		for range 2 {
			_, stderr, status := d.runLint(t, dir, inline(settings))
			if status < 2 || !strings.Contains(strings.ReplaceAll(stderr, `\"`, `"`), want) {
				t.Errorf("settings %q: status %d and %q, want %s", settings, status, stderr, want)
			}
		}
	}

	first := issues[0].Pos
	source := filepath.Join(dir, first.Filename)
	lines := strings.Split(read(t, source), "\n")
	lines[first.Line-1] += " //nolint:chargeonce // accepted"
	write(t, source, strings.Join(lines, "\n"))
	rest = places(slices.DeleteFunc(issues, func(i issue) bool { return i.Pos == first }))
	compare(t, "nolint", places(d.lint(t, dir, d.config)), rest)
}

type drivers struct {
	golangci, command, config string
	patterns                  []string
}

// sample returns the patterns of every eighth case. golangci-lint compiles each package,
// which takes a second. The main module's tests run go vet on them all.
func sample(t *testing.T, dir string) []string {
	cases, _ := fs.Glob(os.DirFS(dir), "*/*")
	if len(cases) == 0 {
		t.Fatal("found no cases")
	}
	var patterns []string
	for chunk := range slices.Chunk(cases, 8) {
		patterns = append(patterns, "./"+chunk[0]+"/...")
	}
	return patterns
}

// on returns some arguments, and then the patterns.
func (d drivers) on(args ...string) []string { return append(args, d.patterns...) }

func manualsConfig(t *testing.T, root string) string {
	page := read(t, filepath.Join(root, "docs", "drivers.md"))
	block := regexp.MustCompile("(?s)```yaml\n(version: \"2\"\n.*?)```").FindStringSubmatch(page)
	if block == nil {
		t.Fatal("docs/drivers.md shows no .golangci.yml")
	}
	return block[1]
}

type issue struct {
	Text string
	Pos  struct {
		Filename string
		Line     int
	}
}

func (d drivers) runLint(t *testing.T, dir, config string) (stdout []byte, stderr string, status int) {
	file := filepath.Join(t.TempDir(), ".golangci.yml")
	write(t, file, config+"run:\n  relative-path-mode: wd\n")
	return run(t, dir, d.golangci, d.on("run", "--config", file, "--enable-only", "chargeonce",
		"--allow-parallel-runners", "--output.json.path", "stdout", "--show-stats=false")...)
}

func (d drivers) lint(t *testing.T, dir, config string) []issue {
	t.Helper()
	stdout, stderr, status := d.runLint(t, dir, config)
	var report struct{ Issues []issue }
	if err := json.Unmarshal(stdout, &report); err != nil || status != min(len(report.Issues), 1) {
		t.Fatalf("golangci-lint: status %d, %v\n%s", status, err, stderr)
	}
	return report.Issues
}

func place(file string, line any, rule string) string {
	return fmt.Sprintf("%s:%v %s", filepath.ToSlash(file), line, rule)
}

func places(issues []issue) []string {
	var all []string
	for _, i := range issues {
		rule, _, _ := strings.Cut(i.Text, ":")
		all = append(all, place(i.Pos.Filename, i.Pos.Line, rule))
	}
	return all
}

func (d drivers) byCommand(t *testing.T, dir string) []string {
	var report struct {
		Findings []struct {
			Rule, File string
			Line       int
		}
	}
	out := mustRun(t, dir, d.command, d.on("-format=json", "-fail-on=never")...)
	if err := json.Unmarshal(out, &report); err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, f := range report.Findings {
		all = append(all, place(f.File, f.Line, f.Rule))
	}
	return all
}

func (d drivers) byVet(t *testing.T, dir string) []string {
	var all []string
	out := mustRun(t, dir, "go", d.on("vet", "-vettool="+d.command, "-json")...)
	stream := json.NewDecoder(bytes.NewReader(out))
	for {
		var packages map[string]map[string][]struct{ Posn string }
		if err := stream.Decode(&packages); errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		for _, analyzers := range packages {
			for rule, diagnostics := range analyzers {
				for _, diagnostic := range diagnostics {
					parts := strings.Split(diagnostic.Posn[len(dir)+1:], ":")
					all = append(all, place(parts[0], parts[1], rule))
				}
			}
		}
	}
}

// compare checks that two drivers report the same rules at the same lines.
func compare(t *testing.T, driver string, got, want []string) {
	t.Helper()
	for _, p := range got {
		if !slices.Contains(want, p) {
			t.Errorf("%s adds %s", driver, p)
		}
	}
	for _, p := range want {
		if !slices.Contains(got, p) {
			t.Errorf("%s lacks %s", driver, p)
		}
	}
}

func run(t *testing.T, dir, program string, args ...string) (stdout []byte, stderr string, status int) {
	t.Helper()
	var trouble strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = dir, &trouble
	stdout, err := cmd.Output()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return stdout, trouble.String(), cmd.ProcessState.ExitCode()
}

func mustRun(t *testing.T, dir, program string, args ...string) []byte {
	t.Helper()
	stdout, stderr, status := run(t, dir, program, args...)
	if status != 0 {
		t.Fatalf("%s %s: status %d\n%s", program, strings.Join(args, " "), status, stderr)
	}
	return stdout
}

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, file, text string) {
	t.Helper()
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
