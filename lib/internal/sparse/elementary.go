package sparse

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Log replaces each element, which must be finite and not negative, by its logarithm.
func Log(x []float64) { logInPlace(x) }

// Softmax replaces the scores x by exp(βx) / Σ exp(βx), for β > 0, and returns (1/β) log Σ exp(βx).
// If every score is −∞ it returns −∞ and leaves x alone.
func Softmax(x []float64, beta float64) float64 {
	top, sum := softmax(x, beta)
	if sum == 1 { // the usual case for a long document, and the logarithm is dear
		return top
	}
	return top + math.Log(sum)/beta
}

// underflow is where exponentials become 0. It keeps out subnormal numbers, on which some processors crawl.
const underflow = -700

func logPortable(x []float64) {
	for i, v := range x {
		if v < 0x1p-1022 { // on amd64 math.Log is wrong for subnormal numbers
			x[i] = math.Log(v*0x1p52) - 52*math.Ln2
		} else {
			x[i] = math.Log(v)
		}
	}
}

func softmaxPortable(x []float64, beta float64) (top, sum float64) {
	top = floats.Max(x)
	if math.IsInf(top, -1) {
		return top, 1
	}
	for i, v := range x {
		x[i] = 0
		if t := beta * (v - top); t >= underflow {
			x[i] = math.Exp(t)
		}
		sum += x[i]
	}
	for i := range x {
		x[i] /= sum
	}
	return top, sum
}
