package check

import (
	"math"
	"slices"
)

// A slope describes f along one direction that keeps the constraints: coordinate
// i grows, and the largest coordinate of its simplex, the pivot, shrinks as much.
// Its derivative is ∂f/∂pᵢ + λ, so at a KKT point it is 0, or negative with pᵢ = 0.
type slope struct {
	i, pivot      int
	h             float64    // the step of the differences
	ahead         [2]float64 // f at h and 2h
	first, second float64    // h·f′ and h²·f″, which cannot overflow
	central       bool       // f bends within a fraction of pᵢ, as log pᵢ does

	move  float64 // from here to the top in this direction, within the bounds
	doubt float64 // how much of a move rounding could hide
	flat  bool    // f does not change at all
}

// A survey is a point with its slopes.
type survey struct {
	z             []float64
	height, noise float64
	slopes        []slope

	// residual is the longest move: the KKT residual in units of probability,
	// which no scale or offset of f changes.
	residual float64
	doubt    float64
}

func (s *surface) survey(z []float64) survey {
	v := survey{z: z, height: s.height(z)}
	v.noise = s.noise(z, v.height)
	for _, b := range s.blocks {
		p := z[b.from:b.to]
		pivot := b.from + slices.Index(p, slices.Max(p))
		for i := b.from; i < b.to; i++ {
			if i != pivot {
				d := s.slope(v, i, pivot)
				v.slopes = append(v.slopes, d)
				v.residual, v.doubt = max(v.residual, math.Abs(d.move)), max(v.doubt, d.doubt)
			}
		}
	}
	return v
}

// along returns the height after a move of t in d's direction.
func (s *surface) along(z []float64, d slope, t float64) float64 {
	p, pivot := z[d.i], z[d.pivot]
	z[d.i], z[d.pivot] = p+t, pivot-t
	height := s.height(z)
	z[d.i], z[d.pivot] = p, pivot
	return height
}

func (s *surface) slope(v survey, i, pivot int) slope {
	d := slope{i: i, pivot: pivot}
	s.differences(v, &d)
	p, room := v.z[i], v.z[pivot]
	if !finite(d.first) || !finite(d.second) {
		d.first, d.second, d.doubt = 0, 0, 1
		return d
	}
	noise := 16 * max(v.noise, epsilon*math.Abs(d.ahead[1]))
	bend := math.Abs(d.second)
	if math.Abs(d.first) > noise {
		d.move = min(max(d.h*(d.first/bend), -p), room)
	} else if bend <= noise {
		d.flat = true
		return d
	}
	if pressedToZero := d.first < -noise && d.move == -p; !pressedToZero {
		d.doubt = min(d.h*(noise/bend), 1)
		if d.central {
			d.doubt += p * math.Pow(d.h/p, 4) // the bias of the differences, on a logarithm
		}
	}
	if d.move > 0 && d.second < 0 {
		// On n·log p, Newton's step only doubles a tiny p, however far the top is.
		for height := s.along(v.z, d, d.move); 4*d.move < room; d.move *= 4 {
			further := s.along(v.z, d, 4*d.move)
			if further <= height+noise {
				break
			}
			height = further
		}
	}
	return d
}

// centralSteps are shares of pᵢ. A longer one is tried if the bend does not clear
// the noise by enough, but only on a pᵢ so small that its bias does not matter.
var centralSteps = [...]struct {
	step, clearance, below float64
	last                   bool // for a pᵢ whose simplex has no room for longer forward steps
}{{1e-3, 1e6, 1, false}, {5e-3, 1e5, 1, false}, {0.015, 1e4, 1, true}, {0.06, 1e3, 0.01, false}, {0.25, 100, 1e-4, false}}

// differences takes fourth-order differences, with the shortest step over which
// f bends well above its noise. Steps relative to pᵢ suit a logarithm; a pᵢ at or
// near 0 on which f depends smoothly needs longer ones, which can only go forward.
func (s *surface) differences(v survey, d *slope) {
	p, room := v.z[d.i], v.z[d.pivot]
	at := func(steps float64) float64 { return s.along(v.z, *d, steps*d.h) }
	for _, try := range centralSteps {
		if p < 1e-100 || p > try.below {
			break
		}
		d.h = try.step * p
		up, down := at(1)-v.height, at(-1)-v.height
		if math.Abs(up+down) > try.clearance*v.noise || try.last && p > room/10 {
			up2, down2 := at(2)-v.height, at(-2)-v.height
			d.first, d.second = (8*(up-down)-(up2-down2))/12, (16*(up+down)-(up2+down2))/12
			d.ahead, d.central = [2]float64{v.height + up, v.height + up2}, true
			return
		}
	}
	for d.h = max(p/10, 1e-8); ; d.h *= 10 {
		d.ahead = [2]float64{at(1), at(2)}
		bend := math.Abs(v.height - 2*d.ahead[0] + d.ahead[1])
		if bend > 1e6*max(v.noise, epsilon*math.Abs(d.ahead[1])) || 10*d.h > room/50 {
			d.first, d.second = forwardDifferences([5]float64{v.height, d.ahead[0], d.ahead[1], at(3), at(4)})
			return
		}
	}
}

// forwardDifferences returns h·f′(0) and h²·f″(0) from f at 0, h, … 4h.
func forwardDifferences(f [5]float64) (first, second float64) {
	a, b, c, d := f[1]-f[0], f[2]-f[0], f[3]-f[0], f[4]-f[0]
	return (48*a - 36*b + 16*c - 3*d) / 12, (-104*a + 114*b - 56*c + 11*d) / 12
}

// flatAt returns the coordinates on which f does not depend.
func (v survey) flatAt() []int {
	var flat []int
	for _, d := range v.slopes {
		if d.flat {
			flat = append(flat, d.i)
		}
	}
	return flat
}

// settled reports whether v is known to be a KKT point to within the tolerance.
func (v survey) settled(tolerance float64) bool {
	return v.residual <= tolerance && v.doubt <= tolerance
}
