package dataset

import "github.com/emnb/emnb/lib/corpus"

// The queries of the textbook examples.
const (
	PNQuery         = "good good bad boring"
	PNWithFineQuery = "bad bad boring boring fine"
	ChinaQuery      = "Chinese Chinese Chinese Tokyo Japan"
)

// PNDocuments returns the three positive and three negative reviews of Takamura,
// 言語処理のための機械学習入門, section 4.2.
func PNDocuments() []corpus.Document {
	return append(
		corpus.Texts("P", "good bad good good", "exciting exciting", "good good exciting boring"),
		corpus.Texts("N", "bad boring boring boring", "bad good bad", "bad bad boring exciting")...)
}

// PNWithFineDocuments returns [PNDocuments] with "fine" at the end of the first, a word that class N never uses.
// This variant is reconstructed from the figures in slides on the book.
func PNWithFineDocuments() []corpus.Document {
	docs := PNDocuments()
	docs[0].Text += " fine"
	return docs
}

// ChinaDocuments returns the training set of Manning, Raghavan and Schütze,
// Introduction to Information Retrieval, table 13.1.
func ChinaDocuments() []corpus.Document {
	return append(
		corpus.Texts("China", "Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao"),
		corpus.Texts("other", "Tokyo Japan Chinese")...)
}

// PN counts [PNDocuments]. The classes are P and N; the words are bad, boring, exciting and good.
func PN() *corpus.Corpus { return countExample(PNDocuments()) }

// PNWithFine counts [PNWithFineDocuments]. The words are bad, boring, exciting, fine and good.
func PNWithFine() *corpus.Corpus { return countExample(PNWithFineDocuments()) }

// China counts [ChinaDocuments]. The classes are China and other; the words are in lower case.
func China() *corpus.Corpus { return countExample(ChinaDocuments()) }

func countExample(docs []corpus.Document) *corpus.Corpus {
	c, err := corpus.New(docs, corpus.Options{})
	if err != nil {
		panic(err) // the examples are constants
	}
	return c
}
