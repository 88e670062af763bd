package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/gittest"
)

func module(path string, more ...string) string {
	return "module " + path + "\n\ngo 1.22\n" + strings.Join(more, "\n") + "\n"
}

func newRepo(t *testing.T) *gittest.Repo {
	t.Helper()
	r := gittest.Init(t, filepath.Join(t.TempDir(), "a répo"))
	r.Write("go.mod", module("app"))
	return r
}

func find(t *testing.T, dir, rev string) *Base {
	t.Helper()
	base, err := Find(t.Context(), dir, rev)
	if err != nil {
		t.Fatal(err)
	}
	return base
}

func TestFindTakesTheMergeBase(t *testing.T) {
	r := newRepo(t)
	fork := r.Commit()
	r.Git("tag", "--annotate", "--message=v1", "v1")
	r.Write("later", "")
	r.Commit()
	r.Git("switch", "--quiet", "--create", "feature", fork)
	r.Commit()
	for _, rev := range []string{"main", "v1", "HEAD~1", fork[:10]} {
		if got := find(t, r.Dir, rev).Commit; got != fork {
			t.Errorf("%s: base is %s, want %s", rev, got, fork)
		}
	}
}

func TestFindRefuses(t *testing.T) {
	r := newRepo(t)
	r.Commit()
	r.Git("branch", "old")
	r.Commit()
	r.Git("switch", "--quiet", "--orphan", "island")
	r.Commit()
	r.Git("switch", "--quiet", "main")
	shallow := r.Clone("--depth=1", "--no-single-branch")
	output := filepath.Join(t.TempDir(), "output")

	for _, test := range []struct{ dir, rev, want string }{
		{r.Dir, "mian", `unknown revision "mian"`},
		{r.Dir, "", "unknown revision"},
		{r.Dir, "old..main", "unknown revision"},
		{r.Dir, "^old", "unknown revision"},
		{r.Dir, "main:go.mod", "unknown revision"},
		{r.Dir, "--output=" + output, "dash"},
		{r.Dir, "island", "share no history"},
		{shallow.Dir, "HEAD~1", "git fetch --unshallow"},
		{shallow.Dir, "origin/old", "lacks the merge base"},
		{newRepo(t).Dir, "main", "no commit yet"},
		{filepath.Join(r.Dir, ".git"), "main", "needs a git working tree"},
	} {
		if _, err := Find(t.Context(), test.dir, test.rev); !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("Find(%q) = %v, want %q", test.rev, err, test.want)
		}
	}
	if exists(output) {
		t.Error("git took a revision for an option")
	}

	shallow.Git("fetch", "--quiet", "--unshallow")
	find(t, shallow.Dir, "origin/old") // the cure works

	t.Setenv("PATH", t.TempDir())
	if _, err := Find(t.Context(), r.Dir, "main"); !strings.Contains(fmt.Sprint(err), "needs git") {
		t.Errorf("without git: %v", err)
	}
}

func TestFindInAHook(t *testing.T) {
	r := newRepo(t)
	r.Write("sub/file", "")
	want := r.Commit()
	t.Setenv("GIT_DIR", ".git")
	t.Setenv("GIT_INDEX_FILE", ".git/index")
	if got := find(t, r.Path("sub"), "main").Commit; got != want {
		t.Errorf("base is %s, want %s", got, want)
	}
}

func TestAnalyzeLeavesNothingBehind(t *testing.T) {
	r := newRepo(t)
	r.Commit()
	r.Write("staged", "")
	r.Git("add", "staged")
	r.Write("go.mod", module("edited"))
	before := r.State()

	for _, ending := range []string{"return", "cancel", "cancel first", "panic"} {
		t.Run(ending, func(t *testing.T) {
			temp := t.TempDir()
			t.Setenv("TMPDIR", temp)
			t.Setenv("TMP", temp)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			defer func() {
				if v := recover(); (v != nil) != (ending == "panic") {
					t.Errorf("recovered %v", v)
				}
				if left, _ := os.ReadDir(temp); len(left) > 0 {
					t.Errorf("left behind: %v", left)
				}
				if r.State() != before {
					t.Error("the repository was written to")
				}
			}()

			base := find(t, r.Dir, "main")
			if ending == "cancel first" {
				cancel()
			}
			_, err := base.Analyze(ctx, func(ctx context.Context, _ Folder) error {
				switch ending {
				case "cancel":
					cancel()
				case "panic":
					panic("fault")
				}
				return ctx.Err()
			})
			if !errors.Is(err, ctx.Err()) {
				t.Errorf("error is %v, want %v", err, ctx.Err())
			}
		})
	}
}

func TestBrokenBaseIsANote(t *testing.T) {
	r := newRepo(t)
	r.Commit()
	notes, err := find(t, r.Dir, "main").Analyze(t.Context(), func(_ context.Context, f Folder) error {
		return fmt.Errorf("%s:3: undefined: x", f.Path(r.Path("a.go")))
	})
	if err != nil || len(notes) != 1 || !strings.HasSuffix(notes[0], "count as new: a.go:3: undefined: x") {
		t.Errorf("got %q, %v", notes, err)
	}
}

func TestModuleThatTheBaseLacks(t *testing.T) {
	r := gittest.Init(t, t.TempDir())
	r.Write("scripts/README", "")
	r.Commit()
	for _, dir := range []string{"scripts", "service"} {
		r.Write(dir+"/go.mod", module("app"))
		notes, err := find(t, r.Path(dir), "main").Analyze(t.Context(), func(_ context.Context, f Folder) error {
			if !f.Absent {
				t.Errorf("%s is said to be there", dir)
			}
			return nil
		})
		if err != nil || !strings.Contains(fmt.Sprint(notes), "every finding is new") {
			t.Errorf("%s: got %q, %v", dir, notes, err)
		}
	}
}

func TestRoot(t *testing.T) {
	r := newRepo(t)
	r.Write("a/b/file", "")
	if got := Root(r.Path("a/b")); got != r.Dir {
		t.Errorf("Root = %s, want %s", got, r.Dir)
	}
	link := filepath.Join(t.TempDir(), "link")
	symlink(t, r.Path("a"), link)
	if got, want := Root(link), resolve("", r.Dir); got != want {
		t.Errorf("through a link, Root = %s, want %s", got, want)
	}
}

func symlink(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip("needs symbolic links:", err)
	}
}
