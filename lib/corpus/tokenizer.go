package corpus

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
)

// A Tokenizer says how text becomes tokens: split it, drop short tokens and stop words, then stem.
// The zero value suits English, Japanese and Chinese.
//
// It holds only settings, the stop words included, so a saved model records all of it.
type Tokenizer struct {
	Split     Splitter `json:"split,omitempty"`
	MinLength int      `json:"minLength,omitempty"` // drop tokens of fewer characters
	Stop      []string `json:"stop,omitempty"`      // tokens to drop, such as EnglishStopWords()
	Stem      bool     `json:"stem,omitempty"`      // apply the Snowball English stemmer
}

// A Splitter names a way to cut text into tokens.
type Splitter string

const (
	// Words applies NFKC and case folding, and keeps the Unicode words (UAX #29) that have a letter or digit.
	// A run of Han and kana gives its overlapping pairs of characters, or itself if it has only one.
	Words Splitter = ""
	// Alphabetic keeps the runs of the letters A to Z, in lower case, as the classic experiments do.
	Alphabetic Splitter = "alphabetic"
	// Spaces cuts at white space and changes nothing, for text that another tool has tokenised.
	Spaces Splitter = "spaces"
	// Given marks a corpus built from Document.Tokens. It refuses text, which it could only cut differently.
	Given Splitter = "given"
	// Kagome cuts Japanese by the IPA dictionary. The program must import package japanese.
	Kagome Splitter = "kagome-ipa"
	// GSE cuts Chinese by gse's dictionary. The program must import package chinese.
	GSE Splitter = "gse"
)

// Tokenize returns the tokens of text, in order.
func (t Tokenizer) Tokenize(text string) ([]string, error) {
	s, err := newScanner(t)
	if err != nil {
		return nil, err
	}
	if err := s.scan(&Document{Text: text}); err != nil {
		return nil, fmt.Errorf("corpus: the text %w", err)
	}
	return t.filter().tokens(s), nil
}

// Equal reports whether t and other have the same settings.
func (t Tokenizer) Equal(other Tokenizer) bool {
	return t.Split == other.Split && t.MinLength == other.MinLength && t.Stem == other.Stem && slices.Equal(t.Stop, other.Stop)
}

// Validate reports settings that no program could follow.
func (t Tokenizer) Validate() error {
	if t.MinLength < 0 {
		return fmt.Errorf("corpus: the tokeniser's MinLength is %d", t.MinLength)
	}
	if _, known := splitterNames[t.Split]; !known {
		return fmt.Errorf("corpus: unknown tokeniser %q; use corpus.Words, Alphabetic, Spaces, Given, Kagome or GSE", string(t.Split))
	}
	return nil
}

var splitterNames = map[Splitter]string{
	Words:      "Unicode words and CJK bigrams",
	Alphabetic: "runs of the letters a to z",
	Spaces:     "split at white space",
	Given:      "ready-made tokens",
	Kagome:     "Japanese words (kagome, IPA dictionary)",
	GSE:        "Chinese words (gse)",
}

// String describes the settings in words.
func (t Tokenizer) String() string {
	name, known := splitterNames[t.Split]
	if !known {
		name = string(t.Split)
	}
	parts := []string{name}
	if t.MinLength > 1 {
		parts = append(parts, fmt.Sprintf("at least %d characters", t.MinLength))
	}
	if len(t.Stop) > 0 {
		parts = append(parts, fmt.Sprintf("%d stop words", len(t.Stop)))
	}
	if t.Stem {
		parts = append(parts, "stemmed")
	}
	return strings.Join(parts, ", ")
}

// A filter is the part of a Tokenizer that follows splitting. It looks at one token alone,
// so counting applies it once to each distinct token.
type filter struct {
	minLength int
	stop      map[string]bool
	stem      bool
}

func (t Tokenizer) filter() filter {
	f := filter{minLength: t.MinLength, stop: make(map[string]bool, len(t.Stop)), stem: t.Stem}
	folds := t.Split != Spaces && t.Split != Given
	for _, word := range t.Stop {
		f.stop[word] = true
		if folds {
			f.stop[string(appendFolded(nil, word))] = true
		}
	}
	return f
}

// word returns what token counts as, or "" if it is dropped.
func (f filter) word(token string) string {
	if f.stop[token] || f.minLength > 1 && utf8.RuneCountInString(token) < f.minLength {
		return ""
	}
	// The stemmer would also put the token in lower case and cut suffixes off other languages.
	if f.stem && strings.Trim(token, "abcdefghijklmnopqrstuvwxyz'") == "" {
		return english.Stem(token, true)
	}
	return token
}

// tokens returns the words of the document that s scanned last.
func (f filter) tokens(s *scanner) []string {
	text := string(s.text)
	words := make([]string, 0, len(s.spans))
	for _, span := range s.spans {
		if word := f.word(text[span.from:span.to]); word != "" {
			words = append(words, word)
		}
	}
	return words
}
