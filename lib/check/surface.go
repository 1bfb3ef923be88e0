package check

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

const (
	epsilon = 0x1p-52

	// The search stays this far inside the boundary, where n·log p is 0 for
	// n = 0 and not NaN, and steep but finite otherwise.
	lowest  = 1e-300
	highest = 1 - 0x1p-53
)

// A surface is the user's objective over its space, made safe to call.
type surface struct {
	space
	f         Objective
	tolerance float64
	argument  []float64 // filled afresh for every call, since f may change it
	err       error     // the first thing that f did wrong
}

func (t Try) surface(f Objective, over []Domain) (*surface, error) {
	space, err := newSpace(over)
	s := &surface{space: space, f: f, tolerance: t.Tolerance, argument: make([]float64, len(space.index))}
	if s.tolerance == 0 {
		s.tolerance = 1e-6
	}
	switch {
	case err != nil:
		return nil, err
	case f == nil:
		return nil, errors.New("the objective is nil")
	case !(s.tolerance > 0 && s.tolerance <= 0.01):
		return nil, fmt.Errorf("the tolerance is %v, and must be above 0 and at most 0.01", s.tolerance)
	}
	return s, nil
}

// call evaluates f at s.argument, and turns a panic into the error of the check.
func (s *surface) call() (value float64) {
	if s.err != nil {
		return math.NaN()
	}
	defer func() {
		if r := recover(); r != nil {
			s.err, value = fmt.Errorf("the objective panicked: %v", r), math.NaN()
		}
	}()
	return s.f(s.argument)
}

func (s *surface) load(z []float64) {
	for i, at := range s.index {
		v := z[at]
		if v < lowest {
			v = lowest
		} else if v > highest {
			v = highest
		}
		s.argument[i] = v
	}
}

// height returns f just inside the space at z, or −∞ where it is not a finite number.
func (s *surface) height(z []float64) float64 {
	s.load(z)
	value := s.call()
	if math.IsInf(value, 1) {
		s.fault("+∞", z)
	}
	if !finite(value) {
		return math.Inf(-1)
	}
	return value
}

// exactHeight returns f at z itself. Where that is NaN, as 0·log 0 is, it
// returns the limit from inside.
func (s *surface) exactHeight(z []float64) float64 {
	copy(s.argument, s.parameters(z))
	value := s.call()
	if math.IsNaN(value) {
		s.load(z)
		value = s.call()
	}
	if math.IsNaN(value) || math.IsInf(value, 1) {
		s.fault(digits(value, 1), z)
	}
	return value
}

func (s *surface) fault(value string, z []float64) {
	if s.err != nil {
		return
	}
	var at []string
	for i, v := range s.parameters(z) {
		if i == 6 {
			at = append(at, "…")
			break
		}
		at = append(at, digits(v, 4))
	}
	s.err = fmt.Errorf("the objective is %s at (%s)", value, strings.Join(at, ", "))
}

// noise estimates the rounding error of f near z. Over so short a line, fourth
// differences hold nothing else. The size of f alone would miss terms that cancel.
func (s *surface) noise(z []float64, height float64) float64 {
	var values [10]float64
	for k := range values {
		s.load(z)
		for i, p := range s.argument {
			s.argument[i] -= 1e-6 * float64(k) * min(p, 1-p) / math.Sqrt(float64(i+2))
		}
		values[k] = s.call()
	}
	noise := epsilon * math.Abs(height)
	for k := range len(values) - 4 {
		v := values[k:]
		if d := math.Abs(v[0]-4*v[1]+6*v[2]-4*v[3]+v[4]) / 8; finite(d) {
			noise = max(noise, d)
		}
	}
	return noise
}

// multipliers returns λ = −Σ pᵢ ∂f/∂pᵢ for each simplex. The sum is the
// derivative of f as the whole simplex is scaled, so zeros need no care.
func (s *surface) multipliers(z []float64, noise float64) []float64 {
	const h = 1e-3
	var lambdas []float64
	for _, b := range s.simplices() {
		var values [5]float64
		for k := range values {
			s.load(z)
			for i := range b.to - b.from {
				s.argument[b.first+i] *= 1 - h*float64(k)
			}
			values[k] = s.call()
		}
		change, _ := forwardDifferences(values)
		if math.Abs(change) <= 100*noise {
			change = 0
		}
		lambdas = append(lambdas, change/h)
	}
	return lambdas
}

func (s space) simplices() []block {
	return slices.DeleteFunc(slices.Clone(s.blocks), func(b block) bool { return b.interval })
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
