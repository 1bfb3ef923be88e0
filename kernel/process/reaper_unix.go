//go:build unix

package process

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

// reaperScript is told the live process groups, a line at a time. Its input ends
// when the kernel does, however that happens, and it then cleans up.
const reaperScript = `trap '' INT TERM HUP
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
rm -rf "$1" || { sleep 1; rm -rf "$1"; }`

// Shell returns the command that runs a line in the system's shell.
func Shell(line string) *exec.Cmd {
	if cmd := exec.Command("bash", "-c", line); cmd.Err == nil {
		return cmd
	}
	return exec.Command("/bin/sh", "-c", line)
}

// WithoutTerminal makes a command that would prompt on the terminal fail, where it would otherwise wait for ever.
func WithoutTerminal(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// reaper gives each tree a process group.
type reaper struct {
	shell  *exec.Cmd
	input  io.WriteCloser
	groups map[int]bool
}

func newReaper(dir string) (*reaper, error) {
	shell := exec.Command("/bin/sh", "-c", reaperScript, "emnb-reaper", dir)
	shell.Dir, shell.Env = "/", []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	WithoutTerminal(shell)
	input, err := shell.StdinPipe()
	if err != nil {
		return nil, err
	}
	return &reaper{shell, input, map[int]bool{}}, shell.Start()
}

func (r *reaper) start(cmd *exec.Cmd) (kill func(), err error) {
	if cmd.SysProcAttr == nil { // Linux schedules each session apart, which would undo the kernel's nice value.
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	group := cmd.Process.Pid
	r.groups[group] = true
	r.report()
	return func() {
		_ = syscall.Kill(-group, syscall.SIGKILL) // The group is usually empty by now.
		delete(r.groups, group)
		r.report()
	}, nil
}

func (r *reaper) report() {
	var line strings.Builder
	for group := range r.groups {
		fmt.Fprint(&line, group, " ")
	}
	fmt.Fprintln(r.input, line.String())
}

func (r *reaper) close() error {
	return errors.Join(r.input.Close(), r.shell.Wait())
}
