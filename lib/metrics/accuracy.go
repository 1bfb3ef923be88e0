// Package metrics scores classifiers, clusterings and rankings.
//
// Classes and clusters are numbered from 0. A document whose true class is
// negative, as corpus.Unlabelled is, has no known answer and is left out.
// No result depends on the order of the documents, even when scores tie.
package metrics

import (
	"errors"
	"fmt"
)

// Accuracy returns the share of labelled documents whose class was predicted.
func Accuracy(truth, predicted []int) (float64, error) {
	if err := checkLabels(truth, predicted); err != nil {
		return 0, err
	}
	right, total := 0, 0
	for d, c := range truth {
		if c >= 0 {
			total++
			if predicted[d] == c {
				right++
			}
		}
	}
	return float64(right) / float64(total), nil
}

func checkLabels(truth, predicted []int) error {
	if len(truth) != len(predicted) {
		return fmt.Errorf("metrics: %d true classes but %d predictions", len(truth), len(predicted))
	}
	for _, c := range truth {
		if c >= 0 {
			return nil
		}
	}
	return errors.New("metrics: no labelled document to score")
}

// crossTable counts the labelled documents by true class (rows) and prediction (columns).
func crossTable(truth, predicted []int, rows, columns int) ([][]int, error) {
	table := make([][]int, rows)
	for c := range table {
		table[c] = make([]int, columns)
	}
	for d, c := range truth {
		switch p := predicted[d]; {
		case c < 0:
		case c >= rows:
			return nil, fmt.Errorf("metrics: document %d has true class %d, outside 0 to %d", d, c, rows-1)
		case p < 0 || p >= columns:
			return nil, fmt.Errorf("metrics: document %d has prediction %d, outside 0 to %d", d, p, columns-1)
		default:
			table[c][p]++
		}
	}
	return table, nil
}
