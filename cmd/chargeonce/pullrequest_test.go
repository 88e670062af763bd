package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// A service is a git repository with testdata/service.txtar committed on main,
// in the subfolder svc, and a branch for a change checked out.
type service struct {
	t         *testing.T
	repo, dir string
}

func newService(t *testing.T) service {
	t.Helper()
	return serviceOf(t, readFile(t, "testdata/service.txtar"))
}

// serviceOf is newService with the files of another archive.
func serviceOf(t *testing.T, archive string) service {
	t.Helper()
	s := emptyService(t)
	if err := writeModule(s.dir, "example.com/shop"); err != nil {
		t.Fatal(err)
	}
	for _, f := range txtar.Parse([]byte(archive)).Files {
		s.write(f.Name, string(f.Data))
	}
	s.branch()
	return s
}

func emptyService(t *testing.T) service {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	repo := t.TempDir()
	return service{t, repo, filepath.Join(repo, "svc")}
}

// branch commits the files on main, and starts a change.
func (s service) branch() {
	s.git("init", "--quiet", "--initial-branch=main")
	s.commit()
	s.git("switch", "--quiet", "--create", "change")
}

// git runs git, untouched by the developer's settings.
func (s service) git(args ...string) string {
	s.t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "maintenance.auto=false"}, args...)...)
	cmd.Dir = s.repo
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") })
	cmd.Env = append(cmd.Env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (s service) commit() {
	s.git("add", "--all")
	s.git("commit", "--quiet", "--message=change")
}

func (s service) write(name, text string) {
	s.t.Helper()
	name = filepath.Join(s.dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		s.t.Fatal(err)
	}
}

func (s service) read(name string) string { return readFile(s.t, filepath.Join(s.dir, name)) }

func (s service) replace(name, old, with string) {
	s.t.Helper()
	text := s.read(name)
	if !strings.Contains(text, old) {
		s.t.Fatalf("%s has no %q", name, old)
	}
	s.write(name, strings.Replace(text, old, with, 1))
}

// run runs the command, which must end with the given status.
func (s service) run(status int, args ...string) (stdout, stderr string) {
	s.t.Helper()
	var out, errs strings.Builder
	cmd := exec.CommandContext(s.t.Context(), tool(), args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, &out, &errs
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		s.t.Errorf("%s: %v, want status %d\n%s%s", args, err, status, &out, &errs)
	}
	return out.String(), errs.String()
}

// wantErrors checks the new errors, each as "FILE RULE", and the status.
func (s service) wantErrors(want []string, args ...string) (stderr string) {
	s.t.Helper()
	stdout, stderr := s.run(min(len(want), 1), append(args, "-format=json")...)
	var report struct{ Findings []result }
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		s.t.Fatal(err)
	}
	var got []string
	for _, f := range report.Findings {
		if f.Severity == "error" || len(want) == 0 {
			got = append(got, f.File+" "+f.Rule)
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		s.t.Errorf("%s reports %q, want %q", args, got, want)
	}
	return stderr
}

func (s service) addHazard() {
	s.write("extra/extra.go", strings.Replace(s.read("orders/orders.go"), "package orders", "package extra", 1))
}

// TestChanges makes each change, uncommitted, and checks it against the merge
// base and against a baseline.
func TestChanges(t *testing.T) {
	t.Parallel()
	const (
		header  = "package jobs\n\nimport (\n\t\"example.com/shop/gateway\"\n"
		payment = "\t_ = gateway.Charge(rand.Text())\n"
	)
	for _, test := range []struct {
		name   string
		change func(service)
		want   []string
	}{
		{"old finding", func(service) {}, nil},
		{"moved finding", func(s service) {
			text := strings.Replace(s.read("orders/orders.go"), "func ", "func helper() {}\n\n// Moved.\nfunc ", 1)
			s.write("orders/moved.go", strings.ReplaceAll(strings.ReplaceAll(text, "(rand.Text())", "(\n\t\trand.Text(),\n\t)"), "\n", "\r\n"))
			s.git("rm", "--quiet", "svc/orders/orders.go")
		}, nil},
		{"new finding", service.addHazard, []string{"extra/extra.go stablekey"}},
		{"identical hazard in the same function", func(s service) {
			s.replace("orders/orders.go", payment, payment+payment)
		}, []string{"orders/orders.go stablekey"}},
		{"new caller retries an old call", func(s service) {
			s.write("jobs/jobs.go", header+`)

func Tip() (err error) {
	for range 3 {
		if err = gateway.Tip(); err == nil {
			break
		}
	}
	return err
}
`)
		}, []string{"gateway/gateway.go missingkey", "jobs/jobs.go retryclaim"}},
		{"new locked ticker around an old keyless call", func(s service) {
			s.write("jobs/jobs.go", header+`	"context"
	"database/sql"
	"time"
)

func Run(ctx context.Context, conn *sql.Conn) {
	for range time.Tick(time.Hour) {
		var held bool
		if err := conn.QueryRowContext(ctx, "SELECT pg_try_advisory_lock(1)").Scan(&held); err != nil || !held {
			continue
		}
		_ = gateway.Tip()
		_, _ = conn.ExecContext(ctx, "SELECT pg_advisory_unlock(1)")
	}
}
`)
		}, []string{"gateway/gateway.go missingkey"}},
		{"deleted claim", func(s service) {
			s.replace("dues/claim.go", " ON CONFLICT DO NOTHING", " ON CONFLICT (id) DO UPDATE SET id = $1")
		}, []string{"dues/claim.go weakened", "dues/dues.go missingkey", "dues/dues.go tickerlock"}},
		{"warning becomes an error", func(s service) {
			s.replace("renewals/renewals.go", "\t\tparams.SetIdempotencyKey(id)\n", "")
		}, []string{"renewals/renewals.go missingkey", "renewals/renewals.go retryclaim", "renewals/renewals.go weakened"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			s := newService(t)
			baseline := filepath.Join(t.TempDir(), "baseline")
			s.run(0, "-write-baseline", baseline)
			test.change(s)

			before := s.git("status", "--porcelain", "--ignored")
			alone := slices.DeleteFunc(slices.Clone(test.want), func(f string) bool { return strings.HasSuffix(f, " weakened") })
			s.wantErrors(alone, "-baseline", baseline)
			if stderr := s.wantErrors(test.want, "-new-from-rev", "main"); stderr != "" {
				t.Errorf("standard error has %s", stderr)
			}
			s.wantErrors(test.want, "-new-from-rev", "main", "-baseline", baseline)
			if after := s.git("status", "--porcelain", "--ignored"); after != before {
				t.Errorf("git status was\n%s\nand is\n%s", before, after)
			}
		})
	}
}

// A fix that lands on main later must not make the branch's old copy new.
func TestComparesWithTheMergeBase(t *testing.T) {
	t.Parallel()
	s := newService(t)
	s.git("switch", "--quiet", "main")
	s.git("rm", "--quiet", "-r", "svc/orders")
	s.commit()
	s.git("switch", "--quiet", "change")
	s.wantErrors([]string{"orders/orders.go stablekey"})
	s.wantErrors(nil, "-new-from-rev", "main")

	s.addHazard()
	s.commit()
	s.wantErrors([]string{"extra/extra.go stablekey"}, "-new-from-rev", "main", "./extra")
}

func TestChangeThatRepairsTheBase(t *testing.T) {
	t.Parallel()
	s := newService(t)
	s.write("broken/broken.go", "package broken\n\nimport \"example.com/shop/gateway\"\n\nvar _ = gateway.Missing\n")
	s.replace("orders/orders.go", "\t_ = gateway", "\tvar _ int = \"\"\n\t_ = gateway")
	s.commit()
	s.replace("broken/broken.go", "Missing", "Tip")
	s.replace("orders/orders.go", `= ""`, "= 0")

	// What the base hides counts as new; with that mended too, the change passes.
	s.wantErrors([]string{"orders/orders.go stablekey"}, "-new-from-rev", "HEAD")
	s.git("rm", "--quiet", "--force", "-r", "svc/orders")
	stderr := s.wantErrors(nil, "-new-from-rev", "HEAD")
	if !strings.Contains(stderr, "count as new") || !strings.Contains(stderr, "broken.go:5") || strings.Contains(stderr, "chargeonce-base") {
		t.Errorf("standard error has %q", stderr)
	}
}

func TestBaselineUpkeep(t *testing.T) {
	t.Parallel()
	s := newService(t)
	s.run(0, "-write-baseline", "known")
	known := s.read("known")

	s.replace("orders/orders.go", "func ", "var _ int = \"\"\n\nfunc ")
	s.run(2, "-write-baseline", "known")
	if s.read("known") != known {
		t.Error("a failed run changed the baseline")
	}

	s.git("rm", "--quiet", "--force", "-r", "svc/orders")
	if stderr := s.wantErrors(nil, "-baseline", "known"); !strings.Contains(stderr, "no longer found: stablekey error") {
		t.Errorf("standard error has %q", stderr)
	}
}

func TestBadHistory(t *testing.T) {
	t.Parallel()
	s := newService(t)
	s.write("damaged", "chargeonce baseline 1\nstablekey\n")
	s.write("newer", "chargeonce baseline 99\n")
	s.commit()
	shallow := service{t: t, repo: t.TempDir()}
	shallow.git("clone", "--quiet", "--no-local", "--depth=1", "--no-single-branch", s.repo, ".")

	for want, args := range map[string][]string{
		"damaged:2: damaged entry":     {"-baseline=damaged"},
		"newer:1: baseline version 99": {"-baseline=newer"},
		"no such baseline":             {"-baseline=missing"},
		"cannot write":                 {"-write-baseline=missing/file"},
		"unknown revision":             {"-new-from-rev=mian"},
		"dash":                         {"-new-from-rev=--help"},
		"git fetch --unshallow":        {"-new-from-rev=origin/main", "-C", filepath.Join(shallow.repo, "svc")},
	} {
		if stdout, stderr := s.run(2, args...); stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s prints %q and %q, want %q", args, stdout, stderr, want)
		}
	}
}

func TestPathsStartAtTheRepository(t *testing.T) {
	t.Parallel()
	s := newService(t)
	for format, before := range map[string]string{"sarif": `"uri": "`, "github": "file=", "markdown": "`", "checkstyle": `name="`} {
		if stdout, _ := s.run(1, "-C", "orders", "-format", format); !strings.Contains(stdout, before+"svc/orders/orders.go") {
			t.Errorf("-format %s prints\n%s", format, stdout)
		}
	}
}
