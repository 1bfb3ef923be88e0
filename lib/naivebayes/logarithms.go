package naivebayes

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/emnb/emnb/lib/internal/parallel"
	"github.com/emnb/emnb/lib/internal/sparse"
)

// takeLogarithms turns the estimates into the linear form by which documents are scored.
func (m *Model) takeLogarithms() error {
	m.base, m.weight = logarithms(m.prior), sparse.NewDense(len(m.stats.Words))
	if m.options.Event == Bernoulli {
		return m.bernoulliLogarithms()
	}
	m.multinomialLogarithms()
	return nil
}

func logarithms(x []float64) []float64 {
	x = slices.Clone(x)
	sparse.Log(x)
	return x
}

// logWork is the cost of a logarithm, in multiplications.
const logWork = 8

// multinomialLogarithms sets weight to log q.
func (m *Model) multinomialLogarithms() {
	k, counts := len(m.prior), m.stats.Words
	pseudo, logTotal := sparse.Tile(m.pseudo, len(counts)), sparse.Tile(logarithms(m.total), len(counts))
	m.logWords = parallel.Sum(len(counts)/k, len(counts)*logWork, func(lo, hi int) (sum float64) {
		for from := lo * k; from < hi*k; from += len(pseudo) {
			n := min(len(pseudo), hi*k-from)
			weight := floats.AddTo(m.weight[from:from+n], counts[from:from+n], pseudo[:n])
			sparse.Log(weight)
			floats.Sub(weight, logTotal[:n])
			sum += floats.Sum(weight)
		}
		return sum
	})
}

// bernoulliLogarithms sets weight to log p − log(1−p) and adds Σ_w log(1−p) to base,
// so that scoring a document visits only the words that it contains.
func (m *Model) bernoulliLogarithms() error {
	k, counts := len(m.prior), m.stats.Words
	pseudo, logTotal := sparse.Tile(m.pseudo, len(counts)), sparse.Tile(logarithms(m.total), len(counts))
	documents := sparse.Tile(m.stats.Documents, len(counts))
	type block struct {
		logAbsent []float64 // by class
		logOdds   float64
		required  []int
		err       error
	}
	blocks := parallel.Map(len(counts)/k, 2*len(counts)*logWork, func(lo, hi int) (b block) {
		scratch, sums := make([]float64, len(pseudo)), make([]float64, len(pseudo))
		for from := lo * k; from < hi*k; from += len(pseudo) {
			n := min(len(pseudo), hi*k-from)
			present := floats.AddTo(m.weight[from:from+n], counts[from:from+n], pseudo[:n])
			absent := floats.SubTo(scratch[:n], documents[:n], counts[from:from+n])
			for i, lacking := range absent {
				if lacking > 0 {
					continue
				}
				if lacking < -1e-9*documents[i] {
					b.err = fmt.Errorf("naivebayes: class %q has %v documents, but %v are said to contain %q",
						m.stats.Classes[i%k], documents[i], counts[from+i], m.vocabulary.Word((from+i)/k))
					return b
				}
				absent[i] = 0
				if pseudo[i] == 0 { // p = 1: both logarithms become 0, and required does the rest
					b.required = append(b.required, from+i)
					present[i], absent[i] = documents[i], documents[i]
				}
			}
			floats.Add(absent, pseudo[:n])
			sparse.Log(present)
			sparse.Log(absent)
			floats.Sub(present, absent)
			floats.Sub(absent, logTotal[:n])
			floats.Add(sums[:n], absent)
			b.logOdds += floats.Sum(present)
		}
		b.logAbsent = make([]float64, k)
		sparse.Fold(b.logAbsent, sums)
		return b
	})
	for _, b := range blocks {
		if b.err != nil {
			return b.err
		}
		floats.Add(m.base, b.logAbsent)
		m.logWords += b.logOdds + 2*floats.Sum(b.logAbsent)
		for _, i := range b.required {
			if m.required == nil {
				m.required = make([]float64, len(counts))
			}
			m.required[i], m.logWords = 1, math.Inf(-1)
		}
	}
	return nil
}
