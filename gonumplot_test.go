package main

import (
	"os"
	"testing"

	// This keeps the modules of gonum/plot's back ends pinned in go.mod, where cells find them.
	_ "gonum.org/v1/plot/plotter"
)

func TestCellsCanUseAllOfGonumPlot(t *testing.T) {
	dir := folder(t, map[string]string{"a.md": cells(
		"p := plot.New()\np.Add(show.Must(plotter.NewLine(plotter.XYs{{X: 0, Y: 0}, {X: 1, Y: 2}})))",
		`show.NoError(p.Save(200, 100, "line.pdf"))`)})
	command := emnbCommand(t, dir, "run", "a.md")
	command.Env = append(os.Environ(), "GOPROXY=off", "GOSUMDB=off")
	if got := outcomeOf(t, command); got.status != 0 {
		t.Fatal(got.stderr)
	}
	mustContain(t, read(t, dir, "line.pdf"), "%PDF")
}
