// Package chinese cuts simplified and traditional Chinese into words with gse.
//
// Importing it makes [corpus.GSE] work, as importing image/png makes PNG files work:
//
//	import _ "github.com/emnb/emnb/lib/corpus/chinese"
//
// A program that loads a model made with that tokeniser needs the import too, and gets an error without it.
// The dictionary is loaded on first use.
package chinese

import (
	"sync"

	"github.com/go-ego/gse"

	"github.com/emnb/emnb/lib/corpus/internal/dictionary"
)

func init() { dictionary.Chinese = sync.OnceValues(load) }

func load() (dictionary.Cutter, error) {
	segmenter := &gse.Segmenter{SkipLog: true}
	if err := segmenter.LoadDictEmbed("zh"); err != nil {
		return nil, err
	}
	return func(text string) []string { return segmenter.Cut(text) }, nil
}
