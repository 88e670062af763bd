package revision

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/gittest"
)

// A package's synopsis tells which version of it the go command found.
func lib(synopsis string) string { return "// " + synopsis + "\npackage lib\n" }

func importing(path string) string { return "package app\n\nimport _ " + strconv.Quote(path) + "\n" }

// TestLayouts asks the go command, offline, what it loads in the copy.
func TestLayouts(t *testing.T) {
	const requireLib = "require example.com/lib v1.0.0"
	writeApp := func(r *gittest.Repo, dir string, directives ...string) {
		r.Write(dir+"/go.mod", module("app", directives...))
		r.Write(dir+"/app.go", importing("example.com/lib"))
	}
	writeLib := func(r *gittest.Repo, dir, synopsis string) {
		r.Write(dir+"/go.mod", module("example.com/lib"))
		r.Write(dir+"/lib.go", lib(synopsis))
	}
	writeVendor := func(r *gittest.Repo, replacement string) {
		r.Write("vendor/modules.txt", "# example.com/lib v1.0.0"+replacement+"\n## explicit; go 1.22\nexample.com/lib\n")
		r.Write("vendor/example.com/lib/lib.go", lib("vendored"))
	}
	work := func(uses ...string) string { return "go 1.22\nuse (\n" + strings.Join(uses, "\n") + "\n)\n" }

	for _, test := range []struct {
		name  string
		build func(*testing.T, *gittest.Repo) // commits the base on main, then makes the change
		dir   string
		want  string
		note  string
	}{
		{name: "export-ignore, edited and untracked files", want: "old", build: func(_ *testing.T, r *gittest.Repo) {
			r.Write(".gitattributes", "lib export-ignore\n")
			r.Write("lib/odd näme.go", lib("old"))
			r.Commit()
			r.Write("lib/odd näme.go", lib("new"))
			r.Write("more/lib.go", lib("untracked"))
		}},
		{name: "replaced by a folder beside it", dir: "services/app", want: "old", build: func(_ *testing.T, r *gittest.Repo) {
			writeApp(r, "services/app", requireLib, "replace example.com/lib => ../../lib")
			writeLib(r, "lib", "old")
			r.Commit()
			writeLib(r, "lib", "new")
		}},
		{name: "replaced by an absolute path", want: "old", build: func(_ *testing.T, r *gittest.Repo) {
			writeApp(r, ".", requireLib, "replace example.com/lib => "+strconv.Quote(r.Path("lib")))
			writeLib(r, "lib", "old")
			r.Commit()
			writeLib(r, "lib", "new")
		}},
		{name: "replaced from outside the repository", want: "outside", build: func(_ *testing.T, r *gittest.Repo) {
			writeApp(r, ".", requireLib, "replace (\nexample.com/lib v1.0.0 => ../lib // ours\n)")
			writeLib(r, "../lib", "outside")
			r.Commit()
		}},
		{name: "committed workspace", dir: "app", want: "old", build: func(_ *testing.T, r *gittest.Repo) {
			writeApp(r, "app")
			writeLib(r, "lib", "old")
			r.Write("go.work", work("./app", "./lib"))
			r.Commit()
			writeLib(r, "lib", "new")
			r.Git("rm", "--quiet", "go.work")
		}},
		{name: "untracked workspace with a new module", dir: "app", want: "old", build: func(_ *testing.T, r *gittest.Repo) {
			writeApp(r, "app")
			writeLib(r, "lib", "old")
			r.Commit()
			writeLib(r, "lib", "new")
			r.Write("added/go.mod", module("added"))
			r.Write("go.work", work("./app", "./lib", "./added"))
		}},
		{name: "workspace above the repository", want: "outside", build: func(_ *testing.T, r *gittest.Repo) {
			writeApp(r, ".")
			writeLib(r, "../lib", "outside")
			r.Write("../go.work", work(`"./a répo"`, "./lib"))
			r.Commit()
		}},
		{name: "workspace named by GOWORK", dir: "app", want: "old", build: func(t *testing.T, r *gittest.Repo) {
			writeApp(r, "app")
			writeLib(r, "lib", "old")
			r.Write("ci/all.work", work("../app", "../lib"))
			r.Commit()
			writeLib(r, "lib", "new")
			t.Setenv("GOWORK", r.Path("ci/all.work"))
		}},
		{name: "committed vendor", want: "vendored", build: func(_ *testing.T, r *gittest.Repo) {
			writeApp(r, ".", requireLib, "replace example.com/lib v1.0.0 => ../lib")
			writeVendor(r, " => ../lib")
			r.Commit()
			r.Write("vendor/example.com/lib/lib.go", lib("new"))
		}},
		{name: "ignored vendor", want: "vendored", build: func(_ *testing.T, r *gittest.Repo) {
			writeApp(r, ".", requireLib)
			writeVendor(r, "")
			r.Write(".gitignore", "vendor/\n")
			r.Commit()
		}},
		{name: "untracked vendor of other requirements", note: "count as new", build: func(_ *testing.T, r *gittest.Repo) {
			writeApp(r, ".", "require example.com/lib v0.9.0")
			r.Commit()
			writeApp(r, ".", requireLib)
			writeVendor(r, "")
		}},
		{name: "untracked vendor with a local module", want: "old", build: func(_ *testing.T, r *gittest.Repo) {
			writeApp(r, ".", requireLib, "replace example.com/lib v1.0.0 => ./lib")
			writeLib(r, "lib", "old")
			r.Commit()
			writeVendor(r, " => ./lib")
		}},
		{name: "ignored generated code", want: "generated", note: "git-ignored source files (1, such as gen/lib/lib.go)", build: func(_ *testing.T, r *gittest.Repo) {
			r.Write(".gitignore", "gen/\n.cache/\n")
			r.Write("app.go", importing("app/gen/lib"))
			r.Write("gen/lib/lib.go", lib("generated"))
			r.Write(".cache/x/x.go", lib("cached"))
			r.Commit()
		}},
		{name: "symbolic links", want: "old old outside", build: func(t *testing.T, r *gittest.Repo) {
			r.Write("_shared/lib.go", lib("old"))
			r.Write("../lib/lib.go", lib("outside"))
			for name, target := range map[string]string{"a": "_shared", "b": r.Path("_shared"), "c": "../lib"} {
				symlink(t, target, r.Path(name))
				r.Write(name+".go", importing("app/"+name))
			}
			r.Commit()
			r.Write("_shared/lib.go", lib("new"))
		}},
		{name: "submodule", want: "old", build: func(t *testing.T, r *gittest.Repo) {
			addSubmodule(t, r)
			r.Write("lib/lib.go", lib("new"))
			r.Git("-C", "lib", "commit", "--quiet", "--all", "--message=change")
		}},
		{name: "submodule that is not checked out", build: func(t *testing.T, r *gittest.Repo) {
			addSubmodule(t, r)
			r.Git("submodule", "deinit", "--force", "lib")
		}},
		{name: "submodule without the old commit", note: "submodule lib lacks", build: func(t *testing.T, r *gittest.Repo) {
			addSubmodule(t, r)
			r.Git("update-index", "--cacheinfo", "160000,"+r.Git("rev-parse", "HEAD")+",lib")
			r.Git("commit", "--quiet", "--message=change")
		}},
		{name: "file that git lacks", want: "old", note: "git lacks files of the base revision (1, such as big.bin)", build: func(t *testing.T, r *gittest.Repo) {
			r.Write("big.bin", "big")
			r.Write("lib/lib.go", lib("old"))
			r.Commit()
			hash := r.Git("rev-parse", "HEAD:big.bin")
			if err := os.Remove(r.Path(".git/objects/" + hash[:2] + "/" + hash[2:])); err != nil {
				t.Fatal(err)
			}
		}},
		{name: "sparse checkout", want: "kept", build: func(_ *testing.T, r *gittest.Repo) {
			r.Write("in/lib.go", lib("kept"))
			r.Write("out/lib.go", lib("left out"))
			r.Commit()
			r.Git("sparse-checkout", "set", "--cone", "in")
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Setenv("GOWORK", "")
			r := newRepo(t)
			test.build(t, r)
			before := r.State()

			var got string
			notes, err := find(t, r.Path(test.dir), "main").Analyze(t.Context(), func(ctx context.Context, f Folder) error {
				cmd := exec.CommandContext(ctx, "go", "list", "-deps", "-f", "{{.Doc}}", "./...")
				cmd.Dir = f.Dir
				cmd.Env = append(append(os.Environ(), "GOPROXY=off", "GOFLAGS="), f.Env...)
				var stderr strings.Builder
				cmd.Stderr = &stderr
				out, err := cmd.Output()
				if err != nil {
					return fmt.Errorf("%w: %s", err, &stderr)
				}
				got = strings.Join(strings.Fields(string(out)), " ")
				return nil
			})
			if err != nil {
				t.Fatal(err)
			}
			if got != test.want {
				t.Errorf("loaded %q, want %q", got, test.want)
			}
			if all := strings.Join(notes, "\n"); !strings.Contains(all, test.note) || test.note == "" && all != "" {
				t.Errorf("notes are %q, want %q", notes, test.note)
			}
			if r.State() != before {
				t.Error("the repository was written to")
			}
		})
	}
}

func addSubmodule(t *testing.T, r *gittest.Repo) {
	t.Helper()
	sub := gittest.Init(t, t.TempDir())
	sub.Write("lib.go", lib("old"))
	sub.Commit()
	r.Git("submodule", "add", sub.Dir, "lib")
	r.Commit()
}
