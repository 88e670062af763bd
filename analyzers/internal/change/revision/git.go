package revision

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const deepen = `fetch the history with "git fetch --unshallow" ` +
	`(in GitHub Actions set "fetch-depth: 0" on actions/checkout, in GitLab CI "GIT_DEPTH: 0")`

// A repository is the top folder of a git working tree.
type repository string

func openRepository(ctx context.Context, dir string) (repository, error) {
	top, err := repository(dir).git(ctx, "rev-parse", "--show-toplevel")
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("comparing with a revision needs git, which is not in PATH; install it, or use -baseline")
	} else if err != nil {
		return "", fmt.Errorf("comparing with a revision needs a git working tree: %w", err)
	}
	top, err = realPath(filepath.FromSlash(top))
	return repository(top), err
}

func (r repository) mergeBase(ctx context.Context, rev string) (string, error) {
	if strings.HasPrefix(rev, "-") {
		return "", fmt.Errorf("%q is not a revision: none starts with a dash", rev)
	}
	head, ok := r.commit(ctx, "HEAD")
	if !ok {
		return "", fmt.Errorf("cannot compare with %q: the current branch has no commit yet", rev)
	}
	answer, err := r.git(ctx, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return "", err
	}
	shallow := answer == "true"

	other, ok := r.commit(ctx, rev)
	switch {
	case !ok && shallow:
		return "", fmt.Errorf("unknown revision %q in this shallow clone; %s, and its branch if that is missing too",
			rev, deepen)
	case !ok:
		return "", fmt.Errorf(`unknown revision %q; check the spelling, or fetch it `+
			`("git fetch origin main:refs/remotes/origin/main" makes origin/main)`, rev)
	}

	base, err := r.git(ctx, "merge-base", head, other)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		return base, err
	}
	if shallow {
		return "", fmt.Errorf("this shallow clone lacks the merge base of HEAD and %q; %s", rev, deepen)
	}
	return "", fmt.Errorf("HEAD and %q share no history; name the branch that this change will be merged into", rev)
}

// commit returns the hash of the commit that rev names.
func (r repository) commit(ctx context.Context, rev string) (string, bool) {
	hash, err := r.git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	return hash, err == nil && !strings.HasPrefix(hash, "^") // "^main" verifies, as an exclusion
}

// An entry is a file, symbolic link or submodule of a commit.
type entry struct {
	mode, hash string
	path       string // absolute, in the working tree
}

// The modes that are not plain files.
const (
	modeSymlink   = "120000"
	modeSubmodule = "160000"
)

// tree lists a commit. Unlike "git archive" and "git checkout", reading the
// objects obeys no export-ignore attribute and runs no filter or hook.
func (r repository) tree(ctx context.Context, commit string) ([]entry, error) {
	records, err := r.list(ctx, "ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return nil, err
	}
	entries := make([]entry, len(records))
	for i, record := range records {
		info, path, _ := strings.Cut(record, "\t")
		fields := strings.Fields(info) // mode, type, hash
		if len(fields) != 3 {
			return nil, fmt.Errorf("git ls-tree printed %q", record)
		}
		entries[i] = entry{mode: fields[0], hash: fields[2], path: filepath.Join(string(r), path)}
	}
	return entries, nil
}

// sparseFiles returns the paths that a sparse checkout leaves out.
func (r repository) sparseFiles(ctx context.Context) (map[string]bool, error) {
	records, err := r.list(ctx, "ls-files", "-t", "-z")
	sparse := make(map[string]bool)
	for _, record := range records {
		if name, ok := strings.CutPrefix(record, "S "); ok {
			path := filepath.Join(string(r), name)
			sparse[path] = !exists(path)
		}
	}
	return sparse, err
}

// read calls use with the content of each entry, all through one process. It
// returns the entries whose content git does not have.
func (r repository) read(
	ctx context.Context, entries []entry, use func(entry, io.Reader) error,
) (missing []entry, err error) {
	var hashes bytes.Buffer
	for _, e := range entries {
		fmt.Fprintln(&hashes, e.hash)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd := r.command(ctx, "cat-file", "--batch=%(objectsize)", "--buffer")
	cmd.Stdin = &hashes
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			stop()
		}
		err = cmp.Or(err, cmd.Wait())
	}()

	objects := bufio.NewReader(pipe)
	for _, e := range entries {
		line, _ := objects.ReadString('\n')
		if line == e.hash+" missing\n" {
			missing = append(missing, e)
			continue
		}
		size, err := strconv.ParseInt(strings.TrimSpace(line), 10, 64)
		if err != nil {
			return nil, fmt.Errorf("git cannot read %s; a partial clone needs access to its remote", e.path)
		}
		if err := use(e, io.LimitReader(objects, size)); err != nil {
			return nil, err
		}
		if _, err := objects.Discard(len("\n")); err != nil {
			return nil, err
		}
	}
	return missing, nil
}

// list runs a command that ends each record with a NUL.
func (r repository) list(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.git(ctx, args...)
	return strings.FieldsFunc(out, func(c rune) bool { return c == 0 }), err
}

// git runs a command and returns its output without the last line break.
func (r repository) git(ctx context.Context, args ...string) (string, error) {
	out, err := r.command(ctx, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = fmt.Errorf("git %s: %s (%w)", args[0], bytes.TrimSpace(exit.Stderr), err)
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

func (r repository) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = string(r)
	// A git hook inherits these, and they are wrong for any other folder than
	// the one that the hook started in.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	return cmd
}
