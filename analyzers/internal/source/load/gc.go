package load

import "runtime"

// Headroom lets the heap grow by a fixed amount more between collections, until
// release is called. A command calls it once, before Load.
//
// Nearly all that loading allocates dies with its package, so the live heap is
// small and the collector would scan it again and again. Raising GOGC cures that
// too, but multiplies the peak of a large module. The ballast is never touched,
// so it takes no memory itself, but its size adds to the peak.
func Headroom() (release func()) {
	ballast := make([]byte, 48<<20)
	return func() { runtime.KeepAlive(ballast) }
}
