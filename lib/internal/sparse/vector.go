package sparse

import "github.com/emnb/emnb/lib/internal/parallel"

// MultiplyVector sets dst[r] to Σ_j m(r,j)·x[j]. m must have values.
func (m Matrix) MultiplyVector(dst, x []float64) {
	parallel.For(m.Rows(), len(m.Index)+m.Rows(), func(lo, hi int) {
		for r := lo; r < hi; r++ {
			index, values := m.Index[m.Start[r]:m.Start[r+1]], m.Value[m.Start[r]:m.Start[r+1]]
			sum := 0.0
			for i, j := range index {
				sum += values[i] * x[j]
			}
			dst[r] = sum
		}
	})
}
