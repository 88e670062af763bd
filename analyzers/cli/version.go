package cli

import (
	"cmp"
	"reflect"
	"runtime/debug"
	"strings"
)

const unversioned = "(devel)"

// version returns that of chargeonce's module. For a commit with no tag, the go
// command makes one that ends in the commit's hash.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return unversioned
	}
	return versionIn(info, reflect.TypeFor[command]().PkgPath())
}

// versionIn finds the module that holds a package. It is not the main module if
// another program calls Main.
func versionIn(info *debug.BuildInfo, pkg string) string {
	for _, m := range append(info.Deps, &info.Main) {
		if strings.HasPrefix(pkg, m.Path+"/") {
			return cmp.Or(cmp.Or(m.Replace, m).Version, unversioned)
		}
	}
	return unversioned
}
