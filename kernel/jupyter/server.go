// Package jupyter serves a kernel over ZeroMQ, by version 5.4 of Jupyter's
// messaging protocol (https://jupyter-client.readthedocs.io/en/stable/messaging.html).
//
// Shell requests are answered one at a time, in order. Control requests and
// heartbeats are answered at once, also while a cell runs.
package jupyter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/emnb/emnb/kernel"
	"github.com/emnb/emnb/kernel/assist"
	"github.com/go-zeromq/zmq4"
)

// Backend does the work behind the protocol. Its methods are called one at a time.
// Cursors and the spans returned are byte offsets.
type Backend interface {
	Execute(context.Context, kernel.Cell, kernel.IO) (kernel.Result, error)
	Complete(ctx context.Context, code string, cursor int) (assist.Completion, error)
	Inspect(ctx context.Context, code string, cursor int) (assist.Help, error)
	Close() error
}

// Config says where and what to serve.
type Config struct {
	Connection Connection
	// Start makes the backend, which may report slow work through notify. If it
	// fails, the kernel stays up to show why, and tries again for the next request.
	Start func(notify func(message string)) (Backend, error)
	// Version is that of emnb.
	Version string
	// Interrupts carries the signals of clients that do not interrupt by message.
	Interrupts <-chan os.Signal
	// Log receives what no client can be told.
	Log *log.Logger
}

type server struct {
	*sockets
	config   Config
	queue    queue
	inputs   <-chan message
	shutdown context.CancelFunc

	// These belong to the goroutine that serves the shell.
	started Backend
	count   int
	history []historyEntry

	mu      sync.Mutex
	current *output // of the running cell
}

// handler returns the content of the reply to a request.
type handler func(context.Context, message) (object, error)

// Serve answers clients until one asks for a shutdown or ctx ends.
func Serve(ctx context.Context, config Config) error {
	sockets, err := listen(ctx, config.Connection, config.Log)
	if err != nil {
		return err
	}
	defer sockets.close()
	ctx, shutdown := context.WithCancel(ctx)
	defer shutdown()
	s := &server{sockets: sockets, config: config, shutdown: shutdown}
	s.inputs = s.receive(ctx, s.stdin, nil)
	s.publish(message{}, "status", object{"execution_state": "starting"})

	shell, control := s.receive(ctx, s.shell, s.queue.arrive), s.receive(ctx, s.control, nil)
	var channels sync.WaitGroup
	channels.Go(func() {
		_, _ = s.backend() // warms up while the client connects; a failure is shown with the first cell
		s.serve(ctx, s.shell, shell, map[string]handler{
			"execute_request":     s.execute,
			"complete_request":    s.complete,
			"inspect_request":     s.inspect,
			"is_complete_request": isComplete,
			"history_request":     s.recall,
			"kernel_info_request": s.kernelInfo,
			"comm_info_request":   commInfo,
			"comm_open":           s.refuseComm,
			"shutdown_request":    s.acceptShutdown,
		})
	})
	channels.Go(func() {
		s.serve(ctx, s.control, control, map[string]handler{
			"interrupt_request":   s.interrupt,
			"kernel_info_request": s.kernelInfo,
			"shutdown_request":    s.acceptShutdown,
		})
	})
	for ctx.Err() == nil {
		select {
		case <-config.Interrupts:
			s.queue.interrupt()
		case <-ctx.Done():
		}
	}
	channels.Wait()
	if s.started == nil {
		return nil
	}
	return s.started.Close()
}

func (s *server) serve(ctx context.Context, socket zmq4.Socket, requests <-chan message, handlers map[string]handler) {
	// Requests that still wait at a shutdown get their replies too.
	for ctx.Err() == nil || len(requests) > 0 {
		select {
		case <-ctx.Done():
		case request := <-requests:
			s.publish(request, "status", object{"execution_state": "busy"})
			reply := s.answer(ctx, request, handlers[request.kind])
			if name, ok := strings.CutSuffix(request.kind, "_request"); ok {
				s.send(socket, request, name+"_reply", reply)
			}
			s.publish(request, "status", object{"execution_state": "idle"})
		}
	}
}

func (s *server) answer(ctx context.Context, request message, handle handler) object {
	var reply object
	err := s.guard(func() (err error) {
		if handle == nil {
			return &kernel.Error{Name: "NotSupported", Message: request.kind + " is not supported on this channel"}
		}
		reply, err = handle(ctx, request)
		return err
	})
	if err != nil {
		return with(errorContent(err), "status", "error")
	}
	if reply["status"] == nil {
		reply["status"] = "ok"
	}
	return reply
}

// guard turns a panic into an error, so that a fault of ours does not cost the user's variables.
func (s *server) guard(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			s.log.Printf("panic: %v\n%s", fault, debug.Stack())
			err = &kernel.Error{Name: "InternalError", Message: fmt.Sprintf("a fault in emnb: %v (details are in Jupyter's log)", fault)}
		}
	}()
	return work()
}

func (s *server) backend() (Backend, error) {
	if s.started == nil {
		started, err := s.config.Start(s.notify)
		if err != nil {
			return nil, err
		}
		s.started = started
	}
	return s.started, nil
}

// notify shows a message under the running cell, until the cell ends.
func (s *server) notify(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current != nil {
		s.current.emit(kernel.Output{Kind: kernel.Display, Data: map[string]string{"text/plain": text}, Transient: true})
	}
}

func errorContent(err error) object {
	failure, ok := errors.AsType[*kernel.Error](err)
	if !ok {
		failure = &kernel.Error{Name: "Error", Message: err.Error()}
	}
	// Clients show the traceback alone, so it must hold the message too.
	traceback := append(strings.Split("\x1b[31m"+failure.Name+"\x1b[0m: "+failure.Message, "\n"), failure.Trace...)
	return object{"ename": failure.Name, "evalue": failure.Message, "traceback": traceback}
}

func with(content object, key string, value any) object {
	content[key] = value
	return content
}

// parse reads a request's content over the defaults in content.
func parse(request message, content any) error {
	if err := json.Unmarshal(request.content, content); err != nil {
		return &kernel.Error{Name: "BadRequest", Message: fmt.Sprintf("%s: %v", request.kind, err)}
	}
	return nil
}
