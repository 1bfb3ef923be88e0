package load_test

import (
	"fmt"

	"github.com/emnb/emnb/lib/corpus/load"
	"github.com/emnb/emnb/lib/show"
)

func ExampleCorpus() {
	c := show.Must(load.Corpus("testdata/survey.xlsx", load.Options{}))
	fmt.Println(c.Classes, c.Labels, c.Vocabulary)
	// Output: [pos neg] [0 1 -1] [good label no very が嫌 嫌い 猫が]
}
