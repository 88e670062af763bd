package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/zip"
)

// TestInstallation gets the command in each way that docs/installation.md gives, and
// runs it outside the checkout. Folders stand in for the proxy and for GitHub.
func TestInstallation(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the command four times")
	}
	t.Parallel()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	work := t.TempDir()
	proxy, repository := filepath.Join(work, "proxy"), filepath.Join(work, "repository")
	m, err := publish(proxy, root, "v0.9.0")
	must(err)
	must(zip.Unzip(repository, m, filepath.Join(proxy, m.Path, "@v", m.Version+".zip")))
	// In a linked work tree .git is a file, which the zip keeps, and which would lead
	// the commit below into the developer's own repository. So would GIT_DIR, in a hook.
	must(os.RemoveAll(filepath.Join(repository, ".git")))
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") })
	command := m.Path + "/cmd/chargeonce"

	output(t, root, "go", "mod", "download")
	downloads := filepath.Join(strings.TrimSpace(string(output(t, ".", "go", "env", "GOMODCACHE"))), "cache", "download")
	common := append(slices.Clone(inherited),
		"GOPROXY="+fileURL(proxy)+","+fileURL(downloads), "GOSUMDB=off", "GOWORK=off", "GOBIN="+work,
		"GOMODCACHE="+filepath.Join(work, "modules"), "GOFLAGS=-modcacherw -trimpath -buildvcs=false",
		"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url."+fileURL(repository)+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+m.Path)
	run := func(status int, dir, private string, args ...string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Dir, cmd.Env = dir, append(slices.Clone(common), "GONOPROXY="+private)
		out, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != status {
			t.Fatalf("%s: %v\n%s", cmd, cmd.ProcessState, out)
		}
		return strings.TrimSpace(string(out))
	}
	run(0, repository, "", "git", "init", "-q")
	run(0, repository, "", "git", "add", "-A")
	run(0, repository, "", "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "release")
	commit := run(0, repository, "", "git", "rev-parse", "HEAD")

	for _, source := range []struct{ private, query, version string }{
		{"none", m.Version, m.Version},
		{m.Path, commit, commit[:12]},
	} {
		app := filepath.Join(t.TempDir(), "app")
		must(os.CopyFS(app, os.DirFS(demo)))
		run(0, work, source.private, "go", "install", command+"@"+source.query)
		run(0, app, source.private, "go", "get", "-tool", command+"@"+source.query)
		for _, program := range [][]string{{filepath.Join(work, filepath.Base(tool()))}, {"go", "tool", "chargeonce"}} {
			if got := run(0, app, source.private, append(program, "-version")...); !strings.HasSuffix(got, source.version) {
				t.Errorf("%s -version prints %q, not %s", program, got, source.version)
			}
			if got := run(1, app, source.private, append(program, "./...")...); !strings.Contains(got, " error") {
				t.Errorf("%s prints %q", program, got)
			}
		}
	}
}
