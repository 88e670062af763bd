package main

import (
	"context"
	"debug/buildinfo"
	"os/exec"
	"path/filepath"
	"slices"
)

// A tool is a command line to time.
type tool struct {
	name, dir string
	args      []string
	cache     string // its own folder in the bench's, if it has one
	peer      bool   // it is not chargeonce
	slow      bool   // it compiles or type-checks everything
	findings  int    // the exit status that only means findings
	trouble   string // in its output, means that it skipped work
}

func (t tool) slowly() tool {
	t.slow = true
	return t
}

func (b *bench) executable() string { return b.path("chargeonce" + exeSuffix) }

func (b *bench) chargeonce(dir string, flags ...string) tool {
	args := slices.Concat([]string{b.executable(), "-fail-on=never"}, flags, []string{"./..."})
	t := tool{name: "chargeonce", dir: dir, args: args, cache: ourCache}
	if b.broken {
		t.findings = 2
	}
	return t
}

// vetTool and stockVet give -json, with which go vet fails only if it cannot do its job.
func (b *bench) vetTool(dir string) tool {
	args := []string{"go", "vet", "-json", "-vettool=" + b.executable(), "./..."}
	return tool{name: "chargeonce as vet tool", dir: dir, args: args, slow: true}
}

func (b *bench) stockVet() tool {
	return tool{name: "go vet", dir: b.subject, args: []string{"go", "vet", "-json", "./..."}, peer: true, slow: true}
}

// checker stands for the drivers that run in one process, golangci-lint among them.
func (b *bench) checker(dir string) tool {
	args := []string{b.path("retryclaim" + exeSuffix), "./..."}
	return tool{name: "retryclaim", dir: dir, args: args, slow: true, findings: 3}
}

func (b *bench) staticcheck() tool {
	return tool{
		name: "staticcheck", dir: b.subject, args: []string{b.peer, "-tests=false", "./..."},
		cache: peerCache, peer: true, findings: 1, trouble: "(compile)",
	}
}

// installStaticcheck does nothing if that very version is there.
func (b *bench) installStaticcheck(ctx context.Context) error {
	const pkg, version = "honnef.co/go/tools/cmd/staticcheck", "v0.8.2"
	dir, err := filepath.Abs(b.tools)
	if err != nil {
		return err
	}
	b.peer = filepath.Join(dir, "staticcheck"+exeSuffix)
	if info, err := buildinfo.ReadFile(b.peer); err == nil && info.Main.Version == version {
		return nil
	}
	note("installing %s@%s into %s", pkg, version, dir)
	cmd := exec.CommandContext(ctx, "go", "install", pkg+"@"+version)
	cmd.Env = append(cmd.Environ(), "GOBIN="+dir)
	_, err = output(cmd)
	return err
}
