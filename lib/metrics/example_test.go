package metrics_test

import (
	"fmt"

	"github.com/emnb/emnb/lib/metrics"
)

func ExampleMatchClusters() {
	truth := []int{0, 0, 0, 1, 1}
	clusters := []int{1, 1, 0, 0, 0}
	m, err := metrics.MatchClusters(truth, clusters)
	fmt.Println(m.Class, m.Accuracy, err)
	// Output: [1 0] 0.8 <nil>
}

func ExampleBreakeven() {
	// Two documents are relevant, and two tie for second place.
	fmt.Println(metrics.Breakeven([]float64{3, 2, 2, 1}, []bool{true, true, false, false}))
	// Output: 0.75 <nil>
}

func ExampleSummarize() {
	fmt.Println(metrics.Summarize([]float64{0.64, 0.66, 0.68}).Percent())
	// Output: 66.0 ± 2.0
}

func ExampleNewConfusion() {
	m, _ := metrics.NewConfusion([]int{0, 0, 0, 1}, []int{0, 0, 1, 1}, []string{"ham", "spam"})
	fmt.Println(m)
	// Output:
	// Confusion matrix
	// true ↓ predicted →  ham  spam  precision  recall
	// ------------------  ---  ----  ---------  ------
	// ham                   2     1     100.0%   66.7%
	// spam                  0     1      50.0%  100.0%
	// Accuracy 75.0%, macro F1 73.3%
}
