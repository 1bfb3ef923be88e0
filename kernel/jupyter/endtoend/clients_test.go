//go:build unix

package endtoend

import (
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/emnb/emnb/internal/kernelspec"
	"github.com/emnb/emnb/internal/need"
	"github.com/emnb/emnb/internal/notebook"
)

var everyNotebook = flag.Bool("every-notebook", false, "run every shipped notebook on GoNB, and not just one")

func TestJupyterKernelTest(t *testing.T) {
	u := newUser(t)
	python := u.python("jupyter_kernel_test")
	u.run(u.emnb, "install")
	u.run(python, "-B", testdata("conformance.py"))
}

func TestNbconvert(t *testing.T) {
	u := newUser(t)
	u.python("nbconvert")
	u.run(u.emnb, "install")
	source := shipped("03-ml-vs-map.md")
	sameOutputs(t, u.execute(t, source, kernelspec.Name), u.reference(t, source))
}

func TestShippedNotebooksOnGoNB(t *testing.T) {
	need.GoNB(t)
	u := newUser(t)
	u.run(u.emnb, "install")
	sources := []string{shipped("02-bernoulli.md")}
	if *everyNotebook {
		sources, _ = filepath.Glob(shipped("0[1-9]-*.md")) // the tour goes beyond GoNB's dialect
		more, _ := filepath.Glob(shipped("reproduce/*.md"))
		sources = append(sources, more...)
	}
	for _, source := range sources {
		t.Run(filepath.Base(source), func(t *testing.T) {
			sameOutputs(t, u.execute(t, source, kernelspec.GoNBName), u.reference(t, source))
		})
	}
}

func TestAFailedCheckFailsItsCellOnGoNB(t *testing.T) {
	need.GoNB(t)
	u := newUser(t)
	u.run(u.emnb, "install")
	cell := u.execute(t, testdata("failing.md"), kernelspec.GoNBName, "--allow-errors").CodeCells()[0]
	stdout, displays := shown(cell)
	failed := slices.ContainsFunc(cell.Outputs, func(out notebook.Output) bool {
		return out.Type == notebook.Error || strings.Contains(out.Text, "exit status 1")
	})
	if !failed || stdout != "" || len(displays) != 1 || !strings.Contains(displays[0], "<table") {
		t.Errorf("outputs: %+v", cell.Outputs)
	}
}

// reference runs a notebook with no Jupyter in between.
func (u *user) reference(t *testing.T, source string) *notebook.Notebook {
	t.Helper()
	inner := *u
	inner.t = t
	path := filepath.Join(u.home, filepath.Base(source)+".ipynb")
	inner.run(u.emnb, "convert", source, path)
	inner.run(u.emnb, "run", "--write", path)
	nb, err := notebook.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return nb
}

func sameOutputs(t *testing.T, got, want *notebook.Notebook) {
	t.Helper()
	displayed := 0
	for i, cell := range want.CodeCells() {
		stdout, displays := shown(got.CodeCells()[i])
		wantStdout, wantDisplays := shown(cell)
		if stdout != wantStdout || !slices.Equal(displays, wantDisplays) {
			t.Errorf("cell %d shows %.400q\nand should show %.400q", i+1, append(displays, stdout), append(wantDisplays, wantStdout))
		}
		for _, out := range got.CodeCells()[i].Outputs {
			if out.Name == "stderr" && strings.Contains(out.Text, "exit status") {
				t.Errorf("cell %d: %s", i+1, out.Text)
			}
		}
		displayed += len(displays)
	}
	if displayed == 0 {
		t.Error("the notebook displays nothing")
	}
}
