package dataset

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// Streams of the random generator, apart from each other and from those of EM's restarts,
// so that one seed can serve for the parameters, the sample and the fit.
const (
	sampleStream = 1<<62 + iota
	dirichletStream
)

// Dirichlet draws count distributions over size outcomes from the symmetric Dirichlet distribution,
// to plant in a [Mixture] or [Aspects]. They are peaked when α is below 1, and nearly flat when it is large.
func Dirichlet(count, size int, alpha float64, seed uint64) ([][]float64, error) {
	if count < 1 || size < 1 || count > maxDraws/size {
		return nil, fmt.Errorf("dataset: %d distributions over %d outcomes: both must be positive, and their product at most %d", count, size, maxDraws)
	}
	if !(alpha >= 1e-9 && alpha <= 1e9) {
		return nil, fmt.Errorf("dataset: α is %v; it must be from 1e-9 to 1e9", alpha)
	}
	rng := rand.New(rand.NewPCG(seed, dirichletStream))
	rows := make([][]float64, count)
	for i := range rows {
		row := make([]float64, size)
		for j := range row {
			row[j] = logGammaDraw(alpha, rng)
		}
		top, sum := slices.Max(row), 0.0
		for j := range row {
			row[j] = math.Exp(row[j] - top)
			sum += row[j]
		}
		for j := range row {
			row[j] /= sum
		}
		rows[i] = row
	}
	return rows, nil
}

// logGammaDraw returns the logarithm of a Gamma(α) draw, by the method of Marsaglia and Tsang (2000).
// The draw itself underflows for small α.
func logGammaDraw(alpha float64, rng *rand.Rand) float64 {
	if alpha < 1 {
		return logGammaDraw(alpha+1, rng) - rng.ExpFloat64()/alpha
	}
	d := alpha - 1.0/3
	for {
		x := rng.NormFloat64()
		v := math.Pow(1+x/math.Sqrt(9*d), 3)
		if v > 0 && -rng.ExpFloat64() < x*x/2+d*(1-v+math.Log(v)) {
			return math.Log(d * v)
		}
	}
}
