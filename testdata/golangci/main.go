// This is golangci-lint with the chargeonce plugin, as "golangci-lint custom"
// would build it, but without cloning anything.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/chargeonce/chargeonce/analyzers/golangci"
)

func main() {
	// With this version the binary's hash keys the cache, so a rebuild is never stale.
	info := commands.BuildInfo{GoVersion: runtime.Version(), Version: "(devel)"}
	if err := commands.Execute(info); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
