// Package japanese cuts Japanese text into words with kagome and the IPA dictionary.
//
// Importing it makes [corpus.Kagome] work, as importing image/png makes PNG files work:
//
//	import _ "github.com/emnb/emnb/lib/corpus/japanese"
//
// A program that loads a model made with that tokeniser needs the import too, and gets an error without it.
// The dictionary is loaded on first use.
package japanese

import (
	"sync"

	"github.com/ikawaha/kagome-dict/ipa"
	"github.com/ikawaha/kagome/v2/tokenizer"

	"github.com/emnb/emnb/lib/corpus/internal/dictionary"
)

func init() { dictionary.Japanese = sync.OnceValues(load) }

func load() (dictionary.Cutter, error) {
	// The shrunk dictionary lacks only the words' features, which cutting does not use.
	t, err := tokenizer.New(ipa.DictShrink(), tokenizer.OmitBosEos())
	if err != nil {
		return nil, err
	}
	return t.Wakati, nil
}
