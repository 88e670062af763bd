// Package retry repeats work that fails.
package retry

import (
	"context"
	"time"
)

// Do calls work until it succeeds, at most the given number of times.
func Do(ctx context.Context, attempts int, work func() error) (err error) {
	for attempt := range attempts {
		if err = work(); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second << attempt):
		}
	}
	return err
}
