//go:build !amd64

package sparse

func (m Matrix) apportionRow(r int, dst, own, other, sum, totals []float64) {
	m.apportionRowPortable(r, dst, own, other, sum, totals)
}
