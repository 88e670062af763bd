package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgress(t *testing.T) {
	for lasts, want := range map[time.Duration]string{
		progressDelay / 2:                  "",
		progressDelay + progressInterval/2: eraseLine + "chargeonce: reading" + eraseLine,
	} {
		synctest.Test(t, func(t *testing.T) {
			var terminal strings.Builder
			p := startProgress(&terminal, "listing")
			p.show("reading")
			time.Sleep(lasts)
			p.stop()
			if got := terminal.String(); got != want {
				t.Errorf("after %v: got %q, want %q", lasts, got, want)
			}
		})
	}
}
