package corpus_test

import (
	"fmt"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/show"
)

func Example() {
	docs := append(corpus.Texts("P", "Good, good fun"), corpus.Texts("N", "No fun")...)
	c := show.Must(corpus.New(docs, corpus.Options{}))
	fmt.Println(c)
	fmt.Println(show.Must(c.EncodeText("good clean fun")))
	// Output:
	// 2 documents, 2 classes, 3 words
	// document  class  fun  good  no
	// --------  -----  ---  ----  --
	//        1  P        1     2   0
	//        2  N        1     0   1
	// 1 document, 2 classes, 3 words
	// document  class  fun  good  no
	// --------  -----  ---  ----  --
	//        1           1     1   0
	// Not in the vocabulary, and so not counted: 1 token.
}

func ExampleTokenizer_Contexts() {
	docs := corpus.Texts("money", "Bank loans fell, said the central bank on Monday")
	for _, context := range show.Must(corpus.Tokenizer{}.Contexts(docs, "bank", 2)) {
		fmt.Println(context.ID, context.Label, context.Tokens)
	}
	// Output:
	// 1:1 money [loans fell]
	// 1:7 money [the central on monday]
}
