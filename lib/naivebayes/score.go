package naivebayes

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/internal/parallel"
	"github.com/emnb/emnb/lib/internal/sparse"
	"github.com/emnb/emnb/lib/metrics"
)

// ErrImpossible means that every class gives a document probability 0, so that it has no posterior.
// It needs an exact zero, which only maximum likelihood has.
var ErrImpossible = errors.New("probability 0 in every class; an α above 1 removes the zeros")

// LogJoints returns log P(d,c) as [d][c]. An exact zero is −∞.
func (m *Model) LogJoints(c *corpus.Corpus) ([][]float64, error) {
	return m.score(c, func(int, []float64) bool { return true })
}

// Posteriors returns P(c|d) as [d][c]. The error for a document without one wraps [ErrImpossible].
func (m *Model) Posteriors(c *corpus.Corpus) ([][]float64, error) {
	return m.score(c, func(_ int, scores []float64) bool { return !math.IsInf(sparse.Softmax(scores, 1), -1) })
}

// Predict returns the most probable class of each document, as an index into [Model.Classes].
func (m *Model) Predict(c *corpus.Corpus) ([]int, error) {
	if !wellShaped(c) {
		return nil, c.Validate()
	}
	classes := make([]int, c.Docs())
	if _, err := m.score(c, func(d int, scores []float64) bool {
		classes[d] = floats.MaxIdx(scores)
		return !math.IsInf(scores[classes[d]], -1)
	}); err != nil {
		return nil, err
	}
	return classes, nil
}

// Classify returns the name of the most probable class of a text.
func (m *Model) Classify(text string) (string, error) {
	c, err := m.EncodeText(text)
	if err != nil {
		return "", err
	}
	classes, err := m.Predict(c)
	if err != nil {
		return "", err
	}
	return m.stats.Classes[classes[0]], nil
}

// Accuracy returns the share of the labelled documents of c whose class is predicted.
func (m *Model) Accuracy(c *corpus.Corpus) (float64, error) {
	predicted, err := m.Predict(c)
	if err != nil {
		return 0, err
	}
	truth, err := Relabel(c, m.stats.Classes)
	if err != nil {
		return 0, err
	}
	return metrics.Accuracy(truth, predicted)
}

// Relabel returns the labels of c as indices into classes, matched by name.
func Relabel(c *corpus.Corpus, classes []string) ([]int, error) {
	index := make([]int, len(c.Classes))
	for i, name := range c.Classes {
		index[i] = slices.Index(classes, name)
	}
	labels := slices.Clone(c.Labels)
	for d, label := range labels {
		if label == corpus.Unlabelled {
			continue
		}
		if labels[d] = index[label]; labels[d] < 0 {
			return nil, fmt.Errorf("naivebayes: document %s has the label %q, which is not among the model's classes %q", c.IDs[d], c.Label(d), classes)
		}
	}
	return labels, nil
}

// score computes the log joints, and hands each document's to finish, which reports whether it is possible.
func (m *Model) score(c *corpus.Corpus, finish func(d int, scores []float64) bool) ([][]float64, error) {
	if !wellShaped(c) {
		return nil, c.Validate()
	}
	if !c.Vocabulary.Equal(m.vocabulary) {
		return nil, errors.New("naivebayes: the documents are counted over another vocabulary than the model's; use the model's Encode")
	}
	k, counts := len(m.base), sparse.Of(c.Counts)
	x := counts
	if m.options.Event == Bernoulli {
		x = counts.Presence()
	}
	joints, rows := sparse.NewDense(c.Docs()*k), make([][]float64, c.Docs())
	var met, needed []float64
	if m.required != nil {
		met = make([]float64, len(joints))
		needed, _ = sparse.ColumnSums(m.required, k)
		floats.Scale(-1, needed)
	}
	var malformed atomic.Bool
	impossible := parallel.Map(c.Docs(), counts.Work(k), func(lo, hi int) int {
		if !counts.WellFormed(lo, hi) {
			malformed.Store(true)
			return -1
		}
		x.MultiplyRows(joints, m.weight, m.base, lo, hi)
		if m.required != nil {
			x.MultiplyRows(met, m.required, needed, lo, hi)
			for i := lo * k; i < hi*k; i++ {
				if met[i] < 0 {
					joints[i] = math.Inf(-1)
				}
			}
		}
		for d := lo; d < hi; d++ {
			if rows[d] = joints[d*k : (d+1)*k : (d+1)*k]; !finish(d, rows[d]) {
				return d
			}
		}
		return -1
	})
	if malformed.Load() {
		return nil, c.Validate()
	}
	for _, d := range impossible {
		if d >= 0 {
			return nil, fmt.Errorf("naivebayes: document %s has %w", c.IDs[d], ErrImpossible)
		}
	}
	return rows, nil
}
