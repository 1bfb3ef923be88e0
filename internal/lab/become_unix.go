//go:build unix

package lab

import (
	"os"
	"syscall"
)

// become replaces this process, so that signals reach the program and nothing stands in between.
func become(path string, argv []string) error { return syscall.Exec(path, argv, os.Environ()) }
