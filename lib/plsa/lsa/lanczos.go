package lsa

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"

	"github.com/emnb/emnb/lib/internal/parallel"
)

// negligible is the share of the largest eigenvalue below which a residual or an eigenvalue is 0.
const negligible = 1e-12

type eigenpair struct {
	value  float64
	vector []float64
}

// A search finds eigenpairs of a positive semidefinite matrix that is known by its products.
type search struct {
	size     int
	multiply func(dst, x []float64)
	rng      *rand.Rand
	found    []eigenpair // descending
	scale    float64     // about the largest eigenvalue
}

// topEigenpairs returns the k largest eigenpairs, or fewer if the rank is lower.
//
// One Lanczos run sees only one copy of a repeated eigenvalue, which documents with private words
// cause. So runs are repeated, orthogonal to all that was found, until one finds nothing large enough.
func topEigenpairs(ctx context.Context, size, k int, multiply func(dst, x []float64)) ([]eigenpair, error) {
	s := &search{size: size, multiply: multiply, rng: rand.New(rand.NewPCG(1, 1))}
	for len(s.found) < size {
		pairs, err := s.lanczos(ctx, max(k-len(s.found), 1))
		if err != nil {
			return nil, err
		}
		least := negligible * s.scale
		if len(s.found) >= k {
			least += s.found[k-1].value
		}
		pairs = slices.DeleteFunc(pairs, func(p eigenpair) bool { return p.value <= least })
		if len(pairs) == 0 {
			break
		}
		s.found = append(s.found, pairs...)
		slices.SortStableFunc(s.found, func(a, b eigenpair) int { return cmp.Compare(b.value, a.value) })
	}
	return s.found[:min(k, len(s.found))], nil
}

// lanczos returns up to want of the largest eigenpairs orthogonal to those found. It builds an
// orthonormal basis of x, Ax, A²x, …, in which the matrix is tridiagonal and cheap to solve.
func (s *search) lanczos(ctx context.Context, want int) ([]eigenpair, error) {
	var basis [][]float64
	for _, pair := range s.found {
		basis = append(basis, pair.vector)
	}
	x := make([]float64, s.size)
	for i := range x {
		x[i] = s.rng.NormFloat64()
	}
	length := orthogonalize(x, basis)
	var diagonal, offDiagonal []float64
	for nextLook := 3*want + 10; ; {
		if ctx.Err() != nil {
			return nil, fmt.Errorf("lsa: cancelled: %w", context.Cause(ctx))
		}
		floats.Scale(1/length, x)
		newest := x
		basis, x = append(basis, newest), make([]float64, s.size)
		s.multiply(x, newest)
		diagonal = append(diagonal, floats.Dot(x, newest))
		s.scale = max(s.scale, diagonal[len(diagonal)-1])
		length = orthogonalize(x, basis)
		steps, exhausted := len(diagonal), len(basis) == s.size || length <= negligible*s.scale
		if exhausted || steps >= nextLook {
			pairs, err := tridiagonalEigenpairs(diagonal, offDiagonal, want)
			if err != nil {
				return nil, err
			}
			unconverged := func(p eigenpair) bool { return length*math.Abs(p.vector[steps-1]) > negligible*s.scale }
			if exhausted || !slices.ContainsFunc(pairs, unconverged) {
				expand(pairs, basis[len(s.found):])
				return pairs, nil
			}
			nextLook = steps + steps/4
		}
		offDiagonal = append(offDiagonal, length)
	}
}

// orthogonalize removes from x its part in an orthonormal basis, and returns the length that is left.
// The second round removes what rounding left of the first.
func orthogonalize(x []float64, basis [][]float64) float64 {
	for range 2 {
		for _, b := range slices.Backward(basis) {
			floats.AddScaled(x, -floats.Dot(x, b), b)
		}
	}
	return floats.Norm(x, 2)
}

// tridiagonalEigenpairs returns up to want of the largest eigenpairs of a symmetric tridiagonal matrix.
func tridiagonalEigenpairs(diagonal, offDiagonal []float64, want int) ([]eigenpair, error) {
	n := len(diagonal)
	values, vectors := slices.Clone(diagonal), make([]float64, n*n)
	if !(gonum.Implementation{}).Dsteqr(lapack.EVTridiag, n, values, slices.Clone(offDiagonal), vectors, n, make([]float64, 2*n)) {
		return nil, errors.New("lsa: the eigenvalues did not converge")
	}
	pairs := make([]eigenpair, min(want, n))
	for i := range pairs {
		column := n - 1 - i
		pairs[i] = eigenpair{values[column], make([]float64, n)}
		for row := range n {
			pairs[i].vector[row] = vectors[row*n+column]
		}
	}
	return pairs, nil
}

// expand turns each vector from coordinates in the basis into the vector itself.
func expand(pairs []eigenpair, basis [][]float64) {
	size := len(basis[0])
	parallel.For(len(pairs), len(pairs)*len(basis)*size, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			vector := make([]float64, size)
			for j, coordinate := range pairs[i].vector {
				floats.AddScaled(vector, coordinate, basis[j])
			}
			pairs[i].vector = vector
		}
	})
}
