package plsa

import (
	"github.com/emnb/emnb/lib/internal/parallel"
	"github.com/emnb/emnb/lib/internal/sparse"
)

// A table has a row for each document or word and a column for each topic,
// padded with zeros as sparse.Apportion wants.
type table struct {
	values              []float64
	rows, topics, width int
}

func newTable(rows, topics int) table {
	width := sparse.Width(topics)
	return table{sparse.NewDense(rows * width), rows, topics, width}
}

func (t table) row(r int) []float64 { return t.values[r*t.width:][:t.topics:t.topics] }

// eachBlock calls do on consecutive ranges of rows, on all cores.
func (t table) eachBlock(do func(lo, hi int)) { parallel.For(t.rows, len(t.values), do) }

// block returns the rows from lo up to hi, padding included.
func (t table) block(lo, hi int) []float64 { return t.values[lo*t.width : hi*t.width] }

func (t table) columnSums() []float64 {
	sums, _ := sparse.ColumnSums(t.values, t.width)
	return sums[:t.topics]
}

// scaleColumns sets t[r][z] to from[r][z]·scale[z].
func (t table) scaleColumns(from table, scale []float64) {
	t.eachBlock(func(lo, hi int) {
		for r := lo; r < hi; r++ {
			to, row := t.row(r)[:len(scale)], from.row(r)[:len(scale)]
			for z, s := range scale {
				to[z] = row[z] * s
			}
		}
	})
}

// raise sets t to the elementwise power of from.
func (t table) raise(from table, power *sparse.Power) {
	t.eachBlock(func(lo, hi int) { power.Apply(t.block(lo, hi), from.block(lo, hi)) })
}

// columns returns a copy of t with a row for each topic.
func (t table) columns() [][]float64 {
	columns := sparse.Split(make([]float64, t.topics*t.rows), t.rows)
	t.eachBlock(func(lo, hi int) {
		for z, column := range columns {
			for r := lo; r < hi; r++ {
				column[r] = t.values[r*t.width+z]
			}
		}
	})
	return columns
}

// tableOfColumns is the inverse of columns.
func tableOfColumns(columns [][]float64) table {
	t := newTable(len(columns[0]), len(columns))
	t.eachBlock(func(lo, hi int) {
		for z, column := range columns {
			for r := lo; r < hi; r++ {
				t.values[r*t.width+z] = column[r]
			}
		}
	})
	return t
}
