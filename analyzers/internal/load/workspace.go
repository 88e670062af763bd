package load

import (
	"context"
	"errors"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A workspace is the go command's view from one folder.
type workspace struct {
	goCommand
	goEnv
	modules []string // the folders of the main modules
}

type goEnv struct {
	GOMOD, GOWORK, GOMODCACHE                      string
	GOVERSION, GOOS, GOARCH, GOEXPERIMENT, GOFLAGS string
}

func findWorkspace(ctx context.Context, req Request) (*workspace, error) {
	dir, err := filepath.Abs(req.Dir)
	if err != nil {
		return nil, err
	}
	switch info, err := os.Stat(dir); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("the folder %s does not exist", dir)
	case err != nil:
		return nil, err
	case !info.IsDir():
		return nil, fmt.Errorf("%s is not a folder", dir)
	}
	w := &workspace{goCommand: goCommand{dir, req.Tags, req.Env}}
	envs, err := ask[goEnv](ctx, w.goCommand, "env", "-json",
		"GOMOD", "GOWORK", "GOMODCACHE", "GOVERSION", "GOOS", "GOARCH", "GOEXPERIMENT", "GOFLAGS")
	if err != nil {
		return nil, err
	}
	if len(envs) != 1 {
		return nil, errors.New("go env did not describe the environment")
	}
	w.goEnv = envs[0]

	switch {
	case w.GOWORK != "" && w.GOWORK != "off":
		modules, err := ask[struct{ Dir string }](ctx, w.goCommand, "list", "-m", "-json")
		if err != nil {
			return nil, err
		}
		for _, m := range modules {
			w.modules = append(w.modules, m.Dir)
		}
	case w.GOMOD == "":
		return nil, errors.New("modules are turned off: unset GO111MODULE")
	case w.GOMOD == os.DevNull:
		return nil, fmt.Errorf("no go.mod in %s or any folder above it: run inside a Go module", dir)
	default:
		w.modules = []string{w.root()}
	}
	return w, nil
}

// root returns the folder of go.mod, or failing that of go.work.
func (w *workspace) root() string {
	if w.GOMOD == os.DevNull {
		return filepath.Dir(w.GOWORK)
	}
	return filepath.Dir(w.GOMOD)
}

// everything returns patterns for all the packages of the main modules.
func (w *workspace) everything() []string {
	var patterns []string
	for _, dir := range w.modules {
		patterns = append(patterns, w.treePattern(dir))
	}
	return patterns
}

// treePattern returns the pattern for a folder and all below it. It is "./..."
// where it can be, so that go list walks the usual tree only once.
func (w *workspace) treePattern(dir string) string {
	if rel, ok := within(w.dir, dir); ok {
		return "./" + path.Join(filepath.ToSlash(rel), "...")
	}
	return filepath.Join(dir, "...")
}

// expand returns the patterns to give go list for one of the user's, spelled as
// go list will echo them. A tree takes in the workspace's modules below it,
// which the go command would leave out or refuse.
func (w *workspace) expand(pattern string) []string {
	pattern = cleanPattern(pattern)
	top, isTree := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
	if build.IsLocalImport(top) {
		top = filepath.Join(w.dir, top)
	}
	if !isTree || !filepath.IsAbs(top) {
		return []string{pattern}
	}
	var patterns []string
	for _, dir := range w.modules {
		if _, below := within(top, dir); below {
			patterns = append(patterns, w.treePattern(dir))
		}
	}
	inModule := slices.ContainsFunc(w.modules, func(dir string) bool {
		_, ok := within(dir, top)
		return ok
	})
	if inModule || len(patterns) == 0 {
		patterns = append(patterns, pattern)
	}
	return patterns
}

func cleanPattern(pattern string) string {
	if filepath.IsAbs(pattern) {
		return filepath.Clean(pattern)
	}
	pattern = filepath.ToSlash(pattern)
	clean := path.Clean(pattern)
	if strings.HasPrefix(pattern, "./") && !build.IsLocalImport(clean) {
		return "./" + clean
	}
	return clean
}

// within returns name relative to dir, and whether it is dir or lies below it.
func within(dir, name string) (string, bool) {
	rel, err := filepath.Rel(dir, name)
	return rel, err == nil && filepath.IsLocal(rel)
}
