package load

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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
		w.modules = []string{filepath.Dir(w.GOMOD)}
	}
	return w, nil
}

// within returns name relative to dir, and whether it is dir or lies below it.
func within(dir, name string) (string, bool) {
	rel, err := filepath.Rel(dir, name)
	return rel, err == nil && filepath.IsLocal(rel)
}

func absolute(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}
