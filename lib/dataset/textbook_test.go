package dataset_test

import (
	"fmt"

	"github.com/emnb/emnb/lib/dataset"
)

func ExamplePN() {
	c := dataset.PN()
	fmt.Println(c.Classes, c.Labels, c.Vocabulary)
	fmt.Println(c.Counts.Dense())
	// Output:
	// [P N] [0 0 0 1 1 1] [bad boring exciting good]
	// [[1 0 0 3] [0 0 2 0] [0 1 1 2] [1 3 0 0] [2 0 0 1] [2 1 1 0]]
}

func ExamplePNWithFine() {
	query, _ := dataset.PNWithFine().EncodeText(dataset.PNWithFineQuery + " indeed")
	fmt.Println(query.Vocabulary, query.Counts.Dense(), query.Dropped)
	// Output: [bad boring exciting fine good] [[2 2 0 1 0]] 1
}

func ExampleChina() {
	c := dataset.China()
	fmt.Println(c.Classes, c.ClassSizes(), c.Vocabulary, c.Counts.WordTotals())
	// Output: [China other] [3 1] [beijing chinese japan macao shanghai tokyo] [1 6 1 1 1 1]
}
