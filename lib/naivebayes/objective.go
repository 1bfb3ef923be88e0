package naivebayes

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
)

// LogLikelihood returns the log-likelihood of documents with the given statistics:
//
//	Σ_c N_c log p_c + Σ_c Σ_w n_{w,c} log q_{w,c}                                        multinomial
//	Σ_c N_c log p_c + Σ_c Σ_w N_{w,c} log p_{w,c} + (N_c − N_{w,c}) log(1 − p_{w,c})     Bernoulli
//
// with 0·log 0 = 0. On the expected counts of an E-step it is EM's Q.
func (m *Model) LogLikelihood(s Statistics) (float64, error) {
	if _, err := s.tokens(m.vocabulary.Len()); err != nil {
		return 0, err
	}
	if len(s.Classes) != len(m.prior) {
		return 0, fmt.Errorf("naivebayes: the statistics have %d classes and the model has %d", len(s.Classes), len(m.prior))
	}
	sum := 0.0
	for c, documents := range s.Documents {
		sum += weigh(documents, math.Log(m.prior[c]))
	}
	for w := range m.vocabulary.Len() {
		for c, n := range s.word(w) {
			sum += weigh(n, m.logProb(w, c, true))
			if m.options.Event == Bernoulli {
				sum += weigh(max(s.Documents[c]-n, 0), m.logProb(w, c, false))
			}
		}
	}
	return sum, nil
}

// LogPrior returns Σ (α−1) log θ, the logarithm of the Dirichlet density of the model's parameters
// under the α of opts, without its constant. It is 0 for maximum likelihood.
func (m *Model) LogPrior(opts Options) (float64, error) {
	opts, err := opts.Resolve()
	if err != nil {
		return 0, err
	}
	return weigh(opts.ClassAlpha-1, floats.Sum(logarithms(m.prior))) + weigh(opts.WordAlpha-1, m.logWords), nil
}

// logProb returns the logarithm of the probability of w in class c, or of its absence.
func (m *Model) logProb(w, c int, present bool) float64 {
	count := m.WordCount(w, c)
	if !present {
		count = max(m.ClassCount(c)-count, 0)
	}
	return math.Log(count+m.pseudo[c]) - math.Log(m.total[c])
}

// weigh returns n·logP, with 0·log 0 = 0.
func weigh(n, logP float64) float64 {
	if n == 0 {
		return 0
	}
	return n * logP
}
