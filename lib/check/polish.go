package check

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// unseen is a probability, or a move, too small to count as anything but 0.
const unseen = 1e-12

// polish moves z onto the maximum next to it, by Newton's method in the
// probabilities themselves. A softmax only creeps towards the boundary, and
// BFGS stops where rounding hides the last gains in f, though not yet its slope.
func (s *surface) polish(z []float64) survey {
	v := s.survey(z)
	for range 40 {
		if v.residual == 0 || s.err != nil {
			break
		}
		longest := s.jump(v)
		if longest > 0 {
			v = s.survey(z)
		}
		more := s.newton(v)
		if v = s.survey(z); !more && longest < unseen {
			break
		}
	}
	return v
}

// jumps reports whether the move is too long, compared with its coordinate, for
// a quadratic model: onto the boundary, or away from it.
func (d slope) jumps(z []float64) bool { return math.Abs(d.move) >= z[d.i]/2 }

// jump makes the long moves one by one, and returns the longest.
func (s *surface) jump(v survey) (longest float64) {
	height := v.height
	for _, d := range v.slopes {
		if d.move == 0 || !d.jumps(v.z) {
			continue
		}
		for _, share := range []float64{1, 0.9, 0.5, 0.1, 0.01} {
			t := share * min(d.move, v.z[d.pivot])
			// Near the boundary the gain may be too small to see, so there the slope decides.
			if h := s.along(v.z, d, t); h > height+v.noise || t < 0 && h >= height-4*v.noise {
				v.z[d.i] += t
				v.z[d.pivot] -= t
				height, longest = h, max(longest, math.Abs(t))
				break
			}
		}
	}
	return longest
}

// newton takes one step in all coordinates that are off the boundary, and
// reports whether another may be worth its while.
func (s *surface) newton(v survey) bool {
	free := slices.DeleteFunc(slices.Clone(v.slopes), func(d slope) bool {
		// A logarithm of next to no weight spoils forward differences, and would spoil the step.
		return d.second == 0 || d.flat || d.jumps(v.z) || !d.central && v.z[d.i] < negligible
	})
	step := s.newtonStep(v, free)
	if step == nil {
		return false
	}
	for share := 1.0; share > 1e-4; share /= 2 {
		z, longest := slices.Clone(v.z), 0.0
		for k, d := range free {
			t := max(share*step[k]*d.h, -z[d.i])
			z[d.i] += t
			z[d.pivot] -= t
			longest = max(longest, math.Abs(t)/d.h)
		}
		if slices.Min(z) >= 0 && s.height(z) >= v.height-4*v.noise {
			copy(v.z, z)
			return longest > 1e-3
		}
	}
	return false
}

// newtonStep solves −H·step = gradient, in units of each slope's h.
// H is scaled to a unit diagonal, and damped until it is negative definite.
func (s *surface) newtonStep(v survey, free []slope) []float64 {
	n := len(free)
	if n == 0 {
		return nil
	}
	unit := func(d slope) float64 { return math.Sqrt(math.Abs(d.second)) }
	hessian, gradient := mat.NewSymDense(n, nil), mat.NewVecDense(n, nil)
	for a, d := range free {
		gradient.SetVec(a, d.first/unit(d))
		for b, e := range free[:a] {
			hessian.SetSym(a, b, -s.mixed(v, d, e)/unit(d)/unit(e))
		}
	}
	for damping := 1e-9; damping < 1e4; damping *= 10 {
		for a, d := range free {
			hessian.SetSym(a, a, damping-math.Copysign(1, d.second))
		}
		var factors mat.Cholesky
		var step mat.VecDense
		if factors.Factorize(hessian) && factors.SolveVecTo(&step, gradient) == nil {
			for a, d := range free {
				step.SetVec(a, step.AtVec(a)/unit(d))
			}
			return step.RawVector().Data
		}
	}
	return nil
}

// mixed returns the mixed second difference of two slopes, extrapolated from two step lengths.
func (s *surface) mixed(v survey, d, e slope) float64 {
	p, pivot := v.z[d.i], v.z[d.pivot]
	var differences [2]float64
	for k := range differences {
		steps := float64(k + 1)
		v.z[d.i], v.z[d.pivot] = p+steps*d.h, pivot-steps*d.h
		differences[k] = (s.along(v.z, e, steps*e.h) - d.ahead[k]) - (e.ahead[k] - v.height)
	}
	v.z[d.i], v.z[d.pivot] = p, pivot
	return 2*differences[0] - differences[1]/4
}
