package main

import (
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
)

// A bench holds the folders of one measurement.
type bench struct {
	options
	work    string // holds the subject and the caches
	subject string // the module that is measured
}

func (b *bench) path(name string) string { return filepath.Join(b.work, name) }

// The folders of b.work.
const (
	subjectFolder = "subject"
	buildCache    = "build-cache"
	toolCache     = "tool-cache"
)

// prepare builds chargeonce, and makes the subject and downloads its dependencies.
func (b *bench) prepare(ctx context.Context) error {
	if _, err := output(exec.CommandContext(ctx, "go", "build", "-o", b.work, "./cmd/chargeonce", "./cmd/retryclaim")); err != nil {
		return err
	}
	var err error
	if b.module == "" {
		b.subject, err = b.generate(ctx, shape{packages: b.packages, graph: wide, stripe: true})
	} else {
		b.subject = b.path(subjectFolder)
		err = errors.Join(b.empty(subjectFolder)(), os.CopyFS(b.subject, os.DirFS(b.module)))
	}
	if err != nil {
		return err
	}
	_, err = output(b.command(ctx, b.subject, "go", "list", "-e", "-deps", "-test", "./..."))
	return err
}

// command returns a command that uses none of the user's caches but the modules.
func (b *bench) command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(),
		"GOCACHE="+b.path(buildCache),
		"CHARGEONCE_CACHE="+filepath.Join(b.path(toolCache), "chargeonce"),
		"STATICCHECK_CACHE="+filepath.Join(b.path(toolCache), "staticcheck"))
	return cmd
}

func (b *bench) chargeonce(dir string) tool {
	return tool{name: "chargeonce", dir: dir, args: []string{b.executable(), "-fail-on=never", "./..."}, findings: b.tolerated()}
}

// tolerated returns the status other than 0 with which a run of the command is timed.
func (b *bench) tolerated() int {
	if b.broken {
		return 2
	}
	return 0
}

// vet returns go vet, which with -json fails only if it cannot do its job.
func (b *bench) vet(dir string, asTool bool) tool {
	if asTool {
		return tool{name: "chargeonce as vet tool", dir: dir, args: []string{"go", "vet", "-json", "-vettool=" + b.executable(), "./..."}}
	}
	return tool{name: "go vet", peer: true, dir: dir, args: []string{"go", "vet", "-json", "./..."}}
}

func (b *bench) checker(dir string) tool {
	return tool{name: "retryclaim", dir: dir, args: []string{b.path("retryclaim" + exeSuffix), "./..."}, findings: 3}
}

func (b *bench) executable() string { return b.path("chargeonce" + exeSuffix) }

func (b *bench) staticcheck(ctx context.Context) (tool, error) {
	name, err := b.install(ctx, "honnef.co/go/tools/cmd/staticcheck", "v0.8.2")
	args := []string{name, "-tests=false", "./..."}
	return tool{name: "staticcheck", peer: true, dir: b.subject, args: args, findings: 1, trouble: "(compile)"}, err
}

// install returns the executable of a peer, installing it unless that very
// version is there.
func (b *bench) install(ctx context.Context, pkg, version string) (string, error) {
	dir, err := filepath.Abs(b.tools)
	if err != nil {
		return "", err
	}
	name := filepath.Join(dir, path.Base(pkg)+exeSuffix)
	if info, err := buildinfo.ReadFile(name); err == nil && info.Main.Version == version {
		return name, nil
	}
	note("installing %s@%s into %s", pkg, version, dir)
	cmd := exec.CommandContext(ctx, "go", "install", pkg+"@"+version)
	cmd.Env = append(cmd.Environ(), "GOBIN="+dir)
	_, err = output(cmd)
	return name, err
}

// compile warms the build cache for the module in dir.
func (b *bench) compile(ctx context.Context, dir string, tests bool) error {
	note("compiling %s", filepath.Base(dir))
	_, err := output(b.command(ctx, dir, "go", "list", "-export", "-deps", fmt.Sprint("-test=", tests), "./..."))
	return err
}

// empty returns a step that empties some caches.
func (b *bench) empty(caches ...string) func() error {
	return func() error {
		for _, name := range caches {
			if err := os.RemoveAll(b.path(name)); err != nil {
				return err
			}
		}
		return nil
	}
}

// A listing holds the size of each file under a folder.
type listing map[string]int64

func list(dir string) (listing, error) {
	l := listing{}
	err := filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			l[name] = info.Size()
		}
		return err
	})
	return l, err
}

// restore removes the files that dir has gained since l, and returns their size.
func (l listing) restore(dir string) (int64, error) {
	now, err := list(dir)
	if err != nil {
		return 0, err
	}
	var gained int64
	for name, size := range now {
		if _, old := l[name]; !old {
			gained += size
			if err := os.Remove(name); err != nil {
				return 0, err
			}
		}
	}
	return gained, nil
}

func note(format string, args ...any) { fmt.Fprintf(os.Stderr, "  "+format+"\n", args...) }
