package kernel

import (
	"slices"
	"testing"
)

func ruleTranscripts(t *testing.T) []*transcript {
	return slices.Concat(readTranscripts(t, "testdata/cells.txtar"), readTranscripts(t, "kernel/testdata/rules.txtar"))
}

func TestRulesOfACell(t *testing.T) {
	for _, tr := range ruleTranscripts(t) {
		t.Run(tr.name, func(t *testing.T) {
			t.Parallel()
			tr.check(open(t, Options{}))
		})
	}
}

func TestSharedBuildsAndTheInterpreterChangeNoResult(t *testing.T) {
	for _, tr := range ruleTranscripts(t) {
		t.Run(tr.name, func(t *testing.T) {
			t.Parallel()
			n := open(t, Options{})
			n.options.CompileOnly = false
			n.expect(tr.cells...)
			tr.check(n)
		})
	}
}

func TestProgramsGiveTheCompilersOutput(t *testing.T) {
	for _, tr := range readTranscripts(t, "testdata/programs.txtar") {
		t.Run(tr.name, func(t *testing.T) {
			t.Parallel()
			tr.check(open(t, Options{}))
		})
	}
}
