// Package progress keeps one line of status at the foot of a terminal.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"unicode"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"
)

// Line is a status that each update replaces. Off a terminal only notes are written.
// A nil *Line shows nothing. It is safe for concurrent use.
type Line struct {
	mu      sync.Mutex
	out     io.Writer
	columns int // 0 off a terminal
	shown   int // the width of the status on the screen
	midLine bool
}

// New returns a status line on out.
func New(out io.Writer) *Line {
	line := &Line{out: out}
	if file, ok := out.(*os.File); ok {
		line.columns, _, _ = term.GetSize(int(file.Fd()))
		line.columns = max(line.columns, 0)
	}
	return line
}

// Set replaces the status. An empty one clears the line.
func (l *Line) Set(status string) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	// Drawing now would overwrite a line that a cell has not finished.
	if l.columns == 0 || l.midLine {
		return
	}
	l.clear()
	status = runewidth.Truncate(Printable(status), l.columns-1, "…")
	l.shown = runewidth.StringWidth(status)
	fmt.Fprint(l.out, status)
}

// Note writes a line that stays.
func (l *Line) Note(message string) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.clear()
	if l.midLine && l.columns > 0 {
		fmt.Fprintln(l.out)
	}
	l.midLine = false
	fmt.Fprintln(l.out, message)
}

// Print writes text to w, which may be the same terminal, after clearing the status.
func (l *Line) Print(w io.Writer, text string) {
	if l != nil && text != "" {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.clear()
		l.midLine = !strings.HasSuffix(text, "\n")
	}
	fmt.Fprint(w, text)
}

// clear uses spaces, which every console understands.
func (l *Line) clear() {
	if l.shown > 0 {
		fmt.Fprintf(l.out, "\r%*s\r", l.shown, "")
		l.shown = 0
	}
}

// Printable puts text on one line, and keeps it from steering the terminal.
func Printable(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
}
