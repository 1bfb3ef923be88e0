package sparse

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"
)

func randomMatrix(rng *rand.Rand, rows, cols int) Matrix {
	m := Matrix{Cols: cols, Start: []int{0}}
	for range rows {
		density := rng.Float64() - 0.2 // some rows are empty
		for col := range cols {
			if rng.Float64() < density {
				m.Index, m.Value = append(m.Index, int32(col)), append(m.Value, 0.1+rng.Float64())
			}
		}
		m.Start = append(m.Start, len(m.Index))
	}
	return m
}

func randomDense(rng *rand.Rand, n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = rng.NormFloat64()
	}
	return x
}

func TestMultiplyMatchesDefinitionAtEveryWidth(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for k := 1; k <= 70; k++ {
		counts := randomMatrix(rng, 200, 90)
		for _, m := range []Matrix{counts, counts.Presence(), counts.Transpose()} {
			dense, base := randomDense(rng, m.Cols*k), randomDense(rng, k)
			want := slices.Repeat(base, m.Rows())
			for r := range m.Rows() {
				for i := m.Start[r]; i < m.Start[r+1]; i++ {
					for c := range k {
						want[r*k+c] += m.At(i) * dense[int(m.Index[i])*k+c]
					}
				}
			}
			got, portable := make([]float64, len(want)+1), make([]float64, len(want))
			m.MultiplyRows(got, dense, base, 0, 77)
			m.MultiplyRows(got, dense, base, 77, m.Rows())
			m.multiplyRowsPortable(portable, dense, base, k, 0, m.Rows())
			if !floats.EqualApprox(got, append(want, 0), 1e-12) || !floats.EqualApprox(portable, want, 1e-12) {
				t.Fatalf("wrong product with %d columns", k)
			}
		}
	}
}

func TestBandsGiveTheBitsOfOneTranspose(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	m := randomMatrix(rng, 3*bandRows+7, 4)
	for _, m := range []Matrix{m, m.Presence()} {
		banded, whole := m.Transposed(), m.Transpose()
		if len(banded) != 3 {
			t.Fatalf("%d bands", len(banded))
		}
		for _, k := range []int{1, 3, 6, 34} {
			dense, want := randomDense(rng, m.Rows()*k), make([]float64, m.Cols*k)
			if whole.MultiplyRows(want, dense, make([]float64, k), 0, m.Cols); !slices.Equal(banded.Multiply(dense, k), want) {
				t.Errorf("the products with %d columns differ", k)
			}
		}
	}
}

func TestMultiplyNeverReadsOutOfRange(t *testing.T) {
	for name, m := range map[string]Matrix{
		"index too large": {Cols: 2, Start: []int{0, 1}, Index: []int32{2}},
		"negative index":  {Cols: 2, Start: []int{0, 1}, Index: []int32{-1}},
		"row too long":    {Cols: 2, Start: []int{0, 2}, Index: []int32{0}},
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no bounds error")
				}
			}()
			m.MultiplyRows(make([]float64, 4), make([]float64, 8), make([]float64, 4), 0, 1)
		})
	}
}

func TestTransposeTwiceIsIdentity(t *testing.T) {
	m := randomMatrix(rand.New(rand.NewPCG(2, 2)), 30, 17)
	back := m.Transpose().Transpose()
	if back.Cols != m.Cols || !slices.Equal(back.Start, m.Start) || !slices.Equal(back.Index, m.Index) || !slices.Equal(back.Value, m.Value) {
		t.Errorf("got %v, want %v", back, m)
	}
}

func TestLogMatchesPortable(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	x := []float64{0, 1, 2, 0.5, math.Sqrt2, math.MaxFloat64, math.SmallestNonzeroFloat64, 1e-310, 1 + 1e-15, 1 - 1e-15}
	for range 50_000 {
		x = append(x, math.Ldexp(1+rng.Float64(), rng.IntN(2090)-1070), 3*rng.Float64())
	}
	for n := len(x) - 3; n <= len(x); n++ {
		got, want := slices.Clone(x), slices.Clone(x)
		Log(got[:n])
		logPortable(want[:n])
		for i := range got {
			if !scalar.EqualWithinULP(got[i], want[i], 4) {
				t.Fatalf("log %v = %v, want %v", x[i], got[i], want[i])
			}
		}
	}
}

func TestSoftmaxMatchesPortable(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for trial := range 5000 {
		x := randomDense(rng, 1+trial%23)
		floats.Scale(math.Pow(10, 4*rng.Float64()-1), x)
		for i := range x {
			if rng.IntN(4) == 0 {
				x[i] = math.Inf(-1)
			}
		}
		beta := 1 / float64(1+trial%3)
		got, want := slices.Clone(x), slices.Clone(x)
		logSum := Softmax(got, beta)
		top, sum := softmaxPortable(want, beta)
		if !scalar.EqualWithinAbsOrRel(logSum, top+math.Log(sum)/beta, 1e-14, 1e-14) ||
			!floats.EqualFunc(got, want, func(a, b float64) bool { return scalar.EqualWithinULP(a, b, 12) }) {
			t.Fatalf("softmax of %v at β = %v is %v (%v), want %v", x, beta, got, logSum, want)
		}
	}
}
