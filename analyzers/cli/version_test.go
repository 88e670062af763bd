package cli

import (
	"runtime/debug"
	"testing"
)

func TestVersionIsThatOfThisModule(t *testing.T) {
	app := debug.Module{Path: "app.test", Version: "v9.0.0"}
	for want, info := range map[string]*debug.BuildInfo{
		"v1.0.0": {Main: debug.Module{Path: "tool.test", Version: "v1.0.0"}, Deps: []*debug.Module{&app}},
		"v1.1.0": {Main: app, Deps: []*debug.Module{{Path: "tool.test", Version: "v1.1.0"}}},
		unversioned: {Main: app, Deps: []*debug.Module{
			{Path: "tool.test", Version: "v1.1.0", Replace: &debug.Module{Path: "../tool"}},
		}},
	} {
		if got := versionIn(info, "tool.test/cli"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
