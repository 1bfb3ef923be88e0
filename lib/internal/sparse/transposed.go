package sparse

import "github.com/emnb/emnb/lib/internal/parallel"

// Transposed is the transpose of a tall matrix, made one band of its rows at a time.
// A product then reads only a band of the dense matrix at once, which stays in the cache.
type Transposed []Matrix

const bandRows = 1 << 14

// Transposed returns the transpose of m, in bands.
func (m Matrix) Transposed() Transposed {
	// Each band walks the whole result, so it needs enough entries to pay for that.
	bands := make(Transposed, max(1, min(m.Rows()/bandRows, len(m.Index)/(16*m.Cols+1))))
	parallel.Each(len(bands), func(b int) {
		lo, hi := b*m.Rows()/len(bands), (b+1)*m.Rows()/len(bands)
		from, to := m.Start[lo], m.Start[hi]
		band := Matrix{Cols: m.Cols, Index: m.Index[from:to]}
		for _, start := range m.Start[lo : hi+1] {
			band.Start = append(band.Start, start-from)
		}
		if m.Value != nil {
			band.Value = m.Value[from:to]
		}
		bands[b] = band.Transpose()
	})
	return bands
}

// Presence views t with every entry set to 1.
func (t Transposed) Presence() Transposed {
	bands := make(Transposed, len(t))
	for b, band := range t {
		bands[b] = band.Presence()
	}
	return bands
}

// Multiply returns the product of t and a dense matrix of k columns, added in the order of [Matrix.MultiplyRows].
func (t Transposed) Multiply(dense []float64, k int) []float64 {
	product, base := NewDense(t[0].Rows()*k), make([]float64, k)
	for _, band := range t {
		parallel.For(band.Rows(), band.Work(k), func(lo, hi int) {
			band.multiplyRows(product, dense[:band.Cols*k], base, k, lo, hi)
		})
		dense, base = dense[band.Cols*k:], nil
	}
	return product
}
