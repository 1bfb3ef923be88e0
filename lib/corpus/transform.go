package corpus

import (
	"fmt"
	"math"
)

// Presence returns c with every count above zero set to 1.
func (c *Corpus) Presence() *Corpus {
	return c.mapCounts(func(int, int32, float64) float64 { return 1 })
}

// LogCounts returns c with each count n replaced by log(1 + n), which damps repeated words.
func (c *Corpus) LogCounts() *Corpus {
	return c.mapCounts(func(_ int, _ int32, n float64) float64 { return math.Log1p(n) })
}

// ScaleLength returns c with each document's counts scaled to add up to length. Empty documents stay empty.
func (c *Corpus) ScaleLength(length float64) (*Corpus, error) {
	if !(length > 0) || math.IsInf(length, 0) {
		return nil, fmt.Errorf("corpus: cannot scale documents to length %v", length)
	}
	lengths := make([]float64, c.Docs())
	for d := range lengths {
		lengths[d] = c.Counts.Length(d)
	}
	return c.mapCounts(func(d int, _ int32, n float64) float64 { return n / lengths[d] * length }), nil
}

// IDF returns each word's inverse document frequency log(N / N_w), where N_w of the N documents contain it.
// A word that is in every document, or in none, gets 0.
func (c *Corpus) IDF() []float64 {
	idf := make([]float64, c.Counts.Words)
	for w, frequency := range c.Counts.DocumentFrequencies() {
		if frequency > 0 {
			idf[w] = math.Log(float64(c.Docs()) / float64(frequency))
		}
	}
	return idf
}

// WeightWords returns c with each n(d,w) multiplied by weights[w].
// For TF-IDF, pass the training corpus's [Corpus.IDF] to both the training and the test documents.
func (c *Corpus) WeightWords(weights []float64) (*Corpus, error) {
	if len(weights) != c.Counts.Words {
		return nil, fmt.Errorf("corpus: %d weights for %d words", len(weights), c.Counts.Words)
	}
	for w, weight := range weights {
		if !(weight >= 0) || math.IsInf(weight, 0) {
			return nil, fmt.Errorf("corpus: word %q has weight %v; weights must be finite and not negative", c.Vocabulary.Word(w), weight)
		}
	}
	return c.mapCounts(func(_ int, w int32, n float64) float64 { return n * weights[w] }), nil
}

// mapCounts applies f to each stored count, and leaves out those that become zero.
func (c *Corpus) mapCounts(f func(d int, w int32, n float64) float64) *Corpus {
	size := len(c.Counts.Word)
	n := &Counts{Words: c.Counts.Words, Start: make([]int, c.Docs()+1), Word: make([]int32, 0, size), Value: make([]float64, 0, size)}
	for d := range c.Docs() {
		words, values := c.Counts.Row(d)
		for i, w := range words {
			if value := f(d, w, values[i]); value != 0 {
				n.Word, n.Value = append(n.Word, w), append(n.Value, value)
			}
		}
		n.Start[d+1] = len(n.Word)
	}
	mapped := *c
	mapped.Counts = n
	return &mapped
}
