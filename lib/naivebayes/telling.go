package naivebayes

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// TellingWord is a word that speaks for a class.
type TellingWord struct {
	Word string
	// LogOdds is what the word adds to the log odds of the class: log P(w|c) − log P(w|the other classes pooled).
	LogOdds float64
}

// Telling lists the most telling words of each class, best first.
type Telling struct {
	Classes []string
	Words   [][]TellingWord
}

// TellingWords returns up to n words for each class, among those that occur in it and speak for it.
// The odds are smoothed by the model's α, or by adding one under maximum likelihood, so they are finite.
func (m *Model) TellingWords(n int) Telling {
	t := Telling{Classes: m.Classes(), Words: make([][]TellingWord, len(m.prior))}
	if n <= 0 || len(m.prior) == 1 {
		return t
	}
	pseudo := cmp.Or(m.options.WordAlpha-1, 1)
	trials, outcomes := make([]float64, len(m.prior)), 0.0
	for c := range trials {
		trials[c], outcomes = m.trials(c)
	}
	allTrials := floats.Sum(trials)
	for w := range m.vocabulary.Len() {
		counts := m.stats.word(w)
		all := floats.Sum(counts)
		for c, count := range counts {
			if count == 0 {
				continue
			}
			inside := (count + pseudo) / (trials[c] + outcomes*pseudo)
			outside := (max(all-count, 0) + pseudo) / (max(allTrials-trials[c], 0) + outcomes*pseudo)
			if inside > outside {
				t.Words[c] = keepBest(t.Words[c], TellingWord{m.vocabulary.Word(w), math.Log(inside / outside)}, n)
			}
		}
	}
	for c, words := range t.Words {
		t.Words[c] = best(words, n)
	}
	return t
}

// keepBest adds a word to a list that is cut back to its n best whenever it has doubled.
func keepBest(words []TellingWord, word TellingWord, n int) []TellingWord {
	if len(words)/2 > n {
		words = best(words, n)
	}
	return append(words, word)
}

func best(words []TellingWord, n int) []TellingWord {
	slices.SortStableFunc(words, func(a, b TellingWord) int { return cmp.Compare(b.LogOdds, a.LogOdds) })
	return words[:min(n, len(words))]
}

// descending sorts the numbers below n by falling key, and keeps the order of equals.
func descending(n int, key func(int) float64) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(key(b), key(a)) })
	return order
}
