package japanese_test

import (
	"fmt"

	"github.com/emnb/emnb/lib/corpus"
	_ "github.com/emnb/emnb/lib/corpus/japanese"
)

func Example() {
	fmt.Println(corpus.Tokenizer{Split: corpus.Kagome}.Tokenize("Don't ＧＯ 猫が好き。ｶﾞｽ"))
	// Output: [don t go 猫 が 好き ガス] <nil>
}
