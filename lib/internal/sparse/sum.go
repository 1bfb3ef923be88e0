package sparse

import (
	"runtime"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/emnb/emnb/lib/internal/parallel"
)

// SumByLabel returns the dense matrix whose entry (j, c) adds up m(r,j) over the rows r with labels[r] = c < k.
// Rows with a negative label are left out.
func (m Matrix) SumByLabel(labels []int, k int) []float64 {
	sums := make([]float64, m.Cols*k)
	// Each core owns a range of columns, so every sum is made in the order of the rows.
	parts := min(runtime.GOMAXPROCS(0), 1+len(m.Index)>>17)
	parallel.Each(parts, func(part int) {
		lo, hi := int32(part*m.Cols/parts), int32((part+1)*m.Cols/parts)
		for r, c := range labels {
			if c < 0 {
				continue
			}
			i, end := m.Start[r], m.Start[r+1]
			if lo > 0 {
				skip, _ := slices.BinarySearch(m.Index[i:end], lo)
				i += skip
			}
			for ; i < end && m.Index[i] < hi; i++ {
				sums[int(m.Index[i])*k+c] += m.At(i)
			}
		}
	})
	return sums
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
