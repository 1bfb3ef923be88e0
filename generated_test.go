package main

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/emnb/emnb/internal/notebook"
)

// requireInStep holds the stored .ipynb against its source, which has just run.
func requireInStep(t *testing.T, path string, ran *notebook.Notebook) {
	stored := readNotebook(t, strings.TrimSuffix(path, ".md")+".ipynb")
	if !stored.SameCells(ran) {
		t.Fatal("the cells differ; run go generate")
	}
	for i, cell := range ran.Cells {
		if got, want := plainText(stored.Cells[i]), plainText(cell); stored.Cells[i].ID != cell.ID || !sameToRounding(got, want) {
			t.Errorf("%s:%d: run go generate, since the .ipynb shows\n%s\ninstead of\n%s", path, cell.Line, got, want)
		}
	}
}

func plainText(cell *notebook.Cell) string {
	var text strings.Builder
	for _, out := range cell.Outputs {
		text.WriteString(out.Text + out.Data["text/plain"] + out.ErrorValue + "\n")
	}
	return text.String()
}

var (
	number  = regexp.MustCompile(`[-+−]?\d+(\.\d+)?(e[-+]?\d+)?`)
	padding = regexp.MustCompile(`[\s─-]+`)
)

// sameToRounding allows for processors that round differently, which moves the residuals that checks print.
func sameToRounding(a, b string) bool {
	words := func(text string) string { return padding.ReplaceAllString(number.ReplaceAllString(text, "#"), " ") }
	if words(a) != words(b) {
		return false
	}
	others := number.FindAllString(b, -1)
	for i, text := range number.FindAllString(a, -1) {
		x, _ := strconv.ParseFloat(strings.ReplaceAll(text, "−", "-"), 64)
		y, _ := strconv.ParseFloat(strings.ReplaceAll(others[i], "−", "-"), 64)
		if math.Abs(x-y) > 2e-6*max(1, math.Abs(x)) {
			return false
		}
	}
	return true
}
