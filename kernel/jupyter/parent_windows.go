package jupyter

import (
	"context"
	"syscall"
)

// watchParent calls gone once Jupyter has ended. On Windows it passes an inherited handle, not an id.
func watchParent(_ context.Context, handle int, gone func()) {
	go func() {
		if event, _ := syscall.WaitForSingleObject(syscall.Handle(handle), syscall.INFINITE); event == syscall.WAIT_OBJECT_0 {
			gone()
		}
	}()
}
