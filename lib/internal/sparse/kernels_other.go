//go:build !amd64

package sparse

func (m Matrix) multiplyRows(dst, dense, base []float64, k, lo, hi int) {
	m.multiplyRowsPortable(dst, dense, base, k, lo, hi)
}

func logInPlace(x []float64) { logPortable(x) }

func softmax(x []float64, beta float64) (top, sum float64) { return softmaxPortable(x, beta) }
