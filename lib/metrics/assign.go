package metrics

import (
	"fmt"
	"math"
	"slices"
)

// Assign pairs rows with columns one to one so that the total of gain[row][column]
// is greatest, and returns each row's column. With more rows than columns, the
// rest are Unmatched. It is the Hungarian method, in cubic time.
func Assign(gain [][]float64) ([]int, error) {
	if len(gain) == 0 {
		return nil, nil
	}
	rows, columns := len(gain), len(gain[0])
	for i, row := range gain {
		if len(row) != columns {
			return nil, fmt.Errorf("metrics: row %d has %d gains, but row 0 has %d", i, len(row), columns)
		}
		for j, g := range row {
			if !(math.Abs(g) <= 1e300) {
				return nil, fmt.Errorf("metrics: gain[%d][%d] is %v, outside ±1e300", i, j, g)
			}
		}
	}
	if rows > columns {
		return cheapestOwners(columns, rows, func(j, i int) float64 { return -gain[i][j] }), nil
	}
	column := make([]int, rows)
	for j, i := range cheapestOwners(rows, columns, func(i, j int) float64 { return -gain[i][j] }) {
		if i != Unmatched {
			column[i] = j
		}
	}
	return column, nil
}

// cheapestOwners gives each of n rows one of m ≥ n columns at the least total
// cost, and returns each column's row. Rows enter one at a time along a shortest
// augmenting path; the prices keep every reduced cost non-negative.
func cheapestOwners(n, m int, cost func(row, column int) float64) []int {
	owner := slices.Repeat([]int{Unmatched}, m+1) // column m holds the entering row
	rowPrice, columnPrice := make([]float64, n), make([]float64, m+1)
	for entering := range n {
		distance := slices.Repeat([]float64{math.Inf(1)}, m+1)
		previous, reached := make([]int, m+1), make([]bool, m+1)
		at := m
		for owner[at] = entering; owner[at] != Unmatched; {
			reached[at] = true
			row, next, step := owner[at], 0, math.Inf(1)
			for j := range m {
				if reached[j] {
					continue
				}
				if reduced := cost(row, j) - rowPrice[row] - columnPrice[j]; reduced < distance[j] {
					distance[j], previous[j] = reduced, at
				}
				if distance[j] < step {
					next, step = j, distance[j]
				}
			}
			for j := range m + 1 {
				if reached[j] {
					rowPrice[owner[j]] += step
					columnPrice[j] -= step
				} else {
					distance[j] -= step
				}
			}
			at = next
		}
		for ; at != m; at = previous[at] {
			owner[at] = owner[previous[at]]
		}
	}
	return owner[:m]
}
