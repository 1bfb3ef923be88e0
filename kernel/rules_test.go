package kernel

import "testing"

func TestCells(t *testing.T) {
	for _, path := range []string{"testdata/cells.txtar"} {
		for _, tr := range readTranscripts(t, path) {
			t.Run(tr.name, func(t *testing.T) {
				t.Parallel()
				tr.check(open(t, Options{}))
			})
		}
	}
}

func TestPrograms(t *testing.T) {
	for _, tr := range readTranscripts(t, "testdata/programs.txtar") {
		t.Run(tr.name, func(t *testing.T) {
			t.Parallel()
			tr.check(open(t, Options{}))
		})
	}
}
