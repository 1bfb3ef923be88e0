package batch

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/emnb/emnb/internal/notebook"
	"github.com/emnb/emnb/kernel"
)

// recorder turns what one cell emits into its stored outputs, and echoes it as text.
type recorder struct {
	*runner
	cell *notebook.Cell
	// The two pipes have no order between them, so stderr is stored last and whole,
	// and a second run gives the same file.
	stdout, stderr strings.Builder
}

// displaySlot is a stored display that a later one with the same id replaces.
type displaySlot struct {
	cell  *notebook.Cell
	index int
}

func (r *recorder) emit(out kernel.Output) {
	switch {
	case out.Transient:
		r.opts.Progress.Set(r.status + ": " + out.Data["text/plain"])
	case out.Kind == kernel.Stdout:
		r.stdout.WriteString(out.Text)
		r.echo(r.opts.Stdout, out.Text)
	case out.Kind == kernel.Stderr:
		r.stderr.WriteString(out.Text)
		r.echo(r.opts.Stderr, out.Text)
	default:
		r.display(out)
		r.echo(r.opts.Stdout, strings.TrimSuffix(plainForm(out.Data), "\n")+"\n")
	}
}

func (r *recorder) display(out kernel.Output) {
	if slot, ok := r.displays[out.DisplayID]; ok {
		slot.cell.Outputs[slot.index].Data = out.Data
		return
	}
	r.flushStream("stdout", &r.stdout)
	output := notebook.Output{Type: notebook.DisplayData, Data: out.Data}
	if out.Kind == kernel.Value {
		output.Type, output.ExecutionCount = notebook.ExecuteResult, r.cell.ExecutionCount
	}
	if out.DisplayID != "" {
		r.displays[out.DisplayID] = displaySlot{r.cell, len(r.cell.Outputs)}
	}
	r.cell.Outputs = append(r.cell.Outputs, output)
}

func (r *recorder) flush() {
	r.flushStream("stdout", &r.stdout)
	r.flushStream("stderr", &r.stderr)
}

func (r *recorder) flushStream(name string, text *strings.Builder) {
	if text.Len() > 0 {
		r.cell.Outputs = append(r.cell.Outputs, notebook.Output{Type: notebook.Stream, Name: name, Text: text.String()})
		text.Reset()
	}
}

func (r *recorder) echo(w io.Writer, text string) {
	if w != nil {
		r.opts.Progress.Print(w, text)
	}
}

func plainForm(data map[string]string) string {
	types := "[" + strings.Join(slices.Sorted(maps.Keys(data)), ", ") + "]"
	if text, ok := data["text/plain"]; ok {
		return text
	}
	return cmp.Or(data["text/markdown"], data["text/latex"], types)
}
