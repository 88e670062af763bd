package link

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// attempt runs work, and returns the panic that it ends in, if any.
func attempt(work func()) (fault error) {
	defer func() {
		if cause := recover(); cause != nil {
			fault = fmt.Errorf("%v (%s)", cause, panicSite())
		}
	}()
	work()
	return nil
}

// panicSite names the functions that a panic came from, for a bug report. It
// must be called by the deferred function that recovers.
func panicSite() string {
	var pcs [8]uintptr
	var names []string
	frames := runtime.CallersFrames(pcs[:runtime.Callers(3, pcs[:])])
	for more := true; more && len(names) < 3; {
		var frame runtime.Frame
		if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, "runtime.") {
			names = append(names, fmt.Sprintf("%s:%d", path.Base(frame.Function), frame.Line))
		}
	}
	return "in " + strings.Join(names, " from ")
}
