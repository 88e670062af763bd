package analysis_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// Each library retries one flow. That of a library which is not read says so.
func TestOnlySoManyLibrariesAreRead(t *testing.T) {
	const most = 64
	for _, count := range []int{most, most + 1} {
		var callers, retriers strings.Builder
		for i := range count {
			fmt.Fprintf(&callers, "func Collect%d(id string) { lib%[1]d.Run(func() error { return Pay(id) }) }\n", i)
			fmt.Fprintf(&retriers, "-- lib.test/lib%d/lib.go --\nfunc Run(f func() error) { for f() != nil {} }\n", i)
		}
		program, read := linkOnDemand(t, callers.String()+libraries+retriers.String())
		retried, doubted := 0, 0
		for _, f := range program.Flows {
			if len(f.In(payment.Retry)) > 0 {
				retried++
			} else if len(f.Doubts) > 0 {
				doubted++
			}
		}
		if len(read) != most || retried != most || doubted != count-most {
			t.Errorf("of %d libraries %d were read: %d flows in a retry, %d in doubt", count, len(read), retried,
				doubted)
		}
	}
}
