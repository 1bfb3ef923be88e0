package plsa_test

import (
	"testing"

	"github.com/emnb/emnb/lib/dataset"
	"github.com/emnb/emnb/lib/em"
	"github.com/emnb/emnb/lib/internal/need"
	"github.com/emnb/emnb/lib/plsa"
)

func BenchmarkNewsgroupsPLSAStep(b *testing.B) { benchmarkStep(b, 1) }

func BenchmarkNewsgroupsTemperedPLSAStep(b *testing.B) { benchmarkStep(b, 0.75) }

// benchmarkStep times an E-step, an M-step and the objective.
func benchmarkStep(b *testing.B, beta float64) {
	need.Corpus(b, "20news-19997.tar.gz")
	c := must(dataset.Newsgroups())
	start := must(plsa.Fit(b.Context(), c, plsa.Options{Topics: 64, Beta: beta, EM: em.Settings{MaxSteps: 1}}))
	s := must(plsa.NewState(c, start))
	for b.Loop() {
		if err := s.Step(); err != nil {
			b.Fatal(err)
		}
	}
}
