//go:build unix

package load

import (
	"os/exec"
	"syscall"
)

// cancelDescendants makes cancelling cmd also end what it has started, such as
// git or the C compiler. In a session of its own, a prompt for a password fails
// where in a mere process group it would hang.
func cancelDescendants(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
