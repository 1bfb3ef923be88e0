//go:build unix

package jupyter

import (
	"context"
	"os"
	"syscall"
	"time"
)

const parentPollInterval = 500 * time.Millisecond

// watchParent calls gone once this process has been handed to another parent,
// or Jupyter has ended behind a wrapper script that still waits for us.
func watchParent(ctx context.Context, jupyter int, gone func()) {
	parent := os.Getppid()
	visible := syscall.Kill(jupyter, 0) == nil // not so from inside a container
	go func() {
		for os.Getppid() == parent && (!visible || syscall.Kill(jupyter, 0) == nil) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(parentPollInterval):
			}
		}
		gone()
	}()
}
