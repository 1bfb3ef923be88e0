package corpus

import (
	"fmt"
)

// Window returns up to width tokens on each side of tokens[at], without that token itself.
// It is empty if at is out of range or width is not positive.
func Window(tokens []string, at, width int) []string {
	window := []string{}
	if at < 0 || at >= len(tokens) || width <= 0 {
		return window
	}
	window = append(window, tokens[at-min(width, at):at]...)
	after := tokens[at+1:]
	return append(window, after[:min(width, len(after))]...)
}

// Contexts returns a document for each occurrence of word in docs: the [Window] around it,
// with the label of the document that it came from. Build the corpus with zero [Options],
// since the tokeniser has already done its work.
func (t Tokenizer) Contexts(docs []Document, word string, width int) ([]Document, error) {
	if width < 1 {
		return nil, fmt.Errorf("corpus: the context width is %d; it must be at least 1", width)
	}
	s, err := newScanner(t)
	if err != nil {
		return nil, err
	}
	query := Document{Text: word}
	if t.Split == Given {
		query.Tokens = []string{word}
	}
	if err := s.scan(&query); err != nil {
		return nil, fmt.Errorf("corpus: the word %q %w", word, err)
	}
	f := t.filter()
	target := f.tokens(s)
	if len(target) != 1 {
		return nil, fmt.Errorf("corpus: the tokeniser turns %q into %q, not into one token", word, target)
	}
	var contexts []Document
	for d := range docs {
		if err := s.scan(&docs[d]); err != nil {
			return nil, fmt.Errorf("corpus: document %s %w", documentID(docs, d), err)
		}
		tokens := f.tokens(s)
		for at, token := range tokens {
			if token == target[0] {
				id := fmt.Sprintf("%s:%d", documentID(docs, d), at+1)
				contexts = append(contexts, Document{ID: id, Label: docs[d].Label, Tokens: Window(tokens, at, width)})
			}
		}
	}
	if contexts == nil {
		return nil, fmt.Errorf("corpus: no document contains %q", target[0])
	}
	return contexts, nil
}
