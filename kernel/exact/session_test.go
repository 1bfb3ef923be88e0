package exact

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/emnb/emnb/internal/need"
	"github.com/emnb/emnb/kernel"
)

func (n *notebook) prints(source, stdout, engine string) {
	n.t.Helper()
	if got := n.run(source); got.stdout != stdout || got.engine != engine || got.failure != "" {
		n.t.Errorf("%s\ngave %.300v\nwant %.100q on %s", source, got, stdout, engine)
	}
}

func TestEditedLibraryTurnsTheInterpreterOff(t *testing.T) {
	const path, source = "lib/dataset/dataset.go", "package dataset\n\nfunc RetrievalNames() []string { return nil }\n"
	library := fstest.MapFS{
		"go.mod": {Data: []byte("module github.com/emnb/emnb\n\ngo 1.26.0\n")},
		path:     {Data: []byte(source)},
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, library); err != nil {
		t.Fatal(err)
	}
	n := open(t, kernel.Options{Dir: dir, Library: library})
	n.prints("fmt.Println(1)", "1\n", "interp")
	if err := os.WriteFile(filepath.Join(dir, path), []byte(strings.Replace(source, "nil", `[]string{"edited"}`, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	n.prints("fmt.Println(dataset.RetrievalNames())", "[edited]\n", "compile")
	n.prints("fmt.Println(1)", "1\n", "compile")
}

func TestInterpreterPassesAnyOutput(t *testing.T) {
	n := open(t, kernel.Options{})
	n.prints(`fmt.Print(strings.Repeat("\x00A", 100_000), "\x00")`, strings.Repeat("\x00A", 100_000)+"\x00", "interp")
}

func TestInterpreterFollowsTheEnvironment(t *testing.T) {
	n := open(t, kernel.Options{})
	n.run("%env TZ=UTC\nmoment := time.Unix(0, 0)")
	n.prints("fmt.Println(moment.Hour())", "0\n", "interp")
	n.prints("%env TZ=Asia/Tokyo\nfmt.Println(moment.Hour())", "9\n", "interp")
}

func TestInterruptedInterpreterRollsBack(t *testing.T) {
	n := open(t, kernel.Options{})
	n.run("xs := []int{1}")
	ctx, interrupt := context.WithCancel(t.Context())
	const slow = "xs[0] = 2\nfmt.Println()\nbig.NewInt(0).Exp(big.NewInt(3), big.NewInt(1<<30), nil);"
	result, err := n.Execute(ctx, kernel.Cell{Number: 2, Source: slow}, kernel.IO{Emit: func(kernel.Output) { interrupt() }})
	if failure, ok := errors.AsType[*kernel.Error](err); !ok || failure.Name != "Interrupted" || result.Engine != "interp" {
		t.Errorf("got %v on %s", err, result.Engine)
	}
	n.prints("fmt.Println(xs)", "[1]\n", "interp")
}

// BenchmarkCell times whole cells, beside a toy corpus and 20 Newsgroups held in variables.
func BenchmarkCell(b *testing.B) {
	need.Corpus(b, "20news-19997.tar.gz")
	for _, engine := range []string{"compile", "auto"} {
		n := open(b, kernel.Options{CompileOnly: engine == "compile"})
		n.run("toy, x := dataset.PN(), 1")
		measure := func(name, source string) {
			b.Run(engine+"/"+name, func(b *testing.B) {
				for b.Loop() {
					if got := n.run(source); got.failure != "" {
						b.Fatal(got.failure)
					}
				}
			})
		}
		measure("Before", "x++; fmt.Println(x)")
		n.run("news := show.Must(dataset.Newsgroups())")
		measure("Unused", "x++; fmt.Println(x)")
		measure("Toy", "fmt.Println(toy.Counts.Total())")
		measure("Newsgroups", "fmt.Println(news.Counts.Total())")
	}
}
