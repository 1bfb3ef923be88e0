package jupyter

import (
	"context"
	"encoding/json"
	"errors"
	"log"

	"github.com/go-zeromq/zmq4"
)

// queueLength is how many messages may wait on one socket before it stops reading.
const queueLength = 4096

// sockets are the kernel's ends of the five channels.
type sockets struct {
	shell, control, stdin, iopub, heartbeat zmq4.Socket

	codec *codec
	log   *log.Logger
	stop  context.CancelFunc
}

// listen opens the sockets. They outlive ctx, so that last replies can be sent, until close.
func listen(ctx context.Context, c Connection, logger *log.Logger) (*sockets, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	option := zmq4.WithLogger(logger)
	s := &sockets{
		shell: zmq4.NewRouter(ctx, option), control: zmq4.NewRouter(ctx, option), stdin: zmq4.NewRouter(ctx, option),
		iopub: zmq4.NewPub(ctx, option), heartbeat: zmq4.NewRouter(ctx, option),
		codec: newCodec(c), log: logger, stop: stop,
	}
	err := errors.Join(
		s.iopub.Listen(c.endpoint(c.IOPub)), s.stdin.Listen(c.endpoint(c.Stdin)), s.heartbeat.Listen(c.endpoint(c.Heartbeat)),
		s.control.Listen(c.endpoint(c.Control)), s.shell.Listen(c.endpoint(c.Shell)))
	if err != nil {
		s.close()
		return nil, err
	}
	go s.echoHeartbeats()
	return s, nil
}

func (s *sockets) close() {
	s.stop()
	for _, socket := range []zmq4.Socket{s.shell, s.control, s.stdin, s.iopub, s.heartbeat} {
		_ = socket.Close() // fails only for clients that have already gone
	}
}

func (s *sockets) echoHeartbeats() {
	for {
		ping, err := s.heartbeat.Recv()
		if err != nil {
			return
		}
		_ = s.heartbeat.Send(ping) // a client that has gone needs no answer
	}
}

// receive delivers a socket's messages, but for those that are forged or damaged.
func (s *sockets) receive(ctx context.Context, socket zmq4.Socket, note func(message)) <-chan message {
	queue := make(chan message, queueLength)
	go func() {
		for {
			raw, err := socket.Recv()
			if err != nil {
				return
			}
			m, err := s.codec.decode(raw.Frames)
			if err != nil {
				s.log.Printf("dropped a message: %v", err)
				continue
			}
			if note != nil {
				note(m)
			}
			select {
			case queue <- m:
			case <-ctx.Done():
				return
			}
		}
	}()
	return queue
}

// send answers the client that sent parent.
func (s *sockets) send(socket zmq4.Socket, parent message, kind string, content object) {
	s.write(socket, parent.route, kind, parent.header, content)
}

// publish tells all clients of a side effect of parent.
func (s *sockets) publish(parent message, kind string, content object) {
	s.write(s.iopub, [][]byte{[]byte(kind)}, kind, parent.header, content)
}

func (s *sockets) write(socket zmq4.Socket, route [][]byte, kind string, parent json.RawMessage, content object) {
	frames, err := s.codec.encode(route, kind, parent, content)
	if err == nil {
		// A router's SendMulti still writes frame by frame; a publisher's makes one system call.
		err = socket.SendMulti(zmq4.NewMsgFrom(frames...))
	}
	if err != nil {
		s.log.Printf("could not send %s: %v", kind, err)
	}
}
