package sparse

import (
	"gonum.org/v1/gonum/floats"

	"github.com/emnb/emnb/lib/internal/parallel"
)

// Floor is the least positive number that Apportion writes. EM shrinks unwanted parameters
// geometrically; held here, they never turn subnormal and slow, nor 0 and unable to recover.
const Floor = 1e-100

// Width returns the columns that Apportion needs for k topics. The spare ones must hold 0.
func Width(k int) int { return (k + 3) &^ 3 }

// Apportion shares out each entry of m among the columns z and adds up each row's shares:
//
//	dst[r][z] = Σ_j m(r,j) · own[r][z]·other[j][z] / total(r,j),  total(r,j) = own[r]·other[j].
//
// An entry whose total is 0 gives nothing. dst may be own. m must have values.
func (m Matrix) Apportion(dst, own, other []float64, width int) {
	m.apportion(dst, own, other, width, false)
}

// ApportionLog is Apportion that also returns Σ m(r,j) log total(r,j). Entries must be positive.
func (m Matrix) ApportionLog(dst, own, other []float64, width int) float64 {
	return m.apportion(dst, own, other, width, true)
}

func (m Matrix) apportion(dst, own, other []float64, width int, withLog bool) float64 {
	return parallel.Sum(m.Rows(), 2*(len(m.Index)+m.Rows())*width, func(lo, hi int) float64 {
		var room [1024]float64 // on the stack, and enough for most rows
		scratch, logSum := room[:], 0.0
		for r := lo; r < hi; r++ {
			values := m.Value[m.Start[r]:m.Start[r+1]]
			if need := width + Width(len(values)); need > len(scratch) {
				scratch = make([]float64, 2*need)
			}
			sum, totals := scratch[:width], scratch[width:][:len(values)]
			m.apportionRow(r, dst[r*width:][:width], own[r*width:][:width], other, sum, totals)
			if withLog {
				Log(totals)
				logSum += floats.Dot(values, totals)
			}
		}
		return logSum
	})
}

// apportionRowPortable fills dst and totals for row r, with sum as working space.
func (m Matrix) apportionRowPortable(r int, dst, own, other, sum, totals []float64) {
	clear(sum)
	for i := range totals {
		entry := m.Start[r] + i
		partner := other[int(m.Index[entry])*len(own):][:len(own)]
		if totals[i] = floats.Dot(own, partner); totals[i] > 0 {
			floats.AddScaled(sum, m.Value[entry]/totals[i], partner)
		}
	}
	for z, s := range sum {
		if dst[z] = own[z] * s; dst[z] > 0 && dst[z] < Floor {
			dst[z] = Floor
		}
	}
}
