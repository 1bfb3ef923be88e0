package check_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/emnb/emnb/lib/check"
	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"
)

// plant returns a strictly concave objective with coupled parameters, and the point
// of the simplex at which it meets the KKT conditions. Some of its zeros have μ = 0.
func plant(random *rand.Rand, n int) (check.Objective, []float64) {
	top, mu := make([]float64, n), make([]float64, n)
	for i := range top {
		if kind := random.IntN(4); kind >= 2 || i < 2 {
			top[i] = 0.02 + random.ExpFloat64()
		} else if kind == 1 {
			mu[i] = random.Float64()
		}
	}
	top = shares(top...)
	coupling := make([]float64, n*n)
	for i := range coupling {
		coupling[i] = random.NormFloat64()
	}
	lambda := 10 * random.NormFloat64()
	scale := math.Pow(10, 40*random.Float64()-20)
	return func(p []float64) float64 {
		sum := -lambda*floats.Sum(p) - floats.Dot(mu, p)
		floats.Sub(p, top)
		sum -= 0.05 * floats.Dot(p, p)
		for _, row := range check.Rows(coupling, n) {
			sum -= math.Cosh(floats.Dot(row, p))
		}
		return scale * sum
	}, slices.Clone(top)
}

func TestPlantedMaximaAreFoundAndNearMissesRefuted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 9).Draw(t, "n")
		f, top := plant(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), n)
		if r := try.Optimum("", f, top, check.Simplex(n)); !r.OK() {
			t.Fatal(r)
		}
		if r := try.KKT("", f, top, check.Simplex(n)); !r.OK() {
			t.Fatal(r)
		}
		top[0], top[n-1] = top[0]-1e-5, top[n-1]+1e-5
		if r := try.Optimum("", f, top, check.Simplex(n)); r.Verdict != check.Wrong {
			t.Fatal(r)
		}
	})
}

// Posteriors make weights of any size, and a whole simplex may weigh next to nothing.
func TestWeightsOfVeryDifferentSizes(t *testing.T) {
	weight := rapid.Custom(func(t *rapid.T) float64 { return math.Pow(10, rapid.Float64Range(-25, 1).Draw(t, "exponent")) })
	rapid.Check(t, func(t *rapid.T) {
		light := math.Pow(10, rapid.Float64Range(-4, 0).Draw(t, "lightness"))
		a := append(rapid.SliceOfN(weight, 3, 3).Draw(t, "a"), 5)
		b := append(rapid.SliceOfN(weight, 2, 2).Draw(t, "b"), 1)
		f := func(x []float64) float64 { return logLikelihood(a...)(x) + light*logLikelihood(b...)(x[4:]) }
		claim, over := append(shares(a...), shares(b...)...), []check.Domain{check.Simplex(4), check.Simplex(3)}
		if r := try.Optimum("", f, claim, over...); !r.OK() {
			t.Fatal(r)
		}
		if r := try.KKT("", f, claim, over...); !r.OK() {
			t.Fatal(r)
		}
	})
}
