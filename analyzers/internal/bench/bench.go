package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
)

// A bench holds the folders of one measurement.
type bench struct {
	options
	work    string // holds the subject and the caches
	subject string // the module that is measured
	peer    string // staticcheck's executable
}

func (b *bench) path(name string) string { return filepath.Join(b.work, name) }

// The folders of b.work.
const (
	subjectFolder = "subject"
	buildCache    = "build-cache"
	ourCache      = "chargeonce-cache"
	peerCache     = "staticcheck-cache"
)

// prepare gets the tools, and makes the subject and downloads its dependencies.
func (b *bench) prepare(ctx context.Context) error {
	_, err := output(exec.CommandContext(ctx, "go", "build", "-o", b.work, "./cmd/chargeonce", "./cmd/retryclaim"))
	if err == nil && !b.alone {
		err = b.installStaticcheck(ctx)
	}
	if err != nil {
		return err
	}
	if b.module == "" {
		b.subject, err = b.generate(ctx, shape{b.packages, services})
	} else {
		b.subject = b.path(subjectFolder)
		err = errors.Join(b.empty(subjectFolder), os.CopyFS(b.subject, os.DirFS(b.module)))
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
		"GOCACHE="+b.path(buildCache), "CHARGEONCE_CACHE="+b.path(ourCache), "STATICCHECK_CACHE="+b.path(peerCache))
	return cmd
}

// compile warms the build cache for the module in dir.
func (b *bench) compile(ctx context.Context, dir string, tests bool) error {
	note("compiling %s", filepath.Base(dir))
	_, err := output(b.command(ctx, dir, "go", "list", "-export", "-deps", fmt.Sprint("-test=", tests), "./..."))
	return err
}

func (b *bench) empty(folder string) error { return os.RemoveAll(b.path(folder)) }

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
