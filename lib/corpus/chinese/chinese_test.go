package chinese_test

import (
	"fmt"

	"github.com/emnb/emnb/lib/corpus"
	_ "github.com/emnb/emnb/lib/corpus/chinese"
)

func Example() {
	fmt.Println(corpus.Tokenizer{Split: corpus.GSE}.Tokenize("我喜欢自然语言和Ｇｏ。電腦"))
	// Output: [我 喜欢 自然语言 和 go 電腦] <nil>
}
