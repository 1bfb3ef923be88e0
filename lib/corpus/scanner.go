package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/emnb/emnb/lib/corpus/internal/dictionary"
)

// A scanner cuts one document at a time into tokens, reusing its memory.
type scanner struct {
	split  Splitter
	cut    dictionary.Cutter
	text   []byte // the normalised document; at least keyBytes of capacity follow it
	spans  []span // the tokens, as ranges of text
	normal []byte
}

type span struct{ from, to int }

func errNotUTF8() error { return errors.New("is not UTF-8") }

func newScanner(t Tokenizer) (*scanner, error) {
	if err := t.Validate(); err != nil {
		return nil, err
	}
	s := &scanner{split: t.Split}
	var err error
	switch t.Split {
	case Kagome:
		s.cut, err = loadDictionary(dictionary.Japanese, t.Split, "japanese")
	case GSE:
		s.cut, err = loadDictionary(dictionary.Chinese, t.Split, "chinese")
	}
	return s, err
}

func loadDictionary(load func() (dictionary.Cutter, error), split Splitter, pkg string) (dictionary.Cutter, error) {
	if load == nil {
		return nil, fmt.Errorf(`corpus: the %s tokeniser is not in this program; add import _ "github.com/emnb/emnb/lib/corpus/%s"`, split, pkg)
	}
	return load()
}

// scan sets s.text and s.spans. Its error completes a sentence about the document.
func (s *scanner) scan(doc *Document) error {
	s.text, s.spans = s.text[:0], s.spans[:0]
	switch {
	case doc.Tokens != nil:
		for _, token := range doc.Tokens {
			if !utf8.ValidString(token) {
				return errNotUTF8()
			}
			s.add(token)
		}
	case !utf8.ValidString(doc.Text):
		return errNotUTF8()
	case s.split == Words:
		s.scanWords(doc.Text)
	case s.split == Alphabetic:
		s.scanASCII(doc.Text)
	case s.split == Spaces:
		for token := range strings.FieldsSeq(doc.Text) {
			s.add(token)
		}
	case s.cut != nil:
		s.scanByDictionary(doc.Text)
	case doc.Text != "":
		return errors.New("has no tokens, and the corpus was built from ready-made ones; cut it the same way and pass Document.Tokens")
	}
	s.text = slices.Grow(s.text, keyBytes)
	return nil
}

func (s *scanner) add(token string) {
	s.spans = append(s.spans, span{len(s.text), len(s.text) + len(token)})
	s.text = append(s.text, token...)
}

func (s *scanner) scanByDictionary(text string) {
	s.normal = appendFolded(s.normal[:0], text)
	for line := range strings.Lines(string(s.normal)) {
		for _, token := range s.cut(line) {
			if strings.ContainsFunc(token, isLetterOrNumber) {
				s.add(strings.TrimSpace(token))
			}
		}
	}
}
