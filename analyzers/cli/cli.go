// Package cli is the chargeonce command, which is also a tool for go vet.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"golang.org/x/term"

	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/load"
)

// The exit statuses.
const (
	clean      = 0
	findings   = 1
	incomplete = 2
)

// Main runs the command on the process's arguments, and exits.
func Main() {
	if calledByVet(os.Args[1:]) {
		vetMain()
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	c := &command{stdout: os.Stdout, stderr: os.Stderr}
	exitSoonAfter(ctx, c)
	os.Exit(c.run(ctx, os.Args[1:]))
}

// A command is one invocation.
type command struct {
	options
	stdout, stderr io.Writer
	told           []string // the notes printed so far

	// loading has a change and its base load in turn, so that the second finds in the
	// cache all that they have in common.
	loading sync.Mutex
}

func (c *command) run(ctx context.Context, args []string) int {
	load.PaceCollector()
	status, err := c.dispatch(ctx, args)
	switch {
	case ctx.Err() != nil:
		c.warn("interrupted")
		return incomplete
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(c.stdout, usage())
		return clean
	case err != nil:
		c.warn("%v", err)
		return incomplete
	}
	return status
}

func (c *command) dispatch(ctx context.Context, args []string) (int, error) {
	if err := c.parse(args); err != nil {
		return 0, err
	}
	switch {
	case c.version:
		_, err := fmt.Fprintln(c.stdout, "chargeonce", version())
		return clean, err
	case c.verb == "help":
		return 0, flag.ErrHelp
	case c.verb == "explain":
		return clean, c.explain()
	case c.verb == "why":
		return c.why(ctx)
	case c.verb == "audit":
		return c.audit(ctx)
	}
	return c.check(ctx)
}

// warn prints one line on standard error.
func (c *command) warn(format string, args ...any) {
	fmt.Fprintln(c.stderr, "chargeonce:", report.Printable(fmt.Sprintf(format, args...)))
}

// isTerminal reports whether w is a terminal that understands escape sequences.
func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(file.Fd()))
}
