package mixture

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/naivebayes"
)

// features is the preprocessing that training fixed, and that new documents must undergo too.
type features struct {
	vocabulary *corpus.Vocabulary // before selection
	presence   bool
	idf        []float64 // over vocabulary; nil without TF-IDF
	selected   []int     // nil keeps every word
	length     float64   // 0 leaves lengths alone
}

func learnFeatures(c *corpus.Corpus, opts Options) (features, error) {
	f := features{vocabulary: c.Vocabulary, length: opts.Length}
	if opts.TFIDF {
		f.idf = c.IDF()
	}
	if opts.Words == 0 && opts.MinDocs == 0 {
		return f, nil
	}
	frequencies := c.Counts.DocumentFrequencies()
	for w, frequency := range frequencies {
		if frequency >= opts.MinDocs {
			f.selected = append(f.selected, w)
		}
	}
	if f.selected == nil {
		return f, fmt.Errorf("mixture: no word occurs in %d documents, as MinDocs demands", opts.MinDocs)
	}
	if opts.Words == 0 || opts.Words >= len(f.selected) {
		return f, nil
	}
	information, err := MutualInformation(c)
	if err != nil {
		return f, err
	}
	// With few labels many words tie, and the commoner ones let unlabelled documents say more.
	slices.SortFunc(f.selected, func(a, b int) int {
		return cmp.Or(cmp.Compare(information[b], information[a]), frequencies[b]-frequencies[a], a-b)
	})
	f.selected = slices.Sorted(slices.Values(f.selected[:opts.Words]))
	return f, nil
}

func (f features) apply(c *corpus.Corpus) (*corpus.Corpus, error) {
	err := c.Validate()
	if err != nil {
		return nil, err
	}
	if !c.Vocabulary.Equal(f.vocabulary) {
		return nil, errors.New("mixture: the documents are counted over another vocabulary than the model's; use the model's Encode")
	}
	if f.presence {
		c = c.Presence()
	}
	if f.idf != nil {
		c, err = c.LogCounts().WeightWords(f.idf)
	}
	if err == nil && f.length > 0 {
		c, err = c.ScaleLength(f.length)
	}
	// Selection comes last, or a document left with one word would have all its length put on that word.
	if err == nil && f.selected != nil {
		c, err = c.SelectWords(f.selected)
	}
	return c, err
}

// MutualInformation returns, for each word, the information in nats that its presence in a
// labelled document gives about the class: Σ_c Σ_x P(c,x) log(P(c,x) / (P(c) P(x))).
func MutualInformation(c *corpus.Corpus) ([]float64, error) {
	stats, err := naivebayes.Count(c, naivebayes.Bernoulli)
	if err != nil {
		return nil, err
	}
	k, total := len(stats.Classes), floats.Sum(stats.Documents)
	term := func(joint, class, margin float64) float64 {
		if joint == 0 {
			return 0
		}
		return joint / total * math.Log(joint*total/(class*margin))
	}
	information := make([]float64, c.Vocabulary.Len())
	terms := make([]float64, k)
	for w := range information {
		counts := stats.Words[w*k : (w+1)*k]
		containing := floats.Sum(counts)
		for class, size := range stats.Documents {
			terms[class] = term(counts[class], size, containing) + term(size-counts[class], size, total-containing)
		}
		slices.Sort(terms) // so that rounding breaks no tie in favour of one class's words
		for _, t := range terms {
			information[w] += t
		}
	}
	return information, nil
}
