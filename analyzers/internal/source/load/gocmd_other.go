//go:build !unix

package load

import "os/exec"

// cancelDescendants has nothing to add on Windows, where Ctrl-C reaches every
// process of the console.
func cancelDescendants(*exec.Cmd) {}
