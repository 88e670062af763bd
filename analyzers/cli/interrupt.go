package cli

import (
	"context"
	"os"
	"time"
)

// grace is how long an interrupted run has to stop its children and remove its
// temporary files.
const grace = 800 * time.Millisecond

// exitSoonAfter ends the process once ctx is done, even in a stage that never looks.
func exitSoonAfter(ctx context.Context, c *command) {
	context.AfterFunc(ctx, func() {
		time.Sleep(grace)
		// Standard error may be a pipe that nobody reads.
		time.AfterFunc(grace/8, func() { os.Exit(incomplete) })
		c.warn("interrupted")
		os.Exit(incomplete)
	})
}

// unlessInterrupted returns what work does, or else an error as soon as ctx is done.
// It leaves the work running, so that how soon does not depend on what that is doing.
func unlessInterrupted[T any](ctx context.Context, work func() (*T, error)) (*T, error) {
	var result *T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
