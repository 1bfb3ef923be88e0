package mixture_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/dataset"
	"github.com/emnb/emnb/lib/em"
	"github.com/emnb/emnb/lib/internal/need"
	"github.com/emnb/emnb/lib/mixture"
)

const archive = "20news-19997.tar.gz"

func TestDefaultEMBeatsSupervised(t *testing.T) {
	need.Corpus(t, archive)
	split := must(dataset.NewsgroupsByDate())
	for _, labels := range []int{100, 300} {
		for seed := range uint64(3) {
			c := must(split.Train.Draw(seed, 10_000, labels/20))
			supervised := must(must(must(mixture.SemiSupervised(c, mixture.Options{})).Supervised()).Accuracy(split.Test))
			semi := must(must(mixture.Fit(t.Context(), c, mixture.Options{})).Accuracy(split.Test))
			if t.Logf("%d labels, split %d: %.3f → %.3f", labels, seed, supervised, semi); semi < supervised+0.05 {
				t.Error("EM gains less than 5 points")
			}
		}
	}
	c := must(split.Train.Draw(0, 10_000, 5))
	if recipe, plain := must(mixture.FewLabels(t.Context(), c, nil)), must(mixture.Fit(t.Context(), c, mixture.Options{})); must(recipe.Accuracy(split.Test)) < must(plain.Accuracy(split.Test))+0.05 {
		t.Error("FewLabels gains less than 5 points on the default")
	}
}

func TestDefaultEMHelpsWithAHugeVocabulary(t *testing.T) {
	need.Corpus(t, "livedoor.tar.gz")
	split := must(must(dataset.Livedoor()).Split(0.2, 1))
	p := must(mixture.SemiSupervised(must(split.Train.Draw(0, 2000, 5)), mixture.Options{}))
	supervised, semi := must(must(p.Supervised()).Accuracy(split.Test)), must(must(p.Fit(t.Context(), em.Settings{})).Accuracy(split.Test))
	if t.Logf("%.3f → %.3f", supervised, semi); semi <= supervised {
		t.Error("EM does not help")
	}
}

var loadNewsgroups = sync.OnceValues(dataset.Newsgroups)

func newsgroups(b *testing.B) *corpus.Corpus {
	need.Corpus(b, archive)
	return must(loadNewsgroups())
}

var addOne = mixture.ClusterOptions{WordAlpha: 2, ClassAlpha: 2}

// benchmarkStep repeats the first step, whose posteriors are all far from 0.
func benchmarkStep(b *testing.B, p *mixture.Problem) {
	theta := must(p.Start(1))
	b.ReportAllocs()
	for b.Loop() {
		must(p.MStep(must(p.EStep(theta))))
	}
}

func BenchmarkNewsgroupsEMStep(b *testing.B) {
	benchmarkStep(b, must(mixture.Senses(newsgroups(b), 20, addOne)))
}

func BenchmarkNewsgroupsBernoulliEMStep(b *testing.B) {
	benchmarkStep(b, must(mixture.Bernoulli(newsgroups(b), 20, addOne)))
}

func BenchmarkScaling(b *testing.B) {
	c := newsgroups(b)
	for _, k := range []int{2, 4, 8, 20, 64, 256} {
		b.Run(fmt.Sprint("K=", k), func(b *testing.B) { benchmarkStep(b, must(mixture.Senses(c, k, addOne))) })
	}
	b.Run("K=20,10x", func(b *testing.B) {
		rows := make([]int, c.Docs())
		for d := range rows {
			rows[d] = d
		}
		benchmarkStep(b, must(mixture.Senses(must(c.Subset(slices.Repeat(rows, 10))), 20, addOne)))
	})
	b.Run("PN", func(b *testing.B) { benchmarkStep(b, must(mixture.Senses(dataset.PN(), 2, addOne))) })
}
