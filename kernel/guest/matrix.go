package guest

import (
	"fmt"
	"unicode/utf8"
)

// matrix is gonum's mat.Matrix.
type matrix interface {
	Dims() (rows, columns int)
	At(i, j int) float64
}

const elided = -1

// shownIndices returns all indices below n or, if there are many, both ends with a gap between.
func shownIndices(n, most int) (indices []int) {
	for i := 0; i < n; i++ {
		if n > most && i == most/2 {
			indices, i = append(indices, elided), n-most/2
		}
		indices = append(indices, i)
	}
	return indices
}

func matrixBundle(m matrix) map[string]string {
	rows, columns := m.Dims()
	shownColumns := shownIndices(columns, 10)
	widths := make([]int, len(shownColumns))
	var grid [][]string
	for _, i := range shownIndices(rows, 20) {
		row := make([]string, len(shownColumns))
		for k, j := range shownColumns {
			if row[k] = "…"; i != elided && j != elided {
				row[k] = fmt.Sprintf("%.6g", m.At(i, j))
			}
			widths[k] = max(widths[k], utf8.RuneCountInString(row[k]))
		}
		grid = append(grid, row)
	}
	size := fmt.Sprintf("%d × %d matrix", rows, columns)
	text, html := size, "<table><caption>"+size+"</caption>"
	for _, row := range grid {
		text += "\n"
		html += "<tr>"
		for k, entry := range row {
			text += fmt.Sprintf("%*s", widths[k]+2, entry)
			html += `<td style="text-align:right">` + entry + "</td>"
		}
		html += "</tr>"
	}
	return map[string]string{"text/plain": text, "text/html": html + "</table>"}
}
