package check

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// A Domain says where some of the parameters lie. The domains of a check follow
// each other in the order of the parameters.
type Domain struct {
	count, size int
	intervals   bool
	names       []string
}

// Simplex is n parameters that are not negative and sum to 1.
func Simplex(n int) Domain { return Simplices(1, n) }

// Simplices is count simplices of n parameters each.
func Simplices(count, n int) Domain { return Domain{count: count, size: n} }

// Intervals is n parameters, each between 0 and 1.
func Intervals(n int) Domain { return Domain{count: n, size: 1, intervals: true} }

// Named names the parameters in reports. The format is filled with every
// combination of one label from each list, the last list changing fastest:
//
//	Simplices(2, 4).Named("q(%[2]s, %[1]s)", classes, words)
func (d Domain) Named(format string, labels ...[]string) Domain {
	d.names = []string{}
	var fill func(chosen []any, rest [][]string)
	fill = func(chosen []any, rest [][]string) {
		if len(rest) == 0 {
			d.names = append(d.names, fmt.Sprintf(format, chosen...))
			return
		}
		for _, label := range rest[0] {
			if len(d.names) <= maxParameters {
				fill(append(chosen, label), rest[1:])
			}
		}
	}
	fill(nil, labels)
	return d
}

// Rows cuts x into rows of the given width. The rows share x's memory.
func Rows(x []float64, width int) [][]float64 { return slices.Collect(slices.Chunk(x, width)) }

// XLogY returns x·log y, with 0·log 0 = 0: what never happened costs a likelihood nothing.
func XLogY(x, y float64) float64 {
	if x == 0 {
		return 0
	}
	return x * math.Log(y)
}

// maxParameters bounds a check, whose work grows with the square of their number or faster.
const maxParameters = 1000

// A space is the product of some domains. Inside the package an interval is the
// simplex (p, 1−p), so a point z has more coordinates than the user's x.
type space struct {
	blocks []block
	names  []string // of x
	index  []int    // x[i] is z[index[i]]
	size   int      // of z
}

// A block is the simplex z[from:to], whose first parameter is x[first].
type block struct {
	from, to, first int
	interval        bool
}

func newSpace(domains []Domain) (space, error) {
	var s space
	if len(domains) == 0 {
		return s, errors.New("it needs a domain, such as check.Simplex(3)")
	}
	for k, d := range domains {
		switch n := d.count * d.size; {
		case d.count < 1 || d.size < 1:
			return s, fmt.Errorf("domain %d is empty", k+1)
		case max(d.count, d.size, len(s.index)+n) > maxParameters:
			return s, fmt.Errorf("it has more than %d parameters", maxParameters)
		case d.names != nil && len(d.names) != n:
			return s, fmt.Errorf("domain %d has %d parameters and %d names", k+1, n, len(d.names))
		}
		s.add(d)
	}
	return s, nil
}

func (s *space) add(d Domain) {
	s.names = append(s.names, d.names...)
	for range d.count {
		b := block{from: s.size, to: s.size + d.size, first: len(s.index), interval: d.intervals}
		for i := b.from; i < b.to; i++ {
			if d.names == nil {
				s.names = append(s.names, fmt.Sprintf("x[%d]", len(s.index)))
			}
			s.index = append(s.index, i)
		}
		if b.interval {
			b.to++
		}
		s.blocks, s.size = append(s.blocks, b), b.to
	}
}

// parameters returns the x of a point z.
func (s space) parameters(z []float64) []float64 {
	x := make([]float64, len(s.index))
	for i, at := range s.index {
		x[i] = z[at]
	}
	return x
}

// point returns the z of x, with rounding errors in the constraints removed,
// or says which constraint x breaks.
func (s space) point(x []float64, tolerance float64) ([]float64, error) {
	const rounding = 1e-12
	z := make([]float64, s.size)
	for i, v := range x {
		if !(v >= -rounding && v <= 1+rounding) {
			return nil, fmt.Errorf("%s is %s, which is not a probability", s.names[i], digits(v, 13))
		}
		z[s.index[i]] = min(max(v, 0), 1)
	}
	for _, b := range s.blocks {
		if b.interval {
			z[b.from+1] = 1 - z[b.from]
		} else if sum := normalise(z[b.from:b.to]); math.Abs(sum-1) > tolerance {
			return nil, fmt.Errorf("%s sum to %s, not 1", s.span(b), digits(sum, 10))
		}
	}
	return z, nil
}

// span names the parameters of a simplex.
func (s space) span(b block) string {
	first, last := s.names[b.first], s.names[b.first+b.to-b.from-1]
	switch b.to - b.from {
	case 1:
		return first
	case 2:
		return first + ", " + last
	}
	return first + " … " + last
}

// nameAt names the parameter that coordinate i of z belongs to.
func (s space) nameAt(i int) string {
	at, exact := slices.BinarySearch(s.index, i)
	if !exact {
		at--
	}
	return s.names[at]
}

// normalise scales p to sum to 1, and returns the sum it had.
func normalise(p []float64) float64 {
	sum := 0.0
	for _, v := range p {
		sum += v
	}
	for i := range p {
		p[i] /= sum
	}
	return sum
}
