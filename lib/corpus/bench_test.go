package corpus_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/dataset"
	"github.com/emnb/emnb/lib/internal/need"
)

func documents(b *testing.B, archive string, read func() ([]corpus.Document, error)) []corpus.Document {
	need.Corpus(b, archive)
	docs, err := read()
	if err != nil {
		b.Fatal(err)
	}
	return docs
}

func vectorize(b *testing.B, docs []corpus.Document, opts corpus.Options) {
	size := 0
	for _, doc := range docs {
		size += len(doc.Text)
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := corpus.New(docs, opts); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkNewsgroupsVectorize(b *testing.B) {
	vectorize(b, documents(b, "20news-19997.tar.gz", dataset.NewsgroupsDocuments), dataset.NewsgroupsOptions())
}

func BenchmarkVectorize(b *testing.B) {
	news := documents(b, "20news-19997.tar.gz", dataset.NewsgroupsDocuments)
	sms := documents(b, "smsspamcollection.tar.gz", dataset.SMSDocuments)
	livedoor := documents(b, "livedoor.tar.gz", dataset.LivedoorDocuments)
	b.Run("PN", func(b *testing.B) { vectorize(b, dataset.PNDocuments(), corpus.Options{}) })
	b.Run("SMS", func(b *testing.B) { vectorize(b, sms, corpus.Options{}) })
	b.Run("Livedoor", func(b *testing.B) { vectorize(b, livedoor, corpus.Options{}) })
	b.Run("NewsgroupsDefault", func(b *testing.B) { vectorize(b, news, corpus.Options{}) })
	b.Run("NewsgroupsStemmed", func(b *testing.B) { vectorize(b, news, corpus.Options{Tokenizer: corpus.Tokenizer{Stem: true}}) })
	b.Run("NewsgroupsTenfold", func(b *testing.B) { vectorize(b, slices.Repeat(news, 10), dataset.NewsgroupsOptions()) })
	b.Run("MillionMessages", func(b *testing.B) {
		docs := make([]corpus.Document, 1_000_000)
		for d := range docs {
			docs[d] = corpus.Document{Label: sms[d%len(sms)].Label, Text: fmt.Sprint(sms[d%len(sms)].Text, " ref", d)}
		}
		vectorize(b, docs, corpus.Options{})
	})
}
