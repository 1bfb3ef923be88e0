package naivebayes_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/emnb/emnb/lib/check"
	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/dataset"
	nb "github.com/emnb/emnb/lib/naivebayes"
)

// randomCorpus has no empty document and no empty class, so that maximum likelihood is unique.
func randomCorpus(rng *rand.Rand, docs, words, classes int) *corpus.Corpus {
	rows, labels := make([][]float64, docs), make([]string, docs)
	for d := range rows {
		rows[d], labels[d] = make([]float64, words), fmt.Sprint("c", d%classes)
		for range 1 + rng.IntN(words+2) {
			rows[d][rng.IntN(words)]++
		}
	}
	return must(corpus.FromCounts(nb.Numbered(words), rows, labels))
}

// logJoint is log P(d,c) straight from the definition, with θ laid out as by Model.Parameters.
func logJoint(event nb.Event, theta, doc []float64, class int) float64 {
	k := len(theta) / (1 + len(doc))
	sum := math.Log(theta[class])
	for w, p := range check.Rows(theta[k:], len(doc))[class] {
		switch {
		case event == nb.Multinomial:
			sum += check.XLogY(doc[w], p)
		case doc[w] > 0:
			sum += math.Log(p)
		default:
			sum += math.Log(1 - p)
		}
	}
	return sum
}

func logPosterior(c *corpus.Corpus, opts nb.Options) (check.Objective, []check.Domain) {
	k, words, docs := len(c.Classes), c.Vocabulary.Len(), c.Counts.Dense()
	domains := []check.Domain{check.Simplex(k), check.Simplices(k, words)}
	if opts.Event == nb.Bernoulli {
		domains[1] = check.Intervals(k * words)
	}
	return func(theta []float64) (sum float64) {
		for d, doc := range docs {
			sum += logJoint(opts.Event, theta, doc, c.Labels[d])
		}
		for _, p := range theta[:k] {
			sum += check.XLogY(opts.ClassAlpha-1, p)
		}
		for _, p := range theta[k:] {
			sum += check.XLogY(opts.WordAlpha-1, p)
			if opts.Event == nb.Bernoulli {
				sum += check.XLogY(opts.WordAlpha-1, 1-p)
			}
		}
		return sum
	}, domains
}

func randomOptions(rng *rand.Rand) nb.Options {
	alphas := []float64{1, 1, 1.3, 2, 5}
	return nb.Options{Event: events[rng.IntN(2)], WordAlpha: alphas[rng.IntN(5)], ClassAlpha: alphas[rng.IntN(5)]}
}

func TestClosedFormIsTheNumericOptimum(t *testing.T) {
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 0))
		c, opts := randomCorpus(rng, 3+rng.IntN(6), 2+rng.IntN(3), 2+rng.IntN(2)), randomOptions(rng)
		m := must(nb.Fit(c, opts))
		objective, domains := logPosterior(c, opts)
		if report := (check.Try{}).Optimum(opts.String(), objective, m.Parameters(), domains...); !report.OK() {
			t.Errorf("seed %d: %v", seed, report)
		}
		got := must(m.LogLikelihood(m.Statistics())) + must(m.LogPrior(opts))
		wantNear(t, "log posterior", []float64{got}, objective(m.Parameters()))
	}
}

func TestChecksCatchWrongUpdates(t *testing.T) {
	c := dataset.PN()
	multinomial, bernoulli := nb.MAP(nb.Multinomial, 2), nb.MAP(nb.Bernoulli, 2)
	// overTotal recomputes add-one word probabilities with a denominator of the caller's.
	overTotal := func(opts nb.Options, total func(m *nb.Model, class int) float64) []float64 {
		m := must(nb.Fit(c, opts))
		theta := m.Priors()
		for class := range c.Classes {
			for w := range c.Vocabulary.Len() {
				theta = append(theta, (m.WordCount(w, class)+1)/total(m, class))
			}
		}
		return theta
	}
	for name, wrong := range map[string]struct {
		opts  nb.Options
		claim []float64
	}{
		"α for α−1":            {multinomial, must(nb.Fit(c, nb.MAP(nb.Multinomial, 3))).Parameters()},
		"α for α−1, Bernoulli": {bernoulli, must(nb.Fit(c, nb.MAP(nb.Bernoulli, 3))).Parameters()},
		"α for α−1 under ML":   {nb.ML(nb.Bernoulli), must(nb.Fit(c, bernoulli)).Parameters()},
		"presence for counts":  {multinomial, must(nb.Fit(c.Presence(), multinomial)).Parameters()},
		"2 for |V|":            {multinomial, overTotal(multinomial, func(m *nb.Model, class int) float64 { return m.TokenCount(class) + 2 })},
		"|V| for 2":            {bernoulli, overTotal(bernoulli, func(m *nb.Model, class int) float64 { return m.ClassCount(class) + 4 })},
	} {
		objective, domains := logPosterior(c, wrong.opts)
		if report := (check.Try{}).Optimum(name, objective, wrong.claim, domains...); report.Verdict != check.Wrong {
			t.Errorf("not refuted: %v", report)
		}
	}
}

func TestScoresAndExplanationsFollowTheDefinition(t *testing.T) {
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 1))
		words, k := 1+rng.IntN(45), 1+rng.IntN(9)
		train, opts := randomCorpus(rng, k+rng.IntN(12), words, k), randomOptions(rng)
		m := must(nb.Fit(train, opts))
		for _, c := range []*corpus.Corpus{train, randomCorpus(rng, 5, words, 1)} {
			docs := c.Counts.Dense()
			for d, got := range must(m.LogJoints(c)) {
				want := make([]float64, k)
				for class := range want {
					want[class] = logJoint(opts.Event, m.Parameters(), docs[d], class)
				}
				wantNear(t, fmt.Sprint("log joints, seed ", seed), got, want...)
			}
		}
		e := must(m.ExplainDocument(train, 0))
		product, odds := make([]float64, k), 0.0
		for _, f := range e.Factors {
			floats.AddScaled(product, f.Power, f.Log)
			odds += f.Share
		}
		wantNear(t, "product of the factors", product, e.LogJoint...)
		wantNear(t, "sum of the shares", []float64{odds}, e.LogJoint[slices.Index(e.Classes, e.Class)]-e.LogJoint[slices.Index(e.Classes, e.RunnerUp)])
		wantNear(t, "posterior", must(m.Posteriors(train))[0], e.Posterior...)
		if text := e.String() + m.String() + m.CountTable().String() + m.TellingWords(3).String(); strings.Contains(text, "NaN") {
			t.Errorf("seed %d:\n%s", seed, text)
		}
	}
}

func TestLargeCorpusGivesTheSameBitsOnAnyNumberOfCores(t *testing.T) {
	c := must(randomCorpus(rand.New(rand.NewPCG(1, 2)), 300, 4000, 7).ScaleLength(math.Pi))
	docs := c.Counts.Dense()
	for _, event := range events {
		run := func(cores int) (*nb.Model, []float64) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
			m := must(nb.Fit(c, nb.Options{Event: event}))
			return m, slices.Concat(must(m.LogJoints(c))...)
		}
		m, one := run(1)
		if _, many := run(5); !slices.Equal(one, many) {
			t.Errorf("%v depends on the number of cores", event)
		}
		wantNear(t, "last log joint", one[len(one)-1:], logJoint(event, m.Parameters(), docs[299], 6))
	}
}
