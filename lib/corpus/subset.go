package corpus

import (
	"fmt"
	"math"
	"slices"
)

// Subset returns the documents at rows, in that order, over the same vocabulary and classes.
func (c *Corpus) Subset(rows []int) (*Corpus, error) {
	if err := checkRange("document", rows, c.Docs()); err != nil {
		return nil, err
	}
	return c.keepRows(rows), nil
}

// HideLabels returns c with the documents at rows unlabelled. The classes stay.
func (c *Corpus) HideLabels(rows []int) (*Corpus, error) {
	if err := checkRange("document", rows, c.Docs()); err != nil {
		return nil, err
	}
	hidden := *c
	hidden.Labels = slices.Clone(c.Labels)
	for _, d := range rows {
		hidden.Labels[d] = Unlabelled
	}
	return &hidden, nil
}

// Labelled returns the documents that have a label.
func (c *Corpus) Labelled() *Corpus {
	var rows []int
	for d, label := range c.Labels {
		if label != Unlabelled {
			rows = append(rows, d)
		}
	}
	return c.keepRows(rows)
}

// SelectWords returns c over the words with these numbers only. They keep the order they have in c.
func (c *Corpus) SelectWords(words []int) (*Corpus, error) {
	if err := checkRange("word", words, c.Counts.Words); err != nil {
		return nil, err
	}
	return c.keepWords(slices.Compact(slices.Sorted(slices.Values(words)))), nil
}

func (c *Corpus) keepRows(rows []int) *Corpus {
	n := &Counts{Words: c.Counts.Words, Start: make([]int, len(rows)+1)}
	kept := *c
	kept.Counts, kept.Labels, kept.IDs, kept.Dropped = n, make([]int, len(rows)), make([]string, len(rows)), 0
	for i, d := range rows {
		n.Start[i+1] = n.Start[i] + c.Counts.Start[d+1] - c.Counts.Start[d]
		kept.Labels[i], kept.IDs[i] = c.Labels[d], c.IDs[d]
	}
	n.Word, n.Value = make([]int32, 0, n.Start[len(rows)]), make([]float64, 0, n.Start[len(rows)])
	for _, d := range rows {
		words, values := c.Counts.Row(d)
		n.Word, n.Value = append(n.Word, words...), append(n.Value, values...)
	}
	return &kept
}

// keepWords takes ascending word numbers.
func (c *Corpus) keepWords(words []int) *Corpus {
	columns := slices.Repeat([]int32{-1}, c.Counts.Words)
	names := make([]string, len(words))
	for i, w := range words {
		columns[w], names[i] = int32(i), c.Vocabulary.Word(w)
	}
	size := 0
	for _, w := range c.Counts.Word {
		if columns[w] >= 0 {
			size++
		}
	}
	n := &Counts{Words: len(words), Start: make([]int, c.Docs()+1), Word: make([]int32, 0, size), Value: make([]float64, 0, size)}
	var dropped float64
	for d := range c.Docs() {
		row, values := c.Counts.Row(d)
		for i, w := range row {
			if columns[w] < 0 {
				dropped += values[i]
			} else {
				n.Word, n.Value = append(n.Word, columns[w]), append(n.Value, values[i])
			}
		}
		n.Start[d+1] = len(n.Word)
	}
	kept := *c
	kept.Counts, kept.Vocabulary, kept.Dropped = n, packVocabulary(names), c.Dropped+int(math.Round(dropped))
	return &kept
}

func checkRange(what string, numbers []int, limit int) error {
	for _, i := range numbers {
		if i < 0 || i >= limit {
			return fmt.Errorf("corpus: there is no %s %d; the %d %ss are numbered from 0", what, i, limit, what)
		}
	}
	return nil
}
