//go:build !linux

package sparse

// NewDense returns n zeros.
func NewDense(n int) []float64 { return make([]float64, n) }
