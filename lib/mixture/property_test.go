package mixture_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/emnb/emnb/lib/check"
	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/em"
	"github.com/emnb/emnb/lib/mixture"
	nb "github.com/emnb/emnb/lib/naivebayes"
)

// randomCorpus labels its first documents a, b, a, …, and leaves some documents empty.
func randomCorpus(rng *rand.Rand, docs, words, labelled int) *corpus.Corpus {
	rows, labels := make([][]float64, docs), make([]string, docs)
	for d := range rows {
		rows[d] = make([]float64, words)
		if d < labelled {
			labels[d] = []string{"a", "b"}[d%2]
			rows[d][rng.IntN(words)]++
		}
		for range rng.IntN(2 * words) {
			rows[d][rng.IntN(1+rng.IntN(words))]++
		}
	}
	return must(corpus.FromCounts(nb.Numbered(words), rows, labels))
}

// variant is a problem, with what is needed to write its objective from the definition.
type variant struct {
	*mixture.Problem
	bayes        nb.Options
	beta, weight float64
	class        []int // of each component
}

func randomVariant(rng *rand.Rand, c *corpus.Corpus) variant {
	pick := func(values ...float64) float64 { return values[rng.IntN(len(values))] }
	v := variant{bayes: nb.Options{Event: nb.Event(rng.IntN(2)), WordAlpha: pick(1, 1, 1.2, 2), ClassAlpha: pick(1, 2)}, beta: pick(1, 1, 0.7, 0.1), weight: 1}
	clusters := mixture.ClusterOptions{WordAlpha: v.bayes.WordAlpha, ClassAlpha: v.bayes.ClassAlpha, Beta: v.beta}
	switch k := 2 + rng.IntN(2); {
	case rng.IntN(2) == 0:
		v.weight, v.class = pick(1, 0.3, 0), []int{0, 1, 1}[:k]
		opts := mixture.Options{
			Textbook: true, Event: v.bayes.Event, WordAlpha: v.bayes.WordAlpha, ClassAlpha: v.bayes.ClassAlpha,
			Beta: v.beta, UnlabelledWeight: &v.weight, Components: []int{1, k - 1},
		}
		if v.bayes.Event == nb.Multinomial {
			opts.Length = pick(0, 7.5)
		}
		v.Problem = must(mixture.SemiSupervised(c, opts))
	case v.bayes.Event == nb.Bernoulli:
		v.Problem = must(mixture.Bernoulli(c, k, clusters))
	default:
		clusters.Update = []mixture.Update{mixture.CorrectedUpdate, mixture.PresenceInBoth}[rng.IntN(2)]
		v.Problem = must(mixture.Senses(c, k, clusters))
	}
	return v
}

// sum adds the log prior to each document's weighted term, given the log joints of the components it may be in.
func (v variant) sum(term func(d int, logJoints []float64) float64) check.Objective {
	k, docs, labels := len(v.Components()), v.Corpus().Counts.Dense(), v.Corpus().Labels
	return func(theta []float64) (sum float64) {
		logJoints := make([]float64, k)
		for d, doc := range docs {
			for j, probs := range check.Rows(theta[k:], len(doc)) {
				logJoints[j] = math.Log(theta[j]) + logProbability(v.bayes.Event, doc, probs)
				if labels[d] != corpus.Unlabelled && labels[d] != v.class[j] {
					logJoints[j] = math.Inf(-1)
				}
			}
			if labels[d] != corpus.Unlabelled {
				sum += term(d, logJoints)
			} else if v.weight > 0 {
				sum += v.weight * term(d, logJoints)
			}
		}
		for j, p := range theta {
			if j < k {
				sum += check.XLogY(v.bayes.ClassAlpha-1, p)
			} else if sum += check.XLogY(v.bayes.WordAlpha-1, p); v.bayes.Event == nb.Bernoulli {
				sum += check.XLogY(v.bayes.WordAlpha-1, 1-p)
			}
		}
		return sum
	}
}

func logProbability(event nb.Event, doc, probs []float64) (sum float64) {
	for w, p := range probs {
		if event == nb.Multinomial {
			sum += check.XLogY(doc[w], p)
		} else {
			sum += check.XLogY(min(doc[w], 1), p) + check.XLogY(1-min(doc[w], 1), 1-p)
		}
	}
	return sum
}

func (v variant) objective() check.Objective {
	return v.sum(func(_ int, logJoints []float64) float64 {
		floats.Scale(v.beta, logJoints)
		return floats.LogSumExp(logJoints) / v.beta
	})
}

func (v variant) q(h [][]float64) check.Objective {
	return v.sum(func(d int, logJoints []float64) (sum float64) {
		for j, logJoint := range logJoints {
			if h[d][j] > 0 {
				sum += h[d][j] * logJoint
			}
		}
		return sum
	})
}

func (v variant) domains() []check.Domain {
	k, words := len(v.Components()), v.Corpus().Vocabulary.Len()
	if v.bayes.Event == nb.Bernoulli {
		return []check.Domain{check.Simplex(k), check.Intervals(k * words)}
	}
	return []check.Domain{check.Simplex(k), check.Simplices(k, words)}
}

func TestEveryVariantClimbsItsOwnObjective(t *testing.T) {
	for seed := range uint64(600) {
		rng := rand.New(rand.NewPCG(seed, 0))
		v := randomVariant(rng, randomCorpus(rng, 4+rng.IntN(20), 2+rng.IntN(8), 2+rng.IntN(3)))
		settings := em.Settings{Seed: seed, MaxSteps: 60, FixedSteps: true, Restarts: 1 + rng.IntN(2)}
		m := must(v.Fit(t.Context(), settings))
		name, theta := fmt.Sprintf("seed %d, %v", seed, v), m.Theta()
		if m.Trace.Falls() > 0 {
			t.Errorf("%s: the objective fell: %v", name, m.Trace.Objective)
		}
		wantNear(t, name+": objective", []float64{m.Trace.Final(), must(v.Objective(theta))}, slices.Repeat([]float64{v.objective()(theta.Parameters())}, 2)...)
		distributions := append(must(v.EStep(theta)), theta.Priors())
		for j := range v.Components() {
			if v.bayes.Event == nb.Multinomial {
				distributions = append(distributions, theta.Probs(j))
			}
		}
		for _, p := range distributions {
			wantNear(t, name+": total", []float64{floats.Sum(p)}, 1)
		}
		if again := must(v.Fit(t.Context(), settings)); !slices.Equal(again.Theta().Parameters(), theta.Parameters()) {
			t.Errorf("%s: the seed does not repeat its result", name)
		}
	}
}

func TestMStepMaximisesQ(t *testing.T) {
	for seed := range uint64(30) {
		rng := rand.New(rand.NewPCG(seed, 1))
		v := randomVariant(rng, randomCorpus(rng, 7, 3, 4))
		h := must(v.EStep(must(v.Start(seed))))
		theta := must(v.MStep(h))
		if report := (check.Try{}).Optimum(v.String(), v.q(h), theta.Parameters(), v.domains()...); !report.OK() {
			t.Errorf("seed %d: %v", seed, report)
		}
		wantNear(t, "Q", []float64{must(v.Q(theta, h))}, v.q(h)(theta.Parameters()))
	}
}

func TestFixedPointMeetsKKT(t *testing.T) {
	for seed := range uint64(30) {
		rng := rand.New(rand.NewPCG(seed, 2))
		v := randomVariant(rng, randomCorpus(rng, 8, 3, 4))
		theta, report := must(v.Start(seed)), check.Report{}
		// Towards some points of the boundary EM closes in only as 1/steps.
		for steps := 1000; steps < 300_000 && !report.OK(); steps *= 2 {
			theta = must(v.FitFrom(t.Context(), theta, em.Settings{MaxSteps: steps, FixedSteps: true})).Theta()
			report = check.Try{}.KKT(v.String(), v.objective(), theta.Parameters(), v.domains()...)
		}
		if !report.OK() {
			t.Errorf("seed %d: %v", seed, report)
		}
	}
}

func TestResultIgnoresCoreCount(t *testing.T) {
	c := randomCorpus(rand.New(rand.NewPCG(1, 3)), 4000, 60, 10)
	for _, opts := range []mixture.Options{{Components: []int{5, 6}, ClassSizes: []float64{1, 2}, Beta: 0.1}, {Event: nb.Bernoulli, Components: []int{5, 6}}} {
		run := func(cores int) []float64 {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
			m := must(must(mixture.SemiSupervised(c, opts)).Fit(t.Context(), em.Settings{MaxSteps: 3}))
			return append(m.Theta().Parameters(), m.Trace.Objective...)
		}
		if !slices.Equal(run(1), run(5)) {
			t.Errorf("%+v depends on the number of cores", opts)
		}
	}
}
