package load

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// A goCommand runs the go command in one folder.
type goCommand struct {
	dir  string // absolute
	tags string
	env  []string
}

// ask runs the go command and decodes the JSON values that it prints.
func ask[T any](ctx context.Context, g goCommand, args ...string) ([]T, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = g.dir
	// The go command names files by way of PWD, so a folder reached through a
	// symbolic link keeps the name that the user knows.
	cmd.Env = append(append(cmd.Environ(), g.env...), "PWD="+g.dir)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.WaitDelay = time.Second
	cancelDescendants(cmd)
	switch err := cmd.Run(); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("the go command is needed to find packages, and is not on the PATH: " +
			"install it from https://go.dev/dl")
	case err != nil:
		return nil, fmt.Errorf("go %s: %s", args[0], complaint(stderr.String(), err))
	}
	var values []T
	for decoder := json.NewDecoder(&stdout); decoder.More(); {
		var v T
		if err := decoder.Decode(&v); err != nil {
			return nil, fmt.Errorf("reading the output of go %s: %w", args[0], err)
		}
		values = append(values, v)
	}
	return values, nil
}

// complaint returns what a failed go command said, less its progress notes.
func complaint(stderr string, exit error) string {
	var said []string
	for line := range strings.Lines(stderr) {
		if !strings.HasPrefix(line, "go: downloading ") {
			said = append(said, strings.TrimPrefix(line, "go: "))
		}
	}
	if len(said) == 0 {
		return exit.Error()
	}
	return oneLine(strings.Join(said, ""))
}

// oneLine joins the lines of a message.
func oneLine(message string) string {
	var joined string
	for line := range strings.Lines(message) {
		line = strings.TrimSpace(line)
		switch {
		case joined == "" || line == "":
			joined += line
		case strings.HasSuffix(joined, ":"):
			joined += " " + line
		default:
			joined += "; " + line
		}
	}
	return joined
}
