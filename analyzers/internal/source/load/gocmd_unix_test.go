//go:build unix

package load

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// A stand-in for the go command starts a child that holds a pipe open.
// The pipe reaches its end only once that child is gone.
func TestCancellingLeavesNoProcess(t *testing.T) {
	req := request(t, shop)
	pipe := filepath.Join(req.Dir, "pipe")
	must(t, syscall.Mkfifo(pipe, 0o600))
	bin := t.TempDir()
	must(t, os.WriteFile(filepath.Join(bin, "go"), []byte("#!/bin/sh\n(sleep 30; echo survived) >pipe &\nwait\n"), 0o777))
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stopped := make(chan error)
	go func() {
		_, err := Load(ctx, req)
		stopped <- err
	}()
	held, err := os.Open(pipe) // returns once the child has started
	must(t, err)
	defer held.Close()
	cancel()
	if err := <-stopped; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if said, err := io.ReadAll(held); err != nil || len(said) > 0 {
		t.Errorf("the child said %q, %v", said, err)
	}
}
