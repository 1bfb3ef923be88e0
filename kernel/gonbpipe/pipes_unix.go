//go:build unix

package gonbpipe

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// drainLimit bounds the wait for a stray process that still holds the pipe.
const drainLimit = time.Second

// Pipes are the two named pipes of one program run.
type Pipes struct {
	// hold keeps the pipe from reading as ended before the program has opened it.
	hold, from, back *os.File
	drained          chan struct{}
}

// Serve makes the pipes in dir, which no other run may be using. Until Close it
// calls show for each display, and fail at most once, when the program sends
// what cannot be served. The program may then be waiting for ever: end it.
func Serve(dir string, show func(Display), fail func(error)) (*Pipes, error) {
	hold, err := makePipe(filepath.Join(dir, "gonb-pipe"))
	if err != nil {
		return nil, err
	}
	back, err := makePipe(filepath.Join(dir, "gonb-pipe-back"))
	if err != nil {
		return nil, errors.Join(err, remove(hold))
	}
	from, err := os.Open(hold.Name())
	if err != nil {
		return nil, errors.Join(err, remove(hold), remove(back))
	}
	p := &Pipes{hold: hold, from: from, back: back, drained: make(chan struct{})}
	go func() {
		defer close(p.drained)
		if err := converse(from, back, show); err != nil && !errors.Is(err, os.ErrClosed) {
			fail(err)
			_, _ = io.Copy(io.Discard, from) // only keeps the program from blocking
		}
	}()
	return p, nil
}

// Env returns the variables to add to the program's environment.
func (p *Pipes) Env() []string {
	return []string{"GONB_PIPE=" + p.hold.Name(), "GONB_PIPE_BACK=" + p.back.Name()}
}

// Close shows what is still in the pipe and removes both. Call it after the program has ended.
func (p *Pipes) Close() error {
	err := remove(p.hold)
	select {
	case <-p.drained:
	case <-time.After(drainLimit):
	}
	return errors.Join(err, p.from.Close(), remove(p.back))
}

// makePipe opens a new pipe at both ends, so that neither side's open blocks.
func makePipe(path string) (*os.File, error) {
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return nil, &os.PathError{Op: "mkfifo", Path: path, Err: err}
	}
	return os.OpenFile(path, os.O_RDWR, 0)
}

func remove(pipe *os.File) error {
	return errors.Join(pipe.Close(), os.Remove(pipe.Name()))
}
