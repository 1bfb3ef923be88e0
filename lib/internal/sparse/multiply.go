package sparse

import (
	"gonum.org/v1/gonum/floats"

	"github.com/emnb/emnb/lib/internal/parallel"
)

// Multiply sets each row r of dst to base + Σ_j m(r,j)·dense[j], adding in the order of j.
// dst has m.Rows() rows and dense has m.Cols; both have len(base) columns.
// If then is not nil it is called on each finished block of rows, while that is still in the cache.
func (m Matrix) Multiply(dst, dense, base []float64, then func(lo, hi int)) {
	k := len(base)
	dst, dense = dst[:m.Rows()*k], dense[:m.Cols*k]
	parallel.For(m.Rows(), (len(m.Index)+m.Rows())*k, func(lo, hi int) {
		m.multiplyRows(dst, dense, base, lo, hi)
		if then != nil {
			then(lo, hi)
		}
	})
}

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
