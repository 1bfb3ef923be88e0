package mixture

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/internal/parallel"
	"github.com/emnb/emnb/lib/internal/sparse"
)

const (
	balanceRounds    = 200
	balanceTolerance = 1e-3 // relative error of a class's size
)

// balance tunes offsets, one added to the log joints of each class, until the posteriors of the
// unlabelled documents share them out as classShares says. It returns those posteriors, and nil
// for the other documents. Exact zeros can make the shares unreachable; it then comes as near as it can.
//
// This is Sinkhorn's scaling, with steps that grow while they keep their direction, since nearly
// certain posteriors barely respond to a plain step.
func (p *Problem) balance(logJoints [][]float64, offsets []float64) [][]float64 {
	h := make([][]float64, len(logJoints))
	for d, row := range sparse.Split(make([]float64, len(h)*p.k()), p.k()) {
		if p.corpus.Labels[d] == corpus.Unlabelled && !math.IsInf(floats.Max(logJoints[d]), -1) {
			h[d] = row
		}
	}
	gains, previous := make([]float64, len(offsets)), make([]float64, len(offsets))
	for round := 1; ; round++ {
		sizes := p.shiftedPosteriors(h, logJoints, offsets)
		total, worst := floats.Sum(sizes), 0.0
		if total == 0 {
			return h
		}
		shortfalls := make([]float64, len(sizes))
		for c, size := range sizes {
			shortfalls[c] = min(math.Log(p.classShares[c]*total/size), 2)
			worst = max(worst, math.Abs(shortfalls[c]))
		}
		if worst < balanceTolerance || round == balanceRounds {
			return h
		}
		for c, shortfall := range shortfalls {
			if shortfall*previous[c] > 0 {
				gains[c] = min(gains[c]*1.3, 1e4)
			} else {
				gains[c] = max(gains[c]/2, 1)
			}
			offsets[c] += gains[c] * shortfall / p.beta
		}
		floats.AddConst(-floats.Max(offsets), offsets)
		previous = shortfalls
	}
}

// shiftedPosteriors fills the rows of h that are not nil, and returns the size that they give each class.
func (p *Problem) shiftedPosteriors(h, logJoints [][]float64, offsets []float64) []float64 {
	shift := make([]float64, p.k())
	for c, offset := range offsets {
		floats.AddConst(offset, shift[p.first[c]:p.first[c+1]])
	}
	sizes := make([]float64, len(offsets))
	for _, sums := range parallel.Map(len(h), len(h)*p.k()*expWork, func(lo, hi int) []float64 {
		sums := make([]float64, p.k())
		for d := lo; d < hi; d++ {
			if h[d] != nil {
				sparse.Softmax(floats.AddTo(h[d], logJoints[d], shift), p.beta)
				floats.Add(sums, h[d])
			}
		}
		return sums
	}) {
		for c := range sizes {
			sizes[c] += floats.Sum(sums[p.first[c]:p.first[c+1]])
		}
	}
	return sizes
}
