package sparse

import (
	"gonum.org/v1/gonum/floats"
)

// MultiplyRows sets each row r of dst in [lo, hi) to base + Σ_j m(r,j)·dense[j], adding in the order of j.
// dense has m.Cols rows; both have len(base) columns.
func (m Matrix) MultiplyRows(dst, dense, base []float64, lo, hi int) {
	if k := len(base); lo < hi {
		m.multiplyRows(dst[:hi*k], dense[:m.Cols*k], base, k, lo, hi)
	}
}

// Work returns the number of operations in a product with k columns.
func (m Matrix) Work(k int) int { return (len(m.Index) + m.Rows()) * k }

// multiplyRowsPortable adds to dst if base is nil.
func (m Matrix) multiplyRowsPortable(dst, dense, base []float64, k, lo, hi int) {
	for r := lo; r < hi; r++ {
		sum := dst[r*k : (r+1)*k]
		copy(sum, base)
		for i := m.Start[r]; i < m.Start[r+1]; i++ {
			j := int(m.Index[i])
			floats.AddScaled(sum, m.At(i), dense[j*k:(j+1)*k])
		}
	}
}
