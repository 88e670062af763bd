package load

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A workspace is the go command's view from one folder.
type workspace struct {
	goCommand
	goEnv
	modules []string // the folders of the main modules; none if the folder is outside any
	absent  []absence
}

type goEnv struct {
	GOMOD, GOWORK, GOMODCACHE                      string
	GOVERSION, GOOS, GOARCH, GOEXPERIMENT, GOFLAGS string
	GOROOT, GOFIPS140, GOAMD64, GOARM64            string
	Cgo                                            string `json:"CGO_ENABLED"`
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
		"GOMOD", "GOWORK", "GOMODCACHE", "GOVERSION", "GOOS", "GOARCH", "GOEXPERIMENT", "GOFLAGS",
		"GOROOT", "CGO_ENABLED", "GOFIPS140", "GOAMD64", "GOARM64")
	if err != nil {
		return nil, err
	}
	if len(envs) != 1 {
		return nil, errors.New("go env did not describe the environment")
	}
	w.goEnv = envs[0]

	switch {
	case flagValue(w.GOFLAGS, "overlay") != "":
		return nil, errors.New("GOFLAGS has -overlay, but only the files on disk can be checked, quoted and fixed: " +
			"leave it out for this run")
	case w.isWorkspace():
		modules, err := ask[struct{ Dir string }](ctx, w.goCommand, "list", "-m", "-json")
		if err != nil {
			return nil, err
		}
		for _, m := range modules {
			w.modules = append(w.modules, m.Dir)
		}
	case w.GOMOD == "":
		return nil, errors.New("modules are turned off: unset GO111MODULE")
	case w.GOMOD != os.DevNull:
		w.modules = []string{filepath.Dir(w.GOMOD)}
	}
	return w, nil
}

// flagValue returns what GOFLAGS gives a flag, or "".
func flagValue(flags, name string) (value string) {
	for flag := range strings.FieldsSeq(flags) {
		if rest, is := strings.CutPrefix(strings.TrimLeft(flag, `"'-`), name+"="); is {
			value = rest
		}
	}
	return value
}

func (w *workspace) isWorkspace() bool { return w.GOWORK != "" && w.GOWORK != "off" }

// list runs go list. Naming the fields spares it much work, and keeps it from
// looking for embedded files, which need not exist.
func (w *workspace) list(ctx context.Context, fields string, patterns []string, flags ...string) ([]*listed, error) {
	// Profile-guided builds would list a package once for each main package.
	args := append([]string{"list", "-json=" + fields, "-pgo=off", "-buildvcs=false"}, flags...)
	if w.tags != "" {
		args = append(args, "-tags="+w.tags)
	}
	if len(w.absent) > 0 {
		temp, err := os.MkdirTemp("", "chargeonce-absent-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(temp)
		overlay, err := w.writeOverlay(temp)
		if err != nil {
			return nil, err
		}
		args = append(args, "-overlay="+overlay)
	}
	return ask[*listed](ctx, w.goCommand, append(append(args, "--"), patterns...)...)
}

// relative names a file from dir, as messages do.
func relative(dir, name string) string {
	if rel, err := filepath.Rel(dir, name); err == nil {
		name = rel
	}
	return filepath.ToSlash(name)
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
