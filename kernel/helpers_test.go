package kernel

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/emnb/emnb/internal/need"
	"github.com/emnb/emnb/kernel/interp"
)

func TestMain(m *testing.M) {
	interp.Serve()
	os.Setenv("GOPROXY", "off") // No test reaches the network.
	os.Exit(m.Run())
}

// notebook is a session under test.
type notebook struct {
	*Session
	t     testing.TB
	count int
}

// outcome is all that a cell showed.
type outcome struct {
	stdout, stderr string
	value          map[string]string
	displays       []Output
	err            *Error
}

func open(t testing.TB, options Options) *notebook {
	t.Helper()
	if options.Dir == "" {
		options.Dir = t.TempDir()
	}
	options.CompileOnly = true
	s, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return &notebook{Session: s, t: t}
}

func (n *notebook) expect(sources ...string) {
	var cells []Cell
	for i, source := range sources {
		cells = append(cells, Cell{n.count + i + 1, source})
	}
	n.Expect(cells)
}

func (n *notebook) runWith(ctx context.Context, source string, user IO) (o outcome) {
	n.count++
	var stdout, stderr strings.Builder
	also := user.Emit
	user.Emit = func(out Output) {
		switch out.Kind {
		case Stdout:
			stdout.WriteString(out.Text)
		case Stderr:
			stderr.WriteString(out.Text)
		case Value:
			o.value = out.Data
		case Display:
			o.displays = append(o.displays, out)
		}
		if also != nil {
			also(out)
		}
	}
	_, err := n.Execute(ctx, Cell{n.count, source}, user)
	o.stdout, o.stderr = stdout.String(), stderr.String()
	if err != nil && !errors.As(err, &o.err) {
		n.t.Errorf("cell %d: %v is not an *Error", n.count, err)
	}
	return o
}

func (n *notebook) run(source string) outcome { return n.runWith(n.t.Context(), source, IO{}) }

// prints runs a cell that must succeed with this standard output.
func (n *notebook) prints(source, want string) outcome {
	n.t.Helper()
	o := n.run(source)
	if o.err != nil || o.stdout != want {
		n.t.Errorf("cell %d:\n%s\nprinted %q, want %q\nstderr: %s\nerror: %v", n.count, source, o.stdout, want, o.stderr, o.err)
	}
	return o
}

// fails runs a cell that must fail with all these texts in its error.
func (n *notebook) fails(source string, texts ...string) outcome {
	n.t.Helper()
	o := n.run(source)
	for _, text := range texts {
		if !strings.Contains(o.errorText(), text) {
			n.t.Errorf("cell %d:\n%s\nfailed with %q, want %q\nstderr: %s", n.count, source, o.errorText(), text, o.stderr)
		}
	}
	return o
}

func (o outcome) errorText() string {
	if o.err == nil {
		return ""
	}
	return strings.Join(append([]string{o.err.Name + ": " + o.err.Message}, o.err.Trace...), "\n")
}

// transcript is a folder of an archive: cells, and by extension what each must show.
type transcript struct {
	name  string
	cells []string
	want  map[string]string
}

func readTranscripts(t *testing.T, path string) (all []*transcript) {
	archive, err := txtar.ParseFile(filepath.Join(need.Root(), path))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		name, base, _ := strings.Cut(file.Name, "/")
		if len(all) == 0 || all[len(all)-1].name != name {
			all = append(all, &transcript{name: name, want: map[string]string{}})
		}
		if last := all[len(all)-1]; strings.HasSuffix(base, ".cell") {
			last.cells = append(last.cells, string(file.Data))
		} else {
			last.want[base] = string(file.Data)
		}
	}
	return all
}

// check runs the cells. N.out is the standard output, N.value the final expression as text,
// and each line of N.err and N.stderr is in the error and in the standard error.
func (tr *transcript) check(n *notebook) {
	for i, source := range tr.cells {
		want := func(extension string) string { return tr.want[fmt.Sprint(i+1, ".", extension)] }
		lines := func(extension string) []string {
			return strings.FieldsFunc(want(extension), func(r rune) bool { return r == '\n' })
		}
		var o outcome
		if want("err") != "" {
			o = n.fails(source, lines("err")...)
		} else {
			o = n.prints(source, want("out"))
		}
		if got := o.value["text/plain"]; got != strings.TrimSuffix(want("value"), "\n") {
			n.t.Errorf("cell %d has the value %q, want %q", i+1, got, want("value"))
		}
		for _, line := range lines("stderr") {
			if !strings.Contains(o.stderr, line) {
				n.t.Errorf("cell %d: stderr is %q, want %q", i+1, o.stderr, line)
			}
		}
		if strings.Contains(o.stderr+o.errorText(), "emnb_") {
			n.t.Errorf("cell %d shows generated code: %s%s", i+1, o.stderr, o.errorText())
		}
	}
}

func writeFiles(t testing.TB, dir string, files map[string]string) string {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o755)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
