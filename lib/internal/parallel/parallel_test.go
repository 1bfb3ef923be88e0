package parallel

import (
	"runtime"
	"slices"
	"testing"
)

func TestForCoversEachIndexOnce(t *testing.T) {
	for _, n := range []int{0, 1, 7, 1000} {
		for _, work := range []int{0, 3 * blockWork, 1 << 40} {
			visits := make([]int, n)
			For(n, work, func(lo, hi int) {
				for i := lo; i < hi; i++ {
					visits[i]++
				}
			})
			if !slices.Equal(visits, slices.Repeat([]int{1}, n)) {
				t.Errorf("n = %d, work = %d: visits %v", n, work, visits)
			}
		}
	}
}

func TestSumIgnoresCoreCount(t *testing.T) {
	harmonic := func(cores int) float64 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return Sum(100_000, 1<<30, func(lo, hi int) (sum float64) {
			for i := lo; i < hi; i++ {
				sum += 1 / float64(i+1)
			}
			return sum
		})
	}
	if one, many := harmonic(1), harmonic(7); one != many {
		t.Errorf("%v on one core, %v on seven", one, many)
	}
}
