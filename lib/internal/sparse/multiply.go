package sparse

import (
	"gonum.org/v1/gonum/floats"

	"github.com/emnb/emnb/lib/internal/parallel"
)

// Multiply sets each row r of dst to base + Σ_j m(r,j)·dense[j], adding in the order of j.
// dst has m.Rows() rows and dense has m.Cols; both have len(base) columns.
// If then is not nil it is called on each finished block of rows, while that is still in the cache.
func (m Matrix) Multiply(dst, dense, base []float64, then func(lo, hi int)) {
	parallel.For(m.Rows(), m.Work(len(base)), func(lo, hi int) {
		m.MultiplyRows(dst, dense, base, lo, hi)
		if then != nil {
			then(lo, hi)
		}
	})
}

// MultiplyRows is Multiply for the rows [lo, hi) alone, on one core.
func (m Matrix) MultiplyRows(dst, dense, base []float64, lo, hi int) {
	if k := len(base); lo < hi {
		m.multiplyRows(dst[:hi*k], dense[:m.Cols*k], base, lo, hi)
	}
}

// Work returns the number of operations in a product with k columns.
func (m Matrix) Work(k int) int { return (len(m.Index) + m.Rows()) * k }

func (m Matrix) multiplyRowsPortable(dst, dense, base []float64, lo, hi int) {
	k := len(base)
	for r := lo; r < hi; r++ {
		sum := dst[r*k : (r+1)*k]
		copy(sum, base)
		for i := m.Start[r]; i < m.Start[r+1]; i++ {
			j := int(m.Index[i])
			floats.AddScaled(sum, m.At(i), dense[j*k:(j+1)*k])
		}
	}
}
