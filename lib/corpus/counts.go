package corpus

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Counts is the matrix n(d,w) in compressed sparse rows. Values are positive and may be fractional.
// Row d is Word[Start[d]:Start[d+1]], in ascending order, with the same range of Value.
type Counts struct {
	Words int // the number of columns, |V|
	Start []int
	Word  []int32
	Value []float64
}

// NewCounts compresses a table whose rows each have one entry for each of words columns.
func NewCounts(words int, rows [][]float64) (*Counts, error) {
	n := &Counts{Words: words, Start: make([]int, 1, len(rows)+1)}
	for d, row := range rows {
		if len(row) != words {
			return nil, fmt.Errorf("corpus: row %d has %d counts for %d words", d, len(row), words)
		}
		for w, value := range row {
			if value != 0 {
				n.Word, n.Value = append(n.Word, int32(w)), append(n.Value, value)
			}
		}
		n.Start = append(n.Start, len(n.Word))
	}
	if err := n.Validate(); err != nil {
		return nil, err
	}
	return n, nil
}

// Docs returns the number of rows.
func (n *Counts) Docs() int { return max(len(n.Start)-1, 0) }

// Row returns the words of document d and their counts, without copying.
func (n *Counts) Row(d int) (words []int32, values []float64) {
	from, to := n.Start[d], n.Start[d+1]
	return n.Word[from:to:to], n.Value[from:to:to]
}

// At returns n(d,w).
func (n *Counts) At(d, w int) float64 {
	words, values := n.Row(d)
	if i, found := slices.BinarySearch(words, int32(w)); found {
		return values[i]
	}
	return 0
}

// Dense returns the whole table, zeros included.
func (n *Counts) Dense() [][]float64 {
	rows := make([][]float64, n.Docs())
	for d := range rows {
		rows[d] = make([]float64, n.Words)
		words, values := n.Row(d)
		for i, w := range words {
			rows[d][w] = values[i]
		}
	}
	return rows
}

// Length returns Σ_w n(d,w), the number of tokens in document d.
func (n *Counts) Length(d int) float64 {
	_, values := n.Row(d)
	return sum(values)
}

// Total returns Σ_d Σ_w n(d,w).
func (n *Counts) Total() float64 { return sum(n.Value) }

// WordTotals returns Σ_d n(d,w) for each word.
func (n *Counts) WordTotals() []float64 {
	totals := make([]float64, n.Words)
	for i, w := range n.Word {
		totals[w] += n.Value[i]
	}
	return totals
}

// DocumentFrequencies returns the number of documents that contain each word.
func (n *Counts) DocumentFrequencies() []int {
	frequencies := make([]int, n.Words)
	for _, w := range n.Word {
		frequencies[w]++
	}
	return frequencies
}

// Validate reports the first way in which n breaks the layout of [Counts].
func (n *Counts) Validate() error {
	if n == nil {
		return errors.New("corpus: the counts are nil")
	}
	if n.Words < 0 || n.Words > math.MaxInt32 {
		return fmt.Errorf("corpus: the counts have %d words", n.Words)
	}
	if len(n.Start) == 0 || n.Start[0] != 0 || !slices.IsSorted(n.Start) || n.Start[n.Docs()] != len(n.Word) || len(n.Word) != len(n.Value) {
		return errors.New("corpus: Start must rise from 0 to the common length of Word and Value")
	}
	for d := range n.Docs() {
		words, values := n.Row(d)
		previous := int32(-1)
		for i, w := range words {
			if w <= previous || int(w) >= n.Words {
				return fmt.Errorf("corpus: row %d has word %d; words must ascend from 0 to %d", d, w, n.Words-1)
			}
			if !(values[i] > 0 && values[i] <= math.MaxFloat64) {
				return fmt.Errorf("corpus: row %d counts word %d %v times; a stored count must be positive and finite", d, w, values[i])
			}
			previous = w
		}
	}
	return nil
}

// wordsInAtLeast lists the words that occur in at least docs documents.
func (n *Counts) wordsInAtLeast(docs int) []int {
	var words []int
	for w, frequency := range n.DocumentFrequencies() {
		if frequency >= docs {
			words = append(words, w)
		}
	}
	return words
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}
