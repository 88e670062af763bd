package load

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// PaceCollector sets how far the heap may grow between collections, for the rest of
// the process, unless GOGC does. A command calls it once, before Load.
//
// Nearly all that loading allocates dies with its package, so the live heap is mostly
// small, and the collector would scan it again and again. A higher GOGC cures that,
// but multiplies the peak while one huge package is in hand. So the percentage is set
// anew after each collection.
func PaceCollector() {
	if os.Getenv("GOGC") == "" {
		pace(struct{}{})
	}
}

func pace(struct{}) {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	debug.SetGCPercent(growthPercent(sample[0].Value.Uint64()))
	runtime.AddCleanup(new(*byte), pace, struct{}{}) // which the next collection runs
}

func growthPercent(live uint64) int {
	const megabyte = 1 << 20
	live = max(live, 4*megabyte) // the runtime scales a least goal of that size
	growth := min(max(live, 80*megabyte), max(live/4, 256*megabyte))
	return int(100 * growth / live)
}
