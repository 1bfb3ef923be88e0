package metrics

import (
	"slices"
	"strconv"

	"github.com/emnb/emnb/lib/show"
)

// namedColumns is the most classes whose names fit side by side. Beyond it, columns are numbered.
const namedColumns = 6

// Table lays the matrix out with true classes down the side, and each class's precision and recall.
func (m *Confusion) Table() *show.Table {
	rows, columns := slices.Clone(m.Classes), slices.Clone(m.Classes)
	if len(m.Classes) > namedColumns {
		for c := range rows {
			columns[c] = strconv.Itoa(c + 1)
			rows[c] = columns[c] + " " + rows[c]
		}
	}
	t := show.NewTable("Confusion matrix", slices.Concat([]string{"true ↓ predicted →"}, columns, []string{"precision", "recall"})...)
	for c, counts := range m.Count {
		cells := []any{rows[c]}
		for _, n := range counts {
			cells = append(cells, n)
		}
		cells[1+c] = show.Bold{Value: counts[c]}
		t.Add(append(cells, percentOf(counts[c], m.predicted(c)), percentOf(counts[c], m.actual(c)))...)
	}
	t.Note = "Accuracy " + show.Percent(m.Accuracy()) + ", macro F1 " + show.Percent(m.MacroF1())
	return t
}

// percentOf leaves the cell empty when the share is undefined.
func percentOf(part, whole int) any {
	if whole == 0 {
		return nil
	}
	return show.Percent(share(part, whole))
}

// MIMEBundle displays the [Confusion.Table].
func (m *Confusion) MIMEBundle() map[string]string { return m.Table().MIMEBundle() }

// String returns the [Confusion.Table] as plain text.
func (m *Confusion) String() string { return m.Table().String() }
