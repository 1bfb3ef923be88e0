package main

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/emnb/emnb/internal/batch"
	"github.com/emnb/emnb/internal/exercise"
	"github.com/emnb/emnb/internal/notebook"
)

// tour is the one notebook that goes beyond GoNB's dialect, and derives nothing.
const tour = "00-tour.md"

func eachNotebook(t *testing.T, pattern string, test func(t *testing.T, path string, nb *notebook.Notebook)) {
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			test(t, path, readNotebook(t, path))
		})
	}
}

func readNotebook(t *testing.T, path string) *notebook.Notebook {
	t.Helper()
	nb, err := notebook.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return nb
}

func hasFigure(cell *notebook.Cell) bool {
	return slices.ContainsFunc(cell.Outputs, func(out notebook.Output) bool {
		return out.Data["image/svg+xml"] != "" || strings.Contains(out.Data["text/html"], "<svg")
	})
}

func TestShippedNotebooks(t *testing.T) {
	eachNotebook(t, "notebooks/[0-9]*.md", func(t *testing.T, path string, nb *notebook.Notebook) {
		opts := batch.Options{Library: source}
		report := batch.Run(t.Context(), path, nb, opts)
		if !report.OK {
			t.Fatal(report.Err())
		}
		t.Run("ipynb is in step", func(t *testing.T) { requireInStep(t, path, nb) })
		if filepath.Base(path) == tour {
			requireSameOutputs(t, path, nb, batch.Options{Library: source, CompileOnly: true})
			return
		}
		if len(report.Checks) < 3 || !slices.ContainsFunc(nb.Cells, hasFigure) {
			t.Errorf("it needs a figure and three checks, and has %d checks", len(report.Checks))
		}
		t.Run("compiler alone", func(t *testing.T) {
			requireSameOutputs(t, path, nb, batch.Options{Library: source, CompileOnly: true})
		})
		t.Run("GoNB's rules", func(t *testing.T) {
			requireSameOutputs(t, path, nb, batch.Options{Library: source, GoNBRules: true})
		})
		t.Run("handout", func(t *testing.T) { requireFailingChecks(t, path, nb, opts) })
	})
}

func requireSameOutputs(t *testing.T, path string, want *notebook.Notebook, opts batch.Options) {
	got := want.Clone()
	if err := batch.Run(t.Context(), path, got, opts).Err(); err != nil {
		t.Fatal(err)
	}
	for i, cell := range got.Cells {
		if !reflect.DeepEqual(cell.Outputs, want.Cells[i].Outputs) {
			t.Errorf("%s:%d shows\n%s\ninstead of\n%s", path, cell.Line, plainText(cell), plainText(want.Cells[i]))
		}
	}
}

// requireFailingChecks holds that each unsolved exercise fails a check, and nothing else fails.
func requireFailingChecks(t *testing.T, path string, solved *notebook.Notebook, opts batch.Options) {
	handout, err := exercise.Handout(t.Context(), path, solved, opts)
	if err != nil {
		t.Fatal(err)
	}
	exercises := len(slices.DeleteFunc(solved.CodeCells(), func(c *notebook.Cell) bool { return !exercise.Has(c) }))
	report := batch.Run(t.Context(), path, handout, opts)
	if failed := len(report.Checks) - report.Passed(); exercises == 0 || failed < exercises || len(report.Failures) != failed {
		t.Errorf("%d exercises, and %d failed checks among:\n%v", exercises, failed, report.Err())
	}
}
