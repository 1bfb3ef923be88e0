package check

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
)

// A peak is a point at which one or more starts ended.
type peak struct {
	survey
	starts int
}

// A search is the outcome of maximising from many starts.
type search struct {
	peaks  []peak  // in the order they were found, which rounding cannot change
	top    peak    // the highest
	relief float64 // how much f varies: the highest peak less the median start
}

// search maximises f from the centre and from random points. It is not given the claim.
func (s *surface) search() (search, error) {
	random := rand.New(rand.NewPCG(1, 2))
	var found search
	var heights []float64
	// Small problems can afford many starts, and any gets more once two disagree.
	enough := min(max(200/len(s.index), 5), 40)
	for k := 0; s.err == nil && (k < enough || k < 4*enough && len(found.peaks) != 1); k++ {
		logits := make([]float64, s.size)
		for i := 0; k > 0 && i < len(logits); i++ {
			logits[i] = math.Log(random.ExpFloat64()) // uniform on the simplex
		}
		if height := s.exactHeight(s.softmax(logits)); finite(height) {
			heights = append(heights, height)
			s.record(&found, s.climb(logits))
		}
	}
	if s.err == nil && len(heights) == 0 {
		s.err = errors.New("the objective is -∞ wherever it was tried")
	}
	if s.err != nil {
		return found, s.err
	}
	found.top = slices.MaxFunc(found.peaks, func(a, b peak) int { return cmp.Compare(a.height, b.height) })
	slices.Sort(heights)
	found.relief = found.top.height - heights[len(heights)/2]
	return found, nil
}

// record counts z towards the peak it has reached, and polishes it only if that is not plain.
func (s *surface) record(found *search, z []float64) {
	known := func() bool {
		for i, p := range found.peaks {
			if p.settled(s.tolerance) && distance(p.z, z) <= 1e-5 {
				found.peaks[i].starts++
				return true
			}
		}
		return false
	}
	if known() {
		return
	}
	if v := s.polish(z); !known() {
		found.peaks = append(found.peaks, peak{v, 1})
	}
}

// climb runs BFGS on logits whose softmax is the point, which removes the constraints.
// gonum often reports an error from a run that did well, so the point is judged instead.
func (s *surface) climb(logits []float64) []float64 {
	best := s.height(s.softmax(logits))
	gradient := make([]float64, s.size)
	s.gradient(gradient, logits)
	base, scale := best, floats.Norm(gradient, math.Inf(1))
	if scale == 0 {
		return s.softmax(logits)
	}
	problem := optimize.Problem{
		Func: func(u []float64) float64 {
			height := s.height(s.softmax(u))
			if height > best {
				best = height
				copy(logits, u)
			}
			return (base - height) / scale
		},
		Grad: func(g, u []float64) {
			s.gradient(g, u)
			for i := range g {
				g[i] /= -scale
			}
		},
	}
	settings := &optimize.Settings{
		GradientThreshold: 1e-7,
		MajorIterations:   200 + s.size,
		FuncEvaluations:   2000 + 10*s.size,
		Converger:         &optimize.FunctionConverge{Absolute: 1e-12, Iterations: 3},
	}
	_, _ = optimize.Minimize(problem, slices.Clone(logits), settings, &optimize.BFGS{})
	return s.softmax(logits)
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
func (s *surface) gradient(g, logits []float64) {
	const h = 1e-4
	z := s.softmax(logits)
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

// tie is the difference in height that rounding could explain.
func (found search) tie() float64 {
	return max(100*found.top.noise, 1e-13*found.relief)
}

// summits returns the peaks that tie for the highest, the settled ones if there are any.
func (found search) summits(tolerance float64) []peak {
	var settled []peak
	for _, p := range found.peaks {
		if found.top.height-p.height <= found.tie() && p.settled(tolerance) {
			settled = append(settled, p)
		}
	}
	if settled == nil {
		return []peak{found.top}
	}
	return settled
}

// isolated reports whether the summits are separate points. On a ridge or a
// plateau nearly every start ends at a point of its own.
func isolated(summits []peak) bool {
	starts := 0
	for _, p := range summits {
		if len(p.flatAt()) > 0 {
			return false
		}
		starts += p.starts
	}
	return len(summits) == 1 || starts >= 3*len(summits)
}

func distance(a, b []float64) float64 { return floats.Distance(a, b, math.Inf(1)) }
