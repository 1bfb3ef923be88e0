package jupyter

import (
	"context"
	"strings"

	"github.com/emnb/emnb/kernel"
)

type executeRequest struct {
	Code            string            `json:"code"`
	Silent          bool              `json:"silent"`
	StoreHistory    bool              `json:"store_history"`
	UserExpressions map[string]string `json:"user_expressions"`
	AllowStdin      bool              `json:"allow_stdin"`
	StopOnError     bool              `json:"stop_on_error"`
}

func (s *server) execute(ctx context.Context, request message) (object, error) {
	ctx, done := s.queue.next(ctx)
	defer done()
	if ctx.Err() != nil {
		return object{"status": "aborted", "execution_count": s.count}, nil
	}
	content := executeRequest{StoreHistory: true, StopOnError: true}
	err := parse(request, &content)
	if err == nil {
		err = s.runCell(ctx, request, content)
	}
	if err == nil {
		return object{"execution_count": s.count, "payload": []object{}, "user_expressions": s.evaluate(ctx, content.UserExpressions)}, nil
	}
	if !content.Silent {
		s.publish(request, "error", errorContent(err))
		if content.StopOnError {
			s.queue.abortAfterError()
		}
	}
	return with(with(errorContent(err), "status", "error"), "execution_count", s.count), nil
}

func (s *server) runCell(ctx context.Context, request message, content executeRequest) error {
	if content.Silent {
		return s.run(ctx, content.Code, kernel.IO{Emit: func(kernel.Output) {}})
	}
	if content.StoreHistory {
		s.count++
		s.remember(content.Code)
	}
	publish := func(kind string, content object) { s.publish(request, kind, content) }
	publish("execute_input", object{"code": content.Code, "execution_count": s.count})

	out := newOutput(s.count, publish)
	s.showNoticesIn(out)
	defer out.close()
	defer s.showNoticesIn(nil)
	io := kernel.IO{Emit: out.emit}
	if content.AllowStdin {
		cell, ended := context.WithCancel(ctx)
		defer ended()
		io.Stdin = &input{ask: func(password bool) (string, error) {
			out.flush() // what the program printed is the prompt
			return s.ask(cell, request, password)
		}}
	}
	return s.run(ctx, content.Code, io)
}

func (s *server) run(ctx context.Context, code string, io kernel.IO) error {
	if strings.TrimSpace(code) == "" {
		return nil
	}
	return s.guard(func() error {
		backend, err := s.backend()
		if err == nil {
			_, err = backend.Execute(ctx, kernel.Cell{Number: s.count, Source: code}, io)
		}
		return err
	})
}

func (s *server) showNoticesIn(out *output) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.current = out
}

// evaluate answers a request's user_expressions. One that fails spoils only its own entry.
func (s *server) evaluate(ctx context.Context, expressions map[string]string) object {
	results := object{}
	for name, expression := range expressions {
		result := object{"status": "ok", "data": object{}, "metadata": object{}}
		err := s.run(ctx, expression, kernel.IO{Emit: func(o kernel.Output) {
			if o.Kind == kernel.Value {
				result["data"] = bundle(o.Data)
			}
		}})
		if err != nil {
			result = with(errorContent(err), "status", "error")
		}
		results[name] = result
	}
	return results
}
