package naivebayes_test

import (
	"sync"
	"testing"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/dataset"
	"github.com/emnb/emnb/lib/internal/need"
	nb "github.com/emnb/emnb/lib/naivebayes"
)

func TestSMS(t *testing.T) {
	need.Corpus(t, "smsspamcollection.tar.gz")
	v := must(nb.CrossValidate(must(dataset.SMS()), nb.Options{}, 5, 1))
	if v.Accuracy < 0.97 || len(v.Folds) != 5 {
		t.Errorf("got\n%v", v)
	}
}

// Each document's only word is its own, so a model that saw the test fold would be perfect.
func TestCrossValidationHoldsDocumentsOut(t *testing.T) {
	docs := append(corpus.Texts("a", "one", "two", "three"), corpus.Texts("b", "four", "five", "six")...)
	c := must(corpus.New(append(docs, corpus.Document{Text: "seven"}), corpus.Options{}))
	if v := must(nb.CrossValidate(c, nb.Options{}, 3, 1)); v.Accuracy != 0.5 || v.Predicted[6] != corpus.Unlabelled {
		t.Errorf("accuracy %v, predictions %v", v.Accuracy, v.Predicted)
	}
}

var loadNewsgroups = sync.OnceValues(dataset.Newsgroups)

func newsgroups(b *testing.B) *corpus.Corpus {
	need.Corpus(b, "20news-19997.tar.gz")
	return must(loadNewsgroups())
}

func benchmarkFit(b *testing.B, c *corpus.Corpus, event nb.Event) {
	for b.Loop() {
		must(nb.Fit(c, nb.Options{Event: event, ClassAlpha: 1}))
	}
}

func benchmarkPredict(b *testing.B, c *corpus.Corpus, event nb.Event) {
	m := must(nb.Fit(c, nb.Options{Event: event, ClassAlpha: 1}))
	for b.Loop() {
		must(m.Posteriors(c))
	}
}

func BenchmarkNewsgroupsFit(b *testing.B)          { benchmarkFit(b, newsgroups(b), nb.Multinomial) }
func BenchmarkNewsgroupsBernoulliFit(b *testing.B) { benchmarkFit(b, newsgroups(b), nb.Bernoulli) }
func BenchmarkNewsgroupsPredict(b *testing.B)      { benchmarkPredict(b, newsgroups(b), nb.Multinomial) }
func BenchmarkNewsgroupsBernoulliPredict(b *testing.B) {
	benchmarkPredict(b, newsgroups(b), nb.Bernoulli)
}
func BenchmarkPNFit(b *testing.B)     { benchmarkFit(b, dataset.PN(), nb.Multinomial) }
func BenchmarkPNPredict(b *testing.B) { benchmarkPredict(b, dataset.PN(), nb.Multinomial) }
