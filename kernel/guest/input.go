package guest

import (
	"os"
	"reflect"
	"sync/atomic"
	"time"
)

func init() {
	if os.Getenv(InputEnv) == "" {
		return
	}
	os.Unsetenv(InputEnv)
	source, feed, err := os.Pipe()
	if err != nil {
		fail(err.Error(), "")
	}
	*os.Stdin, *source = *source, *os.Stdin
	go feedInput(source, feed, readLock(os.Stdin))
}

// feedInput asks the kernel for input whenever the cell is waiting for some.
// Nothing reports a blocked read, so it watches the lock that a reader holds.
func feedInput(source, feed *os.File, reading func() bool) {
	const tick, ticksToBeSure = 10 * time.Millisecond, 4
	defer feed.Close()
	buffer := make([]byte, 64<<10)
	for {
		for ticks := 0; ticks < ticksToBeSure; ticks++ {
			if time.Sleep(tick); !reading() {
				ticks = -1
			}
		}
		send(`"input":true`)
		n, err := source.Read(buffer)
		if err == nil {
			_, err = feed.Write(buffer[:n])
		}
		if err != nil {
			return
		}
	}
}

// readLock returns a test of whether a goroutine is inside a read of the file.
// It looks into internal/poll.FD, whose layout a test of this package pins.
func readLock(file *os.File) func() bool {
	const readLocked = 1 << 1
	field := reflect.ValueOf(file).Elem().Field(0).Elem()
	for _, name := range []string{"pfd", "fdmu", "state"} {
		field = field.FieldByName(name)
	}
	state := (*uint64)(field.Addr().UnsafePointer())
	return func() bool { return atomic.LoadUint64(state)&readLocked != 0 }
}
