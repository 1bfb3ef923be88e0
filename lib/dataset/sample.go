package dataset

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"strconv"

	"github.com/emnb/emnb/lib/corpus"
)

// maxDraws bounds the random draws of one sample, at some tens of seconds' work.
const maxDraws = 1 << 30

// A Mixture is a naive Bayes model with planted parameters, to draw documents from.
// A sample keeps the order of the words and classes, and every document has its true label.
type Mixture struct {
	Prior   []float64   // p_c
	Word    [][]float64 // at [c][w]: q_{w,c} for Multinomial, p_{w,c} for Bernoulli
	Words   []string    // w0, w1, … by default
	Classes []string    // c0, c1, … by default
}

// Multinomial draws docs documents. Each draws a class, and then length tokens from that class.
func (m Mixture) Multinomial(docs, length int, seed uint64) (*corpus.Corpus, error) {
	words, err := newDice("Word", m.Word)
	if err != nil {
		return nil, err
	}
	return m.sample(docs, length, seed, func(tokens []int32, c int, rng *rand.Rand) []int32 {
		for range length {
			tokens = append(tokens, int32(words[c].roll(rng)))
		}
		return tokens
	})
}

// Bernoulli draws docs documents. Each draws a class, and then tosses one coin for each word.
func (m Mixture) Bernoulli(docs int, seed uint64) (*corpus.Corpus, error) {
	if err := checkProbabilities("Word", m.Word); err != nil {
		return nil, err
	}
	return m.sample(docs, len(m.Word[0]), seed, func(tokens []int32, c int, rng *rand.Rand) []int32 {
		for w, p := range m.Word[c] {
			if rng.Float64() < p {
				tokens = append(tokens, int32(w))
			}
		}
		return tokens
	})
}

func (m Mixture) sample(docs, draws int, seed uint64, write func(tokens []int32, c int, rng *rand.Rand) []int32) (*corpus.Corpus, error) {
	prior, err := newDice("Prior", [][]float64{m.Prior})
	if err != nil {
		return nil, err
	}
	if len(m.Prior) != len(m.Word) {
		return nil, fmt.Errorf("dataset: Prior has %d classes and Word has %d", len(m.Prior), len(m.Word))
	}
	classes, err := namesOr("Classes", m.Classes, "c", len(m.Prior))
	if err != nil {
		return nil, err
	}
	c, err := sampleCorpus(m.Words, len(m.Word[0]), docs, draws, seed, func(tokens []int32, _ int, rng *rand.Rand) ([]int32, int) {
		class := prior[0].roll(rng)
		return write(tokens, class, rng), class
	})
	if err != nil {
		return nil, err
	}
	c.Classes = classes
	return c, nil
}

// Aspects is a PLSA model with planted parameters, to draw documents from.
type Aspects struct {
	TopicGivenDoc  [][]float64 // P(z|d) at [d][z]
	WordGivenTopic [][]float64 // P(w|z) at [z][w]
	Words          []string    // w0, w1, … by default
}

// Sample draws length tokens for each row of TopicGivenDoc. Each token draws a topic, and then a word.
// The documents are unlabelled.
func (a Aspects) Sample(length int, seed uint64) (*corpus.Corpus, error) {
	topics, topicsErr := newDice("TopicGivenDoc", a.TopicGivenDoc)
	words, wordsErr := newDice("WordGivenTopic", a.WordGivenTopic)
	if err := errors.Join(topicsErr, wordsErr); err != nil {
		return nil, err
	}
	if len(topics[0]) != len(words) {
		return nil, fmt.Errorf("dataset: TopicGivenDoc has %d topics and WordGivenTopic has %d", len(topics[0]), len(words))
	}
	return sampleCorpus(a.Words, len(words[0]), len(topics), length, seed, func(tokens []int32, d int, rng *rand.Rand) ([]int32, int) {
		for range length {
			tokens = append(tokens, int32(words[topics[d].roll(rng)].roll(rng)))
		}
		return tokens, corpus.Unlabelled
	})
}

// sampleCorpus counts the tokens that write appends for each document, with draws random draws.
func sampleCorpus(names []string, words, docs, draws int, seed uint64, write func(tokens []int32, d int, rng *rand.Rand) (all []int32, label int)) (*corpus.Corpus, error) {
	if docs < 1 || draws < 1 || docs > maxDraws/draws {
		return nil, fmt.Errorf("dataset: %d documents of %d draws each: both must be positive, and their product at most %d", docs, draws, maxDraws)
	}
	names, err := namesOr("Words", names, "w", words)
	if err != nil {
		return nil, err
	}
	vocabulary, err := corpus.NewVocabulary(names)
	if err != nil {
		return nil, err
	}
	n := &corpus.Counts{Words: words, Start: make([]int, docs+1)}
	c := &corpus.Corpus{
		Counts: n, Vocabulary: vocabulary, Tokenizer: corpus.Tokenizer{Split: corpus.Spaces},
		Labels: make([]int, docs), IDs: make([]string, docs),
	}
	rng := rand.New(rand.NewPCG(seed, sampleStream))
	var tokens []int32
	for d := range docs {
		tokens, c.Labels[d] = write(tokens[:0], d, rng)
		slices.Sort(tokens)
		for i, w := range tokens {
			if i == 0 || w != tokens[i-1] {
				n.Word, n.Value = append(n.Word, w), append(n.Value, 0)
			}
			n.Value[len(n.Value)-1]++
		}
		n.Start[d+1], c.IDs[d] = len(n.Word), strconv.Itoa(d+1)
	}
	return c, nil
}

// namesOr returns a copy of names, or n numbered ones if there are none.
func namesOr(field string, names []string, prefix string, n int) ([]string, error) {
	if names == nil {
		for i := range n {
			names = append(names, prefix+strconv.Itoa(i))
		}
	}
	if len(names) != n {
		return nil, fmt.Errorf("dataset: %s has %d names, not %d", field, len(names), n)
	}
	return slices.Clone(names), nil
}

// A die holds the running totals of a distribution.
type die []float64

func newDice(field string, rows [][]float64) ([]die, error) {
	if err := checkProbabilities(field, rows); err != nil {
		return nil, err
	}
	dice := make([]die, len(rows))
	for i, row := range rows {
		total := 0.0
		for _, p := range row {
			total += p
			dice[i] = append(dice[i], total)
		}
		if math.Abs(total-1) > 1e-9 {
			return nil, fmt.Errorf("dataset: row %d of %s sums to %v, not 1", i, field, total)
		}
	}
	return dice, nil
}

func (d die) roll(rng *rand.Rand) int {
	return sort.SearchFloat64s(d, (1-rng.Float64())*d[len(d)-1])
}

func checkProbabilities(field string, rows [][]float64) error {
	if len(rows) == 0 || len(rows[0]) == 0 {
		return fmt.Errorf("dataset: %s is empty", field)
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return fmt.Errorf("dataset: row %d of %s has %d entries, and row 0 has %d", i, field, len(row), len(rows[0]))
		}
		if least, most := slices.Min(row), slices.Max(row); !(least >= 0 && most <= 1) {
			return fmt.Errorf("dataset: row %d of %s runs from %v to %v; probabilities lie from 0 to 1", i, field, least, most)
		}
	}
	return nil
}
