package interp

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/gob"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"

	"github.com/emnb/emnb/kernel/process"
)

// ErrPanic is the error of a cell that panicked. Its standard error has the report.
var ErrPanic = errors.New("the cell panicked")

// Process runs programs in a child process, which it keeps warm and replaces when need be.
// The zero value is ready to use. It is not safe for concurrent use.
type Process struct {
	child *child
}

type child struct {
	cmd    *exec.Cmd
	kill   func()
	guard  *process.Guard
	dir    string
	env    []string
	marker []byte
	jobs   *gob.Encoder
	stdout *bufio.Reader
	stderr bytes.Buffer // only a crash writes there
}

// Warm makes sure of a child with this working directory and environment. It does not wait for it.
func (p *Process) Warm(guard *process.Guard, dir string, env []string) error {
	if p.child != nil && p.child.dir == dir && slices.Equal(p.child.env, env) {
		return nil
	}
	p.Close()
	if now, err := statExecutable(); err != nil || executable == nil || !now.ModTime().Equal(executable.ModTime()) {
		return errors.New("this program does not call interp.Serve, or its file has changed")
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	marker := rand.Text()
	c := &child{cmd: exec.Command(self), guard: guard, dir: dir, env: slices.Clone(env), marker: []byte("\x00" + marker)}
	c.cmd.Dir, c.cmd.Env, c.cmd.Stderr = dir, append(slices.Clone(env), markerVariable+"="+marker), &c.stderr
	stdin, err := c.cmd.StdinPipe()
	if err != nil {
		return err
	}
	stdout, err := c.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	c.jobs, c.stdout = gob.NewEncoder(stdin), bufio.NewReaderSize(stdout, 64<<10)
	if c.kill, err = guard.Start(c.cmd); err != nil {
		return err
	}
	p.child = c
	return nil
}

// Close ends the child.
func (p *Process) Close() {
	if p.child != nil {
		_ = p.child.stop() // it is killed
		p.child = nil
	}
}

func (c *child) stop() error {
	c.kill()
	return c.cmd.Wait()
}

// Run runs a program on the snapshot in dir, in the child that [Process.Warm] made.
// The error is a *Declined if none of the cell ran, ErrPanic, the context's,
// or an *exec.ExitError if the cell ended the process.
func (p *Process) Run(ctx context.Context, program *Program, dir string, stdout, stderr io.Writer) error {
	c := p.child
	defer context.AfterFunc(ctx, c.kill)()
	j := program.job
	j.Dir = dir
	var last reply
	frame, frames := "", program.frames
	err := c.jobs.Encode(&j)
	for err == nil && !last.Ended {
		if last, err = c.reply(stdout); last.Declined != "" {
			return &Declined{last.Declined}
		} else if last.Advanced {
			frame, frames = frames[0], frames[1:]
		}
	}
	if err != nil || last.Worn || ctx.Err() != nil {
		exit := c.stop()
		p.child = nil
		_ = p.Warm(c.guard, c.dir, c.env) // the next Warm reports a failure
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil && frame == "":
			return &Declined{"its process has ended"}
		case err != nil:
			_, _ = io.WriteString(stderr, asCompiled(c.stderr.String(), frame))
			return cmp.Or(exit, err)
		}
	}
	if last.Panic != "" {
		_, _ = io.WriteString(stderr, asCompiled(last.Panic, frame))
		return ErrPanic
	} else if last.Error != "" {
		return errors.New("the variables could not be saved, and are as they were: " + last.Error)
	}
	return nil
}

// reply copies the cell's output as it comes, up to the next reply.
func (c *child) reply(output io.Writer) (r reply, err error) {
	for held := 0; ; { // bytes that may be the start of a marker
		_, err := c.stdout.Peek(held + 1)
		text, _ := c.stdout.Peek(c.stdout.Buffered())
		end := bytes.Index(text, c.marker)
		found := end >= 0
		if !found {
			if end = bytes.LastIndexByte(text, 0); end < 0 || err != nil || !bytes.HasPrefix(c.marker, text[end:]) {
				end = len(text)
			}
		}
		if held = len(text) - end; end > 0 {
			_, _ = output.Write(text[:end]) // output that cannot be shown does not stop the cell
			_, _ = c.stdout.Discard(end)
		}
		if found {
			line, err := c.stdout.ReadBytes('\n')
			if err == nil {
				err = json.Unmarshal(line[len(c.marker):], &r)
			}
			return r, err
		} else if err != nil {
			return r, err
		}
	}
}
