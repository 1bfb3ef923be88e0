package dataset

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/emnb/emnb/lib/corpus"
)

var planted = Mixture{Prior: []float64{0.25, 0.75}, Word: [][]float64{{0, 0.2, 0.8}, {0.6, 0.4, 0}}}

// checkRate allows four standard errors.
func checkRate(t *testing.T, hits, trials, want float64) {
	t.Helper()
	if math.Abs(hits/trials-want) > 4*math.Sqrt(want*(1-want)/trials) {
		t.Errorf("rate %v in %v trials, want %v", hits/trials, trials, want)
	}
}

func TestMixtureSamplesFollowTheirParameters(t *testing.T) {
	for trials, draw := range map[float64]func(seed uint64) (*corpus.Corpus, error){
		1: func(seed uint64) (*corpus.Corpus, error) { return planted.Bernoulli(4000, seed) },
		5: func(seed uint64) (*corpus.Corpus, error) { return planted.Multinomial(4000, 5, seed) },
	} {
		c, err := draw(1)
		if err != nil || c.Validate() != nil {
			t.Fatal(err, c.Validate())
		}
		again, _ := draw(1)
		other, _ := draw(2)
		if !reflect.DeepEqual(c, again) || reflect.DeepEqual(c, other) {
			t.Error("the seed does not determine the sample")
		}
		for class, size := range c.ClassSizes() {
			checkRate(t, float64(size), 4000, planted.Prior[class])
			for w, p := range planted.Word[class] {
				hits := 0.0
				for d, label := range c.Labels {
					if label == class {
						hits += c.Counts.At(d, w)
					}
				}
				checkRate(t, hits, trials*float64(size), p)
			}
		}
	}
}

func TestAspectsBlendTopicsWithinADocument(t *testing.T) {
	c, err := Aspects{TopicGivenDoc: [][]float64{{0.5, 0.5}, {1, 0}}, WordGivenTopic: planted.Word}.Sample(10000, 1)
	if err != nil || c.Validate() != nil {
		t.Fatal(err, c.Validate())
	}
	for d, row := range [][]float64{{0.3, 0.3, 0.4}, planted.Word[0]} {
		for w, p := range row {
			checkRate(t, c.Counts.At(d, w), 10000, p)
		}
	}
}

func TestDirichletHasTheRightVariance(t *testing.T) {
	for _, alpha := range []float64{1e-6, 0.3, 1, 20} {
		rows, err := Dirichlet(20000, 3, alpha, 1)
		if _, invalid := newDice("rows", rows); err != nil || invalid != nil {
			t.Fatal(err, invalid)
		}
		variance := 0.0
		for _, row := range rows {
			deviation := row[0] - 1.0/3
			variance += deviation * deviation / float64(len(rows))
		}
		if want := 2.0 / 9 / (3*alpha + 1); math.Abs(variance/want-1) > 0.04 {
			t.Errorf("α = %v: variance %v, want %v", alpha, variance, want)
		}
	}
}

func TestBadPlantedParameters(t *testing.T) {
	for want, m := range map[string]Mixture{
		"Word is empty":       {},
		"Prior sums to 0.9":   {Prior: []float64{0.9}, Word: [][]float64{{1}}},
		"from NaN":            {Prior: []float64{1}, Word: [][]float64{{math.NaN()}}},
		"Prior has 1 classes": {Prior: []float64{1}, Word: planted.Word},
		"Words has 1 names":   {Prior: planted.Prior, Word: planted.Word, Words: []string{"a"}},
		"product at most":     planted,
	} {
		docs := 1
		if want == "product at most" {
			docs = math.MaxInt
		}
		if _, err := m.Multinomial(docs, 2, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
