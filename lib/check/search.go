package check

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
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
