package mixture

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/internal/parallel"
	"github.com/emnb/emnb/lib/internal/sparse"
	"github.com/emnb/emnb/lib/naivebayes"
)

// EStep returns the posteriors h[d][c] ∝ P(d,c)^β of the components.
// Those of a labelled document are confined to the components of its class.
// The error for a document without a posterior wraps [naivebayes.ErrImpossible].
func (p *Problem) EStep(theta *naivebayes.Model) ([][]float64, error) {
	h, _, err := p.expect(theta, make([]float64, len(p.classes)))
	return h, err
}

// MStep returns naive Bayes on the expected counts Σ_d h(d,c) n(d,w), in which unlabelled documents
// are weighted by λ_U. A row of h adds up to 1, or is all zeros to leave its document out.
func (p *Problem) MStep(h [][]float64) (*naivebayes.Model, error) {
	byWord := p.byWord
	if p.presenceUpdate {
		byWord = byWord.Presence()
	}
	stats, err := p.expectedCounts(byWord, h)
	if err != nil {
		return nil, err
	}
	return naivebayes.Estimate(p.corpus, stats, p.bayes)
}

// Q returns Σ_d Σ_c h(d,c) log P(d,c), weighted like the M-step, plus the log prior under MAP.
// The M-step maximises it, unless that is [BookUpdate].
func (p *Problem) Q(theta *naivebayes.Model, h [][]float64) (float64, error) {
	logPrior, err := p.logPrior(theta)
	if err != nil {
		return 0, err
	}
	stats, err := p.expectedCounts(p.byWord, h)
	if err != nil {
		return 0, err
	}
	q, err := theta.LogLikelihood(stats)
	return q + logPrior, err
}

// Objective returns what EM climbs, which at β = 1, λ_U = 1 and α = 1 is the log-likelihood:
//
//	Σ_labelled log P(d, its class) + λ_U Σ_unlabelled (1/β) log Σ_c P(d,c)^β + Σ (α−1) log θ
//
// It is −∞ if θ makes a document impossible.
func (p *Problem) Objective(theta *naivebayes.Model) (float64, error) {
	_, objective, err := p.expect(theta, nil)
	if errors.Is(err, naivebayes.ErrImpossible) {
		return math.Inf(-1), nil
	}
	return objective, err
}

// expect is the E-step, which yields the objective on the way.
// If the class sizes are known and offsets is not nil, it is tuned to balance the posteriors.
func (p *Problem) expect(theta *naivebayes.Model, offsets []float64) (h [][]float64, objective float64, err error) {
	if objective, err = p.logPrior(theta); err != nil {
		return nil, 0, err
	}
	if h, err = theta.LogJoints(p.corpus); err != nil {
		return nil, 0, err
	}
	var balanced [][]float64
	if p.classShares != nil && offsets != nil {
		balanced = p.balance(h, offsets)
	}
	type block struct {
		sum float64
		err error
	}
	for _, b := range parallel.Map(len(h), len(h)*p.k()*expWork, func(lo, hi int) (b block) {
		for d := lo; d < hi && b.err == nil; d++ {
			var term float64
			term, b.err = p.normalize(d, h[d])
			b.sum += term
		}
		return b
	}) {
		if b.err != nil {
			return nil, 0, b.err
		}
		objective += b.sum
	}
	for d, row := range balanced {
		copy(h[d], row)
	}
	return h, objective, nil
}

// expWork is the cost of an exponential, in multiplications.
const expWork = 8

// normalize turns the log joints of document d into its posteriors, and returns its term of the objective.
func (p *Problem) normalize(d int, row []float64) (float64, error) {
	from, to := p.allowed(d)
	clear(row[:from])
	clear(row[to:])
	logSum := sparse.Softmax(row[from:to], p.beta)
	if !math.IsInf(logSum, -1) {
		return p.weight(d) * logSum, nil
	}
	if p.corpus.Labels[d] == corpus.Unlabelled && p.weight(d) > 0 {
		return 0, fmt.Errorf("mixture: document %s has %w", p.corpus.IDs[d], naivebayes.ErrImpossible)
	}
	// A label still clamps the document, and one without weight does not matter.
	for j := from; j < to; j++ {
		row[j] = 1 / float64(to-from)
	}
	if p.weight(d) == 0 {
		return 0, nil
	}
	return logSum, nil
}

// logPrior also checks that theta belongs to this problem.
func (p *Problem) logPrior(theta *naivebayes.Model) (float64, error) {
	if theta == nil {
		return 0, errors.New("mixture: the parameters are nil")
	}
	got, want := theta.Classes(), p.Components()
	reordered := !p.clusters && !slices.Equal(got, want) && slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
	if event := theta.Options().Event; event != p.bayes.Event || len(got) != len(want) || reordered {
		return 0, fmt.Errorf("mixture: the parameters are %v with classes %q, but the problem is %v with components %q", event, got, p.bayes.Event, want)
	}
	if !theta.Vocabulary().Equal(p.corpus.Vocabulary) {
		return 0, errors.New("mixture: the parameters have another vocabulary than the problem's Corpus")
	}
	return theta.LogPrior(p.bayes)
}

func (p *Problem) expectedCounts(byWord sparse.Transposed, h [][]float64) (naivebayes.Statistics, error) {
	weighted, err := p.weigh(h)
	if err != nil {
		return naivebayes.Statistics{}, err
	}
	k := p.k()
	s := naivebayes.Statistics{Classes: p.Components(), Documents: make([]float64, k), Words: byWord.Multiply(weighted, k)}
	// One kernel makes both sums, in one order, so a word that is in every document has N_{w,c} = N_c exactly.
	p.everyDocument.MultiplyRows(s.Documents, weighted, make([]float64, k), 0, 1)
	return s, nil
}

// weigh checks h and returns it as one dense matrix, with each row multiplied by its document's weight.
func (p *Problem) weigh(h [][]float64) ([]float64, error) {
	if len(h) != p.corpus.Docs() {
		return nil, fmt.Errorf("mixture: %d rows of posteriors for %d documents", len(h), p.corpus.Docs())
	}
	k := p.k()
	weighted := sparse.NewDense(len(h) * k)
	for _, d := range parallel.Map(len(h), 4*len(weighted), func(lo, hi int) int {
		for d := lo; d < hi; d++ {
			if len(h[d]) != k || !scaleDistribution(weighted[d*k:(d+1)*k], h[d], p.weight(d)) {
				return d
			}
		}
		return -1
	}) {
		if d >= 0 {
			return nil, fmt.Errorf("mixture: the posteriors of document %s are %v; they must be %d probabilities that add up to 1", p.corpus.IDs[d], h[d], k)
		}
	}
	return weighted, nil
}

// scaleDistribution sets dst to weight·p, and reports whether p is a distribution or all zeros.
func scaleDistribution(dst, p []float64, weight float64) bool {
	sum := 0.0
	for j, v := range p {
		if v < 0 {
			return false
		}
		sum += v
		dst[j] = weight * v
	}
	return sum == 0 || math.Abs(sum-1) < 1e-6
}
