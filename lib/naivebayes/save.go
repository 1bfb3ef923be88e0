package naivebayes

import (
	"fmt"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/internal/modelfile"
)

const fileKind = "naivebayes"

type fileSettings struct {
	Options Options  `json:"options"`
	Classes []string `json:"classes"`
}

// Save writes the model with its vocabulary and tokeniser settings. A failed write leaves an older file as it was.
func (m *Model) Save(path string) error {
	if err := modelfile.CheckText("class", m.stats.Classes); err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return modelfile.Save(path, modelfile.File{
		Kind: fileKind, Vocabulary: m.vocabulary, Tokenizer: m.tokenizer,
		Settings: fileSettings{m.options, m.stats.Classes},
		Arrays:   map[string][]float64{"documents": m.stats.Documents, "words": m.stats.Words},
	})
}

// Load reads a model that [Model.Save] wrote.
func Load(path string) (*Model, error) {
	var s fileSettings
	f, err := modelfile.Load(path, fileKind, &s)
	if err != nil {
		return nil, err
	}
	stats := Statistics{Classes: s.Classes, Documents: f.Arrays["documents"], Words: f.Arrays["words"]}
	m, err := Estimate(&corpus.Corpus{Vocabulary: f.Vocabulary, Tokenizer: f.Tokenizer}, stats, s.Options)
	if err != nil {
		return nil, fmt.Errorf("loading %s: %w", path, err)
	}
	return m, nil
}
