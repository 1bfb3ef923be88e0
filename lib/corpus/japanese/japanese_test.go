package japanese_test

import (
	"fmt"

	"github.com/emnb/emnb/lib/corpus"
	_ "github.com/emnb/emnb/lib/corpus/japanese"
)

func Example() {
	fmt.Println(corpus.Tokenizer{Split: corpus.Kagome}.Tokenize("猫が好きです。ｶﾞｽとＧｏ言語"))
	// Output: [猫 が 好き です ガス と go 言語] <nil>
}
