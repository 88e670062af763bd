// Package gittest makes real git repositories for tests.
package gittest

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A Repo is a working tree whose methods fail the test on any error.
type Repo struct {
	Dir string
	t   testing.TB
}

// Init makes a repository on the branch main in dir, creating dir if need be.
// It skips the test on a machine without git.
func Init(t testing.TB, dir string) *Repo {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	r := &Repo{Dir: dir, t: t}
	r.check(os.MkdirAll(dir, 0o777))
	r.Git("init", "--quiet", "--initial-branch=main")
	return r
}

// Clone clones the repository into a temporary folder.
func (r *Repo) Clone(flags ...string) *Repo {
	r.t.Helper()
	clone := &Repo{Dir: r.t.TempDir(), t: r.t}
	clone.Git(slices.Concat([]string{"clone", "--quiet", "--no-local"}, flags, []string{r.Dir, "."})...)
	return clone
}

// Git runs git, untouched by the developer's settings, and returns its output.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	cmd := exec.Command("git", append([]string{
		"-c", "user.name=test", "-c", "user.email=test@example.com",
		"-c", "protocol.file.allow=always", "-c", "maintenance.auto=false",
	}, args...)...)
	cmd.Dir = r.Dir
	cmd.Env = slices.DeleteFunc(os.Environ(), func(s string) bool { return strings.HasPrefix(s, "GIT_") })
	cmd.Env = append(cmd.Env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}

// Path returns the absolute path of a slash-separated name in the working tree.
func (r *Repo) Path(name string) string {
	return filepath.Join(r.Dir, name)
}

// Write writes a file in the working tree, with any folders that it needs.
func (r *Repo) Write(name, text string) {
	r.t.Helper()
	r.check(os.MkdirAll(filepath.Dir(r.Path(name)), 0o777))
	r.check(os.WriteFile(r.Path(name), []byte(text), 0o666))
}

// Commit commits the whole working tree, and returns the commit's hash.
func (r *Repo) Commit() string {
	r.t.Helper()
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--message=change")
	return r.Git("rev-parse", "HEAD")
}

// State describes every file and folder, those in .git too, so that any write
// changes the result.
func (r *Repo) State() string {
	r.t.Helper()
	var b strings.Builder
	r.check(filepath.Walk(r.Dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			fmt.Fprintln(&b, path, info.Size(), info.ModTime())
		}
		return err
	}))
	return b.String()
}

func (r *Repo) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}
