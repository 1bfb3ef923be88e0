package sparse

import (
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"github.com/emnb/emnb/lib/internal/parallel"
)

// SumByLabel returns the dense matrix whose entry (j, c) adds up m(r,j), or its presence, over the rows r
// with labels[r] = c < k. Rows with a negative label are left out. It returns nil unless the others are well formed.
func (m Matrix) SumByLabel(labels []int, k int, presence bool) []float64 {
	members := make([][]int, k)
	for r, c := range labels {
		if c >= 0 {
			members[c] = append(members[c], r)
		}
	}
	sums := NewDense(m.Cols * k)
	// One label's column is small enough for the cache, so it is summed apart and its non-zeros copied in.
	var next atomic.Int64
	ok := parallel.Map(min(k, runtime.GOMAXPROCS(0)), len(m.Index)+len(sums), func(_, _ int) bool {
		column, used := make([]float64, m.Cols), make([]int32, m.Cols)
		for c := int(next.Add(1)) - 1; c < k; c = int(next.Add(1)) - 1 {
			for _, r := range members[c] {
				if !m.WellFormed(r, r+1) {
					return false
				}
				from, to := m.Start[r], m.Start[r+1]
				scatter(column, m.Index[from:to], m.Value[from:to], presence)
			}
			for _, j := range nonZeros(used, column) {
				sums[int(j)*k+c], column[j] = column[j], 0
			}
		}
		return true
	})
	if slices.Contains(ok, false) {
		return nil
	}
	return sums
}

func scatter(sum []float64, index []int32, values []float64, presence bool) {
	if presence {
		for _, j := range index {
			sum[j]++
		}
		return
	}
	values = values[:len(index)]
	for i, j := range index {
		sum[j] += values[i]
	}
}

// nonZeros lists the positive elements of x in dst, without a branch to mispredict.
func nonZeros(dst []int32, x []float64) []int32 {
	n := 0
	for j, v := range x {
		dst[n] = int32(j)
		n += int(-math.Float64bits(v) >> 63)
	}
	return dst[:n]
}

// Tile repeats a row of k numbers to a length that stays in the fastest cache, or to limit if that is less.
// Walking a dense matrix a tile at a time keeps vector loops long when k is small.
func Tile(row []float64, limit int) []float64 {
	return slices.Repeat(row, max(min(1024, limit)/len(row), 1))
}

// Fold adds the rows of a tile to sum.
func Fold(sum, tile []float64) {
	for row := range slices.Chunk(tile, len(sum)) {
		floats.Add(sum, row)
	}
}

// ColumnSums returns the sums of the k columns of dense, and whether it has no negative number.
func ColumnSums(dense []float64, k int) (sums []float64, nonNegative bool) {
	sums = make([]float64, k)
	blocks := parallel.Map(len(dense)/k, len(dense), func(lo, hi int) []float64 {
		tile := Tile(sums, (hi-lo)*k)
		for chunk := range slices.Chunk(dense[lo*k:hi*k], len(tile)) {
			if !addNonNegative(tile, chunk) {
				return nil
			}
		}
		return tile
	})
	for _, tile := range blocks {
		if tile == nil {
			return nil, false
		}
		Fold(sums, tile)
	}
	return sums, true
}

func addNonNegative(sum, x []float64) bool {
	sum = sum[:len(x)]
	for i, v := range x {
		if v < 0 {
			return false
		}
		sum[i] += v
	}
	return true
}
