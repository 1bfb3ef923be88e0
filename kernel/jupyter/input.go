package jupyter

import (
	"context"
	"io"
	"strings"
)

// endOfInput is what a client sends for Ctrl-D.
const endOfInput = "\x04"

// input is a cell's standard input: each line is asked of the user when it is needed.
type input struct {
	ask  func(password bool) (string, error)
	line strings.Reader
}

func (in *input) Read(p []byte) (int, error) { return in.read(p, false) }

// ReadPassword is like Read, but the client hides what is typed.
func (in *input) ReadPassword(p []byte) (int, error) { return in.read(p, true) }

func (in *input) read(p []byte, password bool) (int, error) {
	if in.line.Len() == 0 {
		line, err := in.ask(password)
		if err != nil {
			return 0, err
		}
		in.line.Reset(line + "\n")
	}
	return in.line.Read(p)
}

// ask gets one line from the client that sent request.
func (s *server) ask(ctx context.Context, request message, password bool) (string, error) {
	if ctx.Err() != nil {
		return "", io.EOF
	}
	for len(s.inputs) > 0 {
		<-s.inputs // a late answer to a cell that was interrupted
	}
	s.send(s.stdin, request, "input_request", object{"prompt": "", "password": password})
	for {
		select {
		case <-ctx.Done():
			return "", io.EOF
		case reply := <-s.inputs:
			var content struct{ Value string }
			if reply.kind != "input_reply" || parse(reply, &content) != nil {
				continue
			}
			if content.Value == endOfInput {
				return "", io.EOF
			}
			return content.Value, nil
		}
	}
}
