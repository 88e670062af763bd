package load

import (
	"context"
	"runtime"
)

// A job is work to do on each of some packages.
type job struct {
	after func(*pkg) []*pkg // optional: those that must be done first
	do    func(*pkg)        // called on every processor
	done  func(*pkg)        // optional: called on the goroutine of run
}

// run does the job, starting packages in the order given as far as it can. Once
// ctx is done it returns without waiting, and work under way ends by itself.
func (j job) run(ctx context.Context, packages []*pkg) error {
	ready := make(chan *pkg, len(packages))
	finished := make(chan *pkg, len(packages))
	defer close(ready)

	waits := map[*pkg]int{}
	waiters := map[*pkg][]*pkg{}
	for _, p := range packages {
		if j.after != nil {
			for _, q := range j.after(p) {
				waits[p]++
				waiters[q] = append(waiters[q], p)
			}
		}
		if waits[p] == 0 {
			ready <- p
		}
	}
	for range runtime.GOMAXPROCS(0) {
		go func() {
			for p := range ready {
				if ctx.Err() != nil {
					return
				}
				j.do(p)
				finished <- p
			}
		}()
	}
	for range packages {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case p := <-finished:
			for _, q := range waiters[p] {
				if waits[q]--; waits[q] == 0 {
					ready <- q
				}
			}
			if j.done != nil {
				j.done(p)
			}
		}
	}
	return ctx.Err()
}
