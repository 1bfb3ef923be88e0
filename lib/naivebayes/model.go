// Package naivebayes has the multinomial and Bernoulli naive Bayes classifiers, by maximum
// likelihood and by MAP with Dirichlet priors.
//
// There are three steps: [Count] the documents, [Estimate] the parameters, and score new
// documents with [Model.LogJoints]. [Fit] does the first two. Counts may be fractional, which
// is all that package mixture needs for EM. Scores are logarithms throughout, and a probability
// of zero stays exactly zero.
//
// See McCallum and Nigam, "A comparison of event models for naive Bayes text classification", 1998.
package naivebayes

import (
	"slices"

	"github.com/emnb/emnb/lib/corpus"
)

// Model is a fitted classifier. It never changes, so goroutines may share one.
// Words w and classes c are numbered as in the training corpus.
type Model struct {
	options    Options
	vocabulary *corpus.Vocabulary
	tokenizer  corpus.Tokenizer
	stats      Statistics

	// A word's probability is (its count + pseudo[c]) / total[c].
	pseudo, total []float64
	tokens, prior []float64

	// log P(d,c) = base[c] + Σ_w x(d,w)·weight[w·K+c], where x is the count or the presence of w.
	base, weight []float64
	// required marks with 1 the Bernoulli words of probability 1, which have weight 0.
	// It is nil if there are none.
	required []float64
	// logWords sums the logarithms of the word probabilities and, under Bernoulli, of their complements.
	logWords float64
}

// Fit learns from the labelled documents of c, and ignores the others.
func Fit(c *corpus.Corpus, opts Options) (*Model, error) {
	stats, err := Count(c, opts.Event)
	if err != nil {
		return nil, err
	}
	return Estimate(c, stats, opts)
}

// Options returns the options of the fit, with the defaults filled in.
func (m *Model) Options() Options { return m.options }

// Classes returns the names of the classes.
func (m *Model) Classes() []string { return slices.Clone(m.stats.Classes) }

// Vocabulary returns the words that the model knows.
func (m *Model) Vocabulary() *corpus.Vocabulary { return m.vocabulary }

// Tokenizer returns the settings with which the model reads text.
func (m *Model) Tokenizer() corpus.Tokenizer { return m.tokenizer }

// Statistics returns a copy of the counts from which the model was estimated.
func (m *Model) Statistics() Statistics {
	return Statistics{Classes: m.Classes(), Documents: slices.Clone(m.stats.Documents), Words: slices.Clone(m.stats.Words)}
}

// ClassCount returns N_c, the number of documents in class c.
func (m *Model) ClassCount(c int) float64 { return m.stats.Documents[c] }

// WordCount returns n_{w,c}, the tokens of w in class c; or under Bernoulli N_{w,c}, its documents that contain w.
func (m *Model) WordCount(w, c int) float64 { return m.stats.word(w)[c] }

// TokenCount returns the sum of WordCount over the vocabulary.
func (m *Model) TokenCount(c int) float64 { return m.tokens[c] }

// Prior returns p_c.
func (m *Model) Prior(c int) float64 { return m.prior[c] }

// Priors returns p_c for every class.
func (m *Model) Priors() []float64 { return slices.Clone(m.prior) }

// Prob returns q_{w,c}, or under Bernoulli p_{w,c}.
func (m *Model) Prob(w, c int) float64 { return min((m.WordCount(w, c)+m.pseudo[c])/m.total[c], 1) }

// Probs returns [Model.Prob] of every word in class c.
func (m *Model) Probs(c int) []float64 {
	probs := make([]float64, m.vocabulary.Len())
	for w := range probs {
		probs[w] = m.Prob(w, c)
	}
	return probs
}

// Parameters returns θ as one vector: the priors, then [Model.Probs] of each class in turn.
// That is the form in which package check takes a claim.
func (m *Model) Parameters() []float64 {
	theta := m.Priors()
	for c := range m.prior {
		theta = append(theta, m.Probs(c)...)
	}
	return theta
}

// Encode counts documents with the model's tokeniser and vocabulary.
// Words that training never saw are left out, and counted in the result's Dropped.
func (m *Model) Encode(docs []corpus.Document) (*corpus.Corpus, error) {
	reader := corpus.Corpus{Vocabulary: m.vocabulary, Tokenizer: m.tokenizer, Classes: m.Classes()}
	return reader.Encode(docs)
}

// EncodeText is [Model.Encode] for unlabelled texts.
func (m *Model) EncodeText(texts ...string) (*corpus.Corpus, error) {
	return m.Encode(corpus.Texts("", texts...))
}
