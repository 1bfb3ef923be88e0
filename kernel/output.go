package kernel

import (
	"context"
	"errors"
	"os"
	"sync"
	"unicode/utf8"
)

// The most that one cell may show. Past either, it is ended.
const (
	maxTextBytes    = 16 << 20
	maxDisplayBytes = 256 << 20
	// A display counts as at least minDisplayBytes, which bounds their number.
	minDisplayBytes = 16 << 10
)

// output hands what a cell shows to its user, in order and within limits.
type output struct {
	emit func(Output)
	// abort ends the cell, with a cause.
	abort context.CancelCauseFunc

	mu                      sync.Mutex
	closed                  bool
	textBytes, displayBytes int
	// partial holds the start of a character that a stream's next write completes.
	partial    [Stderr + 1][]byte
	displayIDs map[string]bool
	// capture, after %capture, gets a copy of the text.
	capture    *os.File
	captureErr error
}

func (o *output) send(out Output) {
	if o.closed {
		return
	}
	if o.capture != nil && !out.Transient && o.captureErr == nil {
		text := out.Text
		if out.Data != nil {
			text = out.Data["text/plain"] + "\n"
		}
		_, o.captureErr = o.capture.WriteString(text)
	}
	if o.emit != nil {
		o.emit(out)
	}
}

func (o *output) stream(kind OutputKind, text []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.textBytes += len(text); o.textBytes > maxTextBytes {
		o.abort(failure("OutputLimit", "the cell was ended after it printed %d MiB; write large output to a file", maxTextBytes>>20))
		return
	}
	text = append(o.partial[kind], text...)
	whole := len(text)
	for i := max(0, len(text)-utf8.UTFMax+1); i < len(text); i++ {
		if utf8.RuneStart(text[i]) && !utf8.FullRune(text[i:]) {
			whole = i
		}
	}
	if o.partial[kind] = text[whole:]; whole > 0 {
		o.send(Output{Kind: kind, Text: string(text[:whole])})
	}
}

func (o *output) display(out Output) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !out.Transient && !o.displayIDs[out.DisplayID] { // An update takes no more room.
		size := 0
		for _, content := range out.Data {
			size += len(content)
		}
		o.displayBytes += max(size, minDisplayBytes)
	}
	if o.displayBytes > maxDisplayBytes {
		o.abort(errTooManyDisplays())
		return
	}
	if out.DisplayID != "" {
		if o.displayIDs == nil {
			o.displayIDs = map[string]bool{}
		}
		o.displayIDs[out.DisplayID] = true
	}
	o.send(out)
}

func errTooManyDisplays() error {
	return failure("OutputLimit", "the cell was ended after %d displays or %d MiB of them", maxDisplayBytes/minDisplayBytes, maxDisplayBytes>>20)
}

func (o *output) print(text string) { o.stream(Stdout, []byte(text)) }

// note tells the user something that the cell itself did not print.
func (o *output) note(text string) { o.stream(Stderr, []byte(text+"\n")) }

func (o *output) close() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	for kind, rest := range o.partial {
		if len(rest) > 0 {
			o.send(Output{Kind: OutputKind(kind), Text: string(utf8.RuneError)})
		}
	}
	o.closed = true
	if o.capture == nil {
		return nil
	}
	return errors.Join(o.captureErr, o.capture.Close())
}

// streamWriter writes to one stream of an output.
type streamWriter struct {
	out  *output
	kind OutputKind
}

func (w streamWriter) Write(text []byte) (int, error) {
	w.out.stream(w.kind, text)
	return len(text), nil
}
