package cli

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	progressDelay    = 500 * time.Millisecond // a shorter run shows nothing
	progressInterval = 100 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

// A progress keeps one line of a terminal up to date. A nil one does nothing.
type progress struct {
	text    atomic.Value // of string
	stopped chan struct{}
	drawing sync.WaitGroup
}

func startProgress(terminal io.Writer, text string) *progress {
	p := &progress{stopped: make(chan struct{})}
	p.show(text)
	p.drawing.Go(func() {
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-time.After(wait):
				fmt.Fprintf(terminal, "%schargeonce: %s", eraseLine, p.text.Load())
			case <-p.stopped:
				if wait != progressDelay {
					fmt.Fprint(terminal, eraseLine)
				}
				return
			}
		}
	})
	return p
}

func (p *progress) show(text string) {
	if p != nil {
		p.text.Store(text)
	}
}

// stop erases the line.
func (p *progress) stop() {
	if p != nil {
		close(p.stopped)
		p.drawing.Wait()
	}
}
