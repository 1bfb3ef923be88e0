package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/emnb/emnb/lib/show"
)

// describe is the plain-text form of layers: a row for each series, and a line for anything else.
func describe(xName, yName string, layers []Layer) string {
	xName, yName = printable(cmp.Or(xName, "x")), printable(cmp.Or(yName, "y"))
	table := show.Table{Header: []string{yName, xName, "first", "last", "lowest", "highest", "shape"}}
	var lines []string
	for _, l := range layers {
		name := printable(cmp.Or(l.name, "unnamed"))
		switch l.kind {
		case lineKind, pointsKind:
			if row := l.summary(name); row != nil {
				table.Add(row...)
			}
		case contoursKind:
			lines = append(lines, fmt.Sprintf("contours from %s to %s", number(l.regions[0].level), number(l.regions[len(l.regions)-1].level)))
		case markKind, labelKind:
			lines = append(lines, fmt.Sprintf("%s: %s = %s, %s = %s", name, xName, number(l.x[0]), yName, number(l.y[0])))
		case arrowKind:
			lines = append(lines, fmt.Sprintf("%s: (%s, %s) → (%s, %s)", name, number(l.x[0]), number(l.y[0]), number(l.x[1]), number(l.y[1])))
		case hLineKind:
			lines = append(lines, fmt.Sprintf("%s: %s = %s", name, yName, number(l.y[0])))
		case vLineKind:
			lines = append(lines, fmt.Sprintf("%s: %s = %s", name, xName, number(l.x[0])))
		}
	}
	if table.Rows != nil {
		lines = slices.Insert(lines, 0, table.String())
	}
	return strings.Join(lines, "\n")
}

func (l Layer) summary(name string) []any {
	var x, y extent
	var values []float64
	for i, v := range l.y {
		if x.holds(l.x[i]) && y.holds(v) {
			x.add(l.x[i])
			y.add(v)
			values = append(values, v)
		}
	}
	if values == nil {
		return nil
	}
	// What is lost beside the largest value is rounding, and differs between processors.
	steady := func(v float64) string {
		if size := 1e-12 * max(y.high, -y.low); -size < v && v < size {
			v = 0
		}
		return number(v)
	}
	span := number(x.low) + " to " + number(x.high)
	return []any{name, span, steady(values[0]), steady(values[len(values)-1]), steady(y.low), steady(y.high), sparkline(values, y)}
}

func sparkline(values []float64, y extent) string {
	blocks := []rune("▁▂▃▄▅▆▇█")
	from, to := y.padded(0)
	var b strings.Builder
	for _, at := range Steps(0, float64(len(values)-1), min(len(values), 16)) {
		b.WriteRune(blocks[int((values[int(at+0.501)]-from)/(to-from)*7+0.501)])
	}
	return b.String()
}
