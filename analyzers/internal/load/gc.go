package load

import (
	"os"
	"runtime/debug"
)

// TuneGC suits the garbage collector to a process that calls Load, unless GOGC
// is set. Nearly all that loading allocates dies with its package, so the live
// heap is small, and by default the collector would scan it again and again.
func TuneGC() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(300)
	}
}
