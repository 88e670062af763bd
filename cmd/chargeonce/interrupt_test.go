//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func TestInterruptLeavesNoChild(t *testing.T) {
	// A stand-in for the go command tells its process ID through a pipe, and hangs.
	dir := t.TempDir()
	pipe := filepath.Join(dir, "pid")
	script := "#!/bin/sh\nif mkdir \"$PIPE.once\"; then echo $$ >\"$PIPE\"; exec sleep 600; fi\n"
	if err := errors.Join(syscall.Mkfifo(pipe, 0o600), os.WriteFile(filepath.Join(dir, "go"), []byte(script), 0o755)); err != nil {
		t.Fatal(err)
	}
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), tool(), "-C", demo)
	cmd.Env = append(os.Environ(), "PIPE="+pipe, "PATH="+dir+":"+os.Getenv("PATH"))
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	child, err := strconv.Atoi(strings.TrimSpace(readFile(t, pipe)))
	if err != nil {
		t.Fatal(err)
	}

	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 2 || stdout.Len() > 0 || stderr.String() != "chargeonce: interrupted\n" {
		t.Errorf("%v, with the output %q and %q", cmd.ProcessState, &stdout, &stderr)
	}
	if err := syscall.Kill(child, 0); !errors.Is(err, syscall.ESRCH) {
		t.Errorf("the go command is still there: %v", err)
	}
}
