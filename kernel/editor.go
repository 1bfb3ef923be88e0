package kernel

import (
	"context"
	"io"
	"os/exec"

	"github.com/emnb/emnb/kernel/cell"
)

// Prepare does ahead of time what the first cell would wait for: it finds the
// toolchain and builds what every cell needs. A failure recurs in that cell.
func (s *Session) Prepare(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	var slow *exec.Cmd
	_ = s.synced(ctx, func(ctx context.Context) {
		s.warmInterpreter()
		if s.workspace.Package(cell.CarryPath) == nil {
			slow = s.workspace.GoCommand(ctx, "build", "-buildvcs=false", cell.GuestPath, cell.CarryPath)
		}
	})
	if slow != nil { // Go's build cache may be cold, and completion should not wait for it.
		_ = s.guard.Run(ctx, slow, io.Discard, io.Discard)
	}
	_ = s.synced(ctx, func(ctx context.Context) {
		_ = packages{ctx, s.workspace}.Load()
		s.workspace.Guess(ctx, "fmt", []string{"Println"})
	})
}

// Declarations returns what the notebook remembers as one Go file, with doc comments.
// A variable that keeps its value has only its type. Generated names start with "emnb_".
func (s *Session) Declarations() string { return s.state.Load().Source() }

// GoCommand returns a go command that resolves imports as cells do.
// If that cannot be, starting it says why.
func (s *Session) GoCommand(ctx context.Context, args ...string) (cmd *exec.Cmd) {
	if err := s.synced(ctx, func(context.Context) { cmd = s.workspace.GoCommand(ctx, args...) }); err != nil {
		return &exec.Cmd{Path: "go", Err: err}
	}
	return cmd
}

// Packages maps the names that a cell may use without an import to their paths.
func (s *Session) Packages(ctx context.Context) (names map[string]string, err error) {
	err = s.synced(ctx, func(ctx context.Context) { names = s.workspace.Names(ctx) })
	return names, err
}

// synced calls a function in the session's turn, with the workspace up to date.
func (s *Session) synced(ctx context.Context, work func(context.Context)) error {
	ctx, finish, err := s.begin(ctx)
	if err != nil {
		return err
	}
	defer finish()
	if err := s.workspace.Sync(ctx, s.settings); err != nil {
		return err
	}
	work(ctx)
	return nil
}
