// Package plsa is probabilistic latent semantic analysis, the aspect model of Hofmann (1999).
//
// Every token draws its own topic z, so a document is a blend of topics:
//
//	P(d,w) = P(d) Σ_z P(z|d) P(w|z)    the asymmetric form
//	       = Σ_z P(z) P(d|z) P(w|z)    the symmetric form
//
// [Fit] climbs ℓ = Σ n(d,w) log P(d,w) by EM, as the textbooks do. That overfits real text;
// [FitTempered] does not. Memory is of order non-zeros + K(D + V) for K topics.
//
// See Hofmann, "Probabilistic latent semantic indexing", SIGIR 1999, and "Unsupervised
// learning by probabilistic latent semantic analysis", Machine Learning 42, 2001.
package plsa

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/em"
)

// Form says which parameterisation the E-step tempers. At β = 1 the two take the same steps.
type Form string

// The two forms. The empty Form means Symmetric.
const (
	Symmetric  Form = "symmetric"  // P(z|d,w) ∝ P(z) [P(d|z) P(w|z)]^β
	Asymmetric Form = "asymmetric" // P(z|d,w) ∝ [P(z|d) P(w|z)]^β
)

// A Model holds the parameters of the asymmetric form. [Model.Prior] and
// [Model.DocGivenTopic] give those of the symmetric form by Bayes' rule.
type Model struct {
	Doc            []float64   // P(d)
	TopicGivenDoc  [][]float64 // P(z|d) at [d][z]; an empty document has P(z)
	WordGivenTopic [][]float64 // P(w|z) at [z][w]

	Form Form
	Beta float64 // the inverse temperature β of the E-step, in (0, 1]

	Vocabulary *corpus.Vocabulary
	Tokenizer  corpus.Tokenizer

	Trace  em.Trace // of the objective under Fit; of the held-out log-likelihood under FitTempered
	Stages []Stage  // the steps that FitTempered kept
}

// New returns the untempered model of c with the given P(z|d) at [d][z] and P(w|z) at [z][w].
// P(d) is the document's share of the tokens, which is its maximum-likelihood value.
func New(c *corpus.Corpus, topicGivenDoc, wordGivenTopic [][]float64) (*Model, error) {
	if err := checkTraining(c); err != nil {
		return nil, err
	}
	m := &Model{
		Doc: documentShares(c.Counts), TopicGivenDoc: cloneRows(topicGivenDoc), WordGivenTopic: cloneRows(wordGivenTopic),
		Form: Symmetric, Beta: 1, Vocabulary: c.Vocabulary, Tokenizer: c.Tokenizer,
	}
	if err := m.Validate(); err != nil {
		return nil, err
	}
	return m, nil
}

// Topics returns K, the number of topics.
func (m *Model) Topics() int { return len(m.WordGivenTopic) }

// Prior returns P(z) = Σ_d P(d) P(z|d).
func (m *Model) Prior() []float64 {
	prior := make([]float64, m.Topics())
	for d, mixture := range m.TopicGivenDoc {
		floats.AddScaled(prior, m.Doc[d], mixture)
	}
	return prior
}

// DocGivenTopic returns P(d|z) = P(d) P(z|d) / P(z) at [z][d]. An unused topic is uniform.
func (m *Model) DocGivenTopic() [][]float64 {
	rows := make([][]float64, m.Topics())
	for z := range rows {
		rows[z] = make([]float64, len(m.Doc))
		for d, p := range m.Doc {
			rows[z][d] = p * m.TopicGivenDoc[d][z]
		}
		normalize(rows[z])
	}
	return rows
}

// WordGivenDoc returns P(w|d) = Σ_z P(z|d) P(w|z) for every word.
func (m *Model) WordGivenDoc(d int) []float64 {
	blend := make([]float64, m.Vocabulary.Len())
	for z, words := range m.WordGivenTopic {
		floats.AddScaled(blend, m.TopicGivenDoc[d][z], words)
	}
	return blend
}

// Encode counts new documents with the model's tokeniser and vocabulary. Their labels are ignored.
func (m *Model) Encode(docs []corpus.Document) (*corpus.Corpus, error) {
	docs = slices.Clone(docs)
	for d := range docs {
		docs[d].Label = ""
	}
	return (&corpus.Corpus{Vocabulary: m.Vocabulary, Tokenizer: m.Tokenizer}).Encode(docs)
}

// EncodeText is [Model.Encode] for plain texts.
func (m *Model) EncodeText(texts ...string) (*corpus.Corpus, error) {
	return m.Encode(corpus.Texts("", texts...))
}

func documentLengths(n *corpus.Counts) []float64 {
	lengths := make([]float64, n.Docs())
	for d := range lengths {
		lengths[d] = n.Length(d)
	}
	return lengths
}

func documentShares(n *corpus.Counts) []float64 {
	shares := documentLengths(n)
	normalize(shares)
	return shares
}

// normalize scales x to sum to 1, or makes it uniform if it is all zeros, and returns its old sum.
func normalize(x []float64) float64 {
	sum := floats.Sum(x)
	if sum == 0 {
		floats.AddConst(1/float64(len(x)), x)
		return 0
	}
	for i := range x {
		x[i] /= sum
	}
	return sum
}

func cloneRows(rows [][]float64) [][]float64 {
	clone := make([][]float64, len(rows))
	for i, row := range rows {
		clone[i] = slices.Clone(row)
	}
	return clone
}
