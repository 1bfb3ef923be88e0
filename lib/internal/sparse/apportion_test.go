package sparse

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func withinRelative(tolerance float64) func(a, b float64) bool {
	return func(a, b float64) bool { return a == b || math.Abs(a-b) <= tolerance*math.Abs(b) }
}

func TestApportionMatchesThePortableForm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		width := Width(rapid.IntRange(1, 70).Draw(t, "k"))
		m := Matrix{Cols: rapid.SampledFrom([]int{1, 7, 30, 2500}).Draw(t, "columns"), Start: []int{0}}
		for range 4 {
			density := rng.Float64()
			for j := range m.Cols {
				if rng.Float64() < density {
					m.Index, m.Value = append(m.Index, int32(j)), append(m.Value, 0.1+rng.Float64())
				}
			}
			m.Start = append(m.Start, len(m.Index))
		}
		dense := func(rows int) []float64 {
			x := make([]float64, rows*width)
			for i := range x {
				x[i] = []float64{0, 1e-110, 1, 1}[rng.IntN(4)] * rng.Float64()
			}
			return x
		}
		own, other := dense(m.Rows()), dense(m.Cols)
		want, wantLog := make([]float64, len(own)), 0.0
		for r := range m.Rows() {
			totals := make([]float64, m.Start[r+1]-m.Start[r])
			m.apportionRowPortable(r, want[r*width:][:width], own[r*width:][:width], other, make([]float64, width), totals)
			for i, total := range totals {
				wantLog += m.Value[m.Start[r]+i] * math.Log(total)
			}
		}
		gotLog := m.ApportionLog(own, own, other, width)
		if !slices.EqualFunc(own, want, withinRelative(1e-12)) || !withinRelative(1e-9)(gotLog, wantLog) {
			t.Fatalf("got %v and %v, want %v and %v", own, gotLog, want, wantLog)
		}
	})
}

func TestApportionByHand(t *testing.T) {
	m := Matrix{Cols: 3, Start: []int{0, 3}, Index: []int32{0, 1, 2}, Value: []float64{8, 5, 9}}
	own := []float64{1, 3, 1e-200, 0}
	m.Apportion(own, own, []float64{1, 1, 1, 0 /**/, 2, 0, 0, 0 /**/, 0, 0, 0, 7}, 4)
	if want := []float64{2 + 5, 6, Floor, 0}; !slices.Equal(own, want) {
		t.Errorf("got %v, want %v", own, want)
	}
}

func TestPower(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		beta := rapid.Float64Range(1e-3, 1).Draw(t, "beta")
		x := append(rapid.SliceOf(rapid.Float64Range(1e-300, 1e300)).Draw(t, "x"), 0, 1)
		got := make([]float64, len(x))
		NewPower(beta).Apply(got, x)
		for i, v := range x {
			// math.Pow itself loses about |log v| units of rounding.
			if want := math.Pow(v, beta); !withinRelative(2e-15*(1+math.Abs(math.Log(v+1e-300))))(got[i], want) {
				t.Fatalf("%v^%v = %v, want %v", v, beta, got[i], want)
			}
		}
	})
}
