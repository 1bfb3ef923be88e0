package check

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
)

// climb runs BFGS on logits whose softmax is the point, which removes the constraints.
//
// It steps gonum's method itself, because optimize.Minimize hands every evaluation
// to another goroutine, which costs more than most objectives do. The method often
// ends a good run with an error, so that is ignored, and the point is judged later.
func (s *surface) climb(logits []float64) []float64 {
	best := s.softmax(logits)
	at := &optimize.Location{X: logits, Gradient: make([]float64, s.size)}
	s.gradient(at.Gradient, best)
	// gonum minimises, so it is given the height turned over, starting at 0 with a slope of 1.
	base, scale := s.height(best), -floats.Norm(at.Gradient, math.Inf(1))
	if !finite(1 / scale) {
		return best
	}
	floats.Scale(1/scale, at.Gradient)
	method := optimize.LinesearchMethod{NextDirectioner: &optimize.BFGS{}, Linesearcher: &optimize.Bisection{}}
	least, previous := 0.0, 0.0
	op, err := method.Init(at)
	for budget := 1000 + 5*s.size; err == nil && s.err == nil && budget > 0; budget-- {
		z := s.softmax(at.X)
		if op&optimize.FuncEvaluation != 0 {
			if at.F = (s.height(z) - base) / scale; at.F < least {
				least, best = at.F, z
			}
		}
		if op&optimize.GradEvaluation != 0 {
			s.gradient(at.Gradient, z)
			floats.Scale(1/scale, at.Gradient)
		}
		if op == optimize.MajorIteration {
			if previous-at.F <= 1e-13*-at.F || floats.Norm(at.Gradient, math.Inf(1)) < 1e-7 {
				break
			}
			previous = at.F
		}
		op, err = method.Iterate(at)
	}
	return best
}

func (s *surface) softmax(logits []float64) []float64 {
	z := make([]float64, len(logits))
	for _, b := range s.blocks {
		top := slices.Max(logits[b.from:b.to])
		for i := b.from; i < b.to; i++ {
			z[i] = math.Exp(logits[i] - top)
		}
		normalise(z[b.from:b.to])
	}
	return z
}

// gradient takes central differences in the logits. A step h in one logit
// multiplies its coordinate by eʰ before the simplex is normalised again.
func (s *surface) gradient(g, z []float64) {
	const h = 1e-4
	moved := slices.Clone(z)
	up, down := math.Expm1(h), math.Expm1(-h)
	for _, b := range s.blocks {
		at := func(i int, growth float64) float64 {
			floats.ScaleTo(moved[b.from:b.to], 1/(1+growth*z[i]), z[b.from:b.to])
			moved[i] *= 1 + growth
			return s.height(moved)
		}
		// Raising all logits of a simplex changes nothing, which gives the last derivative.
		g[b.to-1] = 0
		for i := b.from; i < b.to-1; i++ {
			if g[i] = (at(i, up) - at(i, down)) / (2 * h); !finite(g[i]) {
				g[i] = 0
			}
			g[b.to-1] -= g[i]
		}
		copy(moved[b.from:b.to], z[b.from:b.to])
	}
}
