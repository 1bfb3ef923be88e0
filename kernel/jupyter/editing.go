package jupyter

import (
	"context"
	"unicode/utf8"

	"github.com/emnb/emnb/kernel/assist"
)

// cursorRequest places a cursor in a cell. The protocol counts in code points.
type cursorRequest struct {
	Code   string `json:"code"`
	Cursor int    `json:"cursor_pos"`
}

func (r cursorRequest) byteOffset() int {
	points := 0
	for offset := range r.Code {
		if points >= r.Cursor {
			return offset
		}
		points++
	}
	return len(r.Code)
}

func (s *server) atCursor(request message) (content cursorRequest, backend Backend, err error) {
	if err = parse(request, &content); err == nil {
		backend, err = s.backend()
	}
	return content, backend, err
}

func (s *server) complete(ctx context.Context, request message) (object, error) {
	content, backend, err := s.atCursor(request)
	if err != nil {
		return nil, err
	}
	completion, err := backend.Complete(ctx, content.Code, content.byteOffset())
	if err != nil {
		return nil, err
	}
	start, end := utf8.RuneCountInString(content.Code[:completion.Start]), utf8.RuneCountInString(content.Code[:completion.End])
	matches, details := []string{}, []object{}
	for _, c := range completion.Candidates {
		matches = append(matches, c.Name)
		details = append(details, object{"text": c.Name, "type": c.Kind, "signature": c.Signature, "start": start, "end": end})
	}
	// JupyterLab and VS Code draw their icons from this field of IPython's.
	return object{"matches": matches, "cursor_start": start, "cursor_end": end, "metadata": object{"_jupyter_types_experimental": details}}, nil
}

func (s *server) inspect(ctx context.Context, request message) (object, error) {
	content, backend, err := s.atCursor(request)
	if err != nil {
		return nil, err
	}
	help, err := backend.Inspect(ctx, content.Code, content.byteOffset())
	if err != nil {
		return nil, err
	}
	data := object{}
	if help.Found() {
		data["text/plain"] = help.String()
	}
	return object{"found": help.Found(), "data": data, "metadata": object{}}, nil
}

func isComplete(_ context.Context, request message) (object, error) {
	var content struct{ Code string }
	if err := parse(request, &content); err != nil {
		return nil, err
	}
	status, indent := assist.Completeness(content.Code)
	reply := object{"status": status}
	if status == assist.Incomplete {
		reply["indent"] = indent
	}
	return reply, nil
}
