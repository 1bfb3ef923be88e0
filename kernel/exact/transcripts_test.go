package exact

import (
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/emnb/emnb/kernel"
)

// step is a cell of a transcript, with what it must print, fail with, and run on.
type step struct{ source, stdout, failure, engine string }

func eachTranscript(t *testing.T, path string, test func(*testing.T, []step)) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		steps := []step{{}}
		for line := range strings.Lines(string(file.Data)) {
			s := &steps[len(steps)-1]
			switch mark, rest, _ := strings.Cut(line, " "); mark {
			case "----\n":
				steps = append(steps, step{})
			case "=>":
				s.stdout += rest
			case "!!":
				s.failure = strings.TrimSpace(rest)
			case "@@":
				s.engine = strings.TrimSpace(rest)
			default:
				s.source += line
			}
		}
		t.Run(file.Name, func(t *testing.T) { test(t, steps) })
	}
}

func (s step) check(t *testing.T, got outcome) {
	t.Helper()
	if got.stdout != s.stdout || !strings.Contains(got.failure, s.failure) || (got.failure == "") != (s.failure == "") {
		t.Errorf("%sprinted %q, then %q\nwant %q, then %q", s.source, got.stdout, got.failure, s.stdout, s.failure)
	}
}

func TestValuesCrossPrograms(t *testing.T) {
	eachTranscript(t, "testdata/values.txtar", func(t *testing.T, steps []step) {
		n := open(t, kernel.Options{})
		for _, s := range steps {
			s.check(t, n.run(s.source))
		}
	})
}

func TestEnginesShowTheSame(t *testing.T) {
	eachTranscript(t, "testdata/engines.txtar", func(t *testing.T, steps []step) {
		quick, compiled := open(t, kernel.Options{}), open(t, kernel.Options{CompileOnly: true})
		var cells []kernel.Cell
		for i, s := range steps {
			cells = append(cells, kernel.Cell{Number: i + 1, Source: s.source})
		}
		quick.Expect(cells)
		compiled.Expect(cells)
		for _, s := range steps {
			got, want := quick.run(s.source), compiled.run(s.source)
			s.check(t, got)
			if s.engine != "" && got.engine != s.engine {
				t.Errorf("%sran on %s", s.source, got.engine)
			}
			if want.engine = got.engine; got != want {
				t.Errorf("%sshowed\n%+v\nbut compiled\n%+v", s.source, got, want)
			}
		}
	})
}
