// Package corpus turns documents into the sparse word counts n(d,w) that every model reads.
//
// [New] builds a vocabulary from training documents, and [Corpus.Encode] counts new documents
// over the same vocabulary with the same [Tokenizer]. Methods never change a corpus: they return
// a new one, which may share memory with the old.
//
// Package load reads documents from files, and packages japanese and chinese add dictionary tokenisers.
package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// Unlabelled is the label of a document whose class is not known.
const Unlabelled = -1

// A Document is a text and its class.
type Document struct {
	ID     string   // its position, from 1, when empty
	Label  string   // empty when the class is not known
	Text   string   // UTF-8
	Tokens []string // ready-made tokens; when not nil they stand in for Text, neither split nor folded
}

// A Corpus is a collection of counted documents.
type Corpus struct {
	Counts     *Counts
	Vocabulary *Vocabulary
	Tokenizer  Tokenizer
	Classes    []string
	Labels     []int // for each document, an index into Classes or Unlabelled
	IDs        []string
	Dropped    int // tokens left uncounted because the vocabulary lacks them
}

// Options control [New]. The zero value keeps every word that the default tokeniser finds.
type Options struct {
	Tokenizer Tokenizer
	MinCount  int      // keep the words that occur at least this often
	MinDocs   int      // keep the words that occur in at least this many documents
	Classes   []string // the classes and their order; by default, the labels in order of first appearance
}

// New counts docs over the sorted vocabulary of their own words.
func New(docs []Document, opts Options) (*Corpus, error) {
	if len(docs) == 0 {
		return nil, errors.New("corpus: there are no documents")
	}
	if opts.MinCount < 0 || opts.MinDocs < 0 {
		return nil, fmt.Errorf("corpus: MinCount is %d and MinDocs is %d; neither may be negative", opts.MinCount, opts.MinDocs)
	}
	c := &Corpus{Tokenizer: opts.Tokenizer, Classes: slices.Clone(opts.Classes)}
	c.Tokenizer.Stop = slices.Clone(c.Tokenizer.Stop)
	if c.Tokenizer.Split == Words && allTokenized(docs) {
		c.Tokenizer.Split = Given
	}
	if err := c.identify(docs, opts.Classes == nil); err != nil {
		return nil, err
	}
	t, err := tallyDocuments(docs, c.Tokenizer)
	if err != nil {
		return nil, err
	}
	var columns []int32
	c.Vocabulary, columns, c.Dropped = t.newVocabulary(opts.MinCount)
	c.Counts = t.counts(columns, c.Vocabulary.Len())
	if opts.MinDocs > 1 {
		c = c.keepWords(c.Counts.wordsInAtLeast(opts.MinDocs))
	}
	if c.Vocabulary.Len() == 0 {
		return nil, errors.New("corpus: the vocabulary is empty: the documents have no words, or the tokeniser, MinCount and MinDocs removed them all")
	}
	return c, nil
}

// FromCounts makes a corpus from a table in which rows[d][w] counts words[w] in document d.
// The words keep their order. labels has one entry a row, or is nil when none is labelled.
// Text encoded by the result is split at white space and matched to words as it is.
func FromCounts(words []string, rows [][]float64, labels []string) (*Corpus, error) {
	if labels != nil && len(labels) != len(rows) {
		return nil, fmt.Errorf("corpus: %d labels for %d documents", len(labels), len(rows))
	}
	vocabulary, err := NewVocabulary(words)
	if err != nil {
		return nil, err
	}
	counts, err := NewCounts(len(words), rows)
	if err != nil {
		return nil, err
	}
	docs := make([]Document, len(rows))
	for d, label := range labels {
		docs[d].Label = label
	}
	c := &Corpus{Counts: counts, Vocabulary: vocabulary, Tokenizer: Tokenizer{Split: Spaces}}
	if err := c.identify(docs, true); err != nil {
		return nil, err
	}
	return c, nil
}

// Encode counts docs with the tokeniser, vocabulary and classes of c, which needs no other field.
// Tokens outside the vocabulary are left out, and counted in Dropped.
// The result holds plain counts, even if those of c were scaled or weighted.
func (c *Corpus) Encode(docs []Document) (*Corpus, error) {
	if c == nil || c.Vocabulary == nil {
		return nil, errors.New("corpus: there is no vocabulary to encode with")
	}
	e := &Corpus{Vocabulary: c.Vocabulary, Tokenizer: c.Tokenizer, Classes: c.Classes}
	if err := e.identify(docs, false); err != nil {
		return nil, err
	}
	t, err := tallyDocuments(docs, c.Tokenizer)
	if err != nil {
		return nil, err
	}
	var columns []int32
	columns, e.Dropped = t.columnsIn(c.Vocabulary)
	e.Counts = t.counts(columns, c.Vocabulary.Len())
	return e, nil
}

// EncodeText is [Corpus.Encode] for unlabelled texts.
func (c *Corpus) EncodeText(texts ...string) (*Corpus, error) {
	return c.Encode(Texts("", texts...))
}

// Texts returns one document for each text, all with the same label.
func Texts(label string, texts ...string) []Document {
	docs := make([]Document, len(texts))
	for d, text := range texts {
		docs[d] = Document{Label: label, Text: text}
	}
	return docs
}

// Docs returns the number of documents.
func (c *Corpus) Docs() int { return c.Counts.Docs() }

// Label returns the name of the class of document d, or "" if it is unlabelled.
func (c *Corpus) Label(d int) string {
	if c.Labels[d] == Unlabelled {
		return ""
	}
	return c.Classes[c.Labels[d]]
}

// ClassSizes returns N_c, the number of documents labelled with each class.
func (c *Corpus) ClassSizes() []int {
	sizes := make([]int, len(c.Classes))
	for _, label := range c.Labels {
		if label != Unlabelled {
			sizes[label]++
		}
	}
	return sizes
}

// Validate reports the first way in which the fields of c disagree.
// Only a corpus that was built or changed by hand can fail.
func (c *Corpus) Validate() error {
	if c == nil || c.Vocabulary == nil {
		return errors.New("corpus: the corpus is nil or has no vocabulary")
	}
	if err := c.Counts.Validate(); err != nil {
		return err
	}
	if c.Counts.Words != c.Vocabulary.Len() {
		return fmt.Errorf("corpus: the counts have %d words and the vocabulary has %d", c.Counts.Words, c.Vocabulary.Len())
	}
	if len(c.Labels) != c.Docs() || len(c.IDs) != c.Docs() {
		return fmt.Errorf("corpus: %d labels and %d IDs for %d documents", len(c.Labels), len(c.IDs), c.Docs())
	}
	for d, label := range c.Labels {
		if label < Unlabelled || label >= len(c.Classes) {
			return fmt.Errorf("corpus: document %s has label %d, but there are %d classes", c.IDs[d], label, len(c.Classes))
		}
	}
	return nil
}

// identify sets the IDs and labels of c. A new label adds a class if open is set, and is an error otherwise.
func (c *Corpus) identify(docs []Document, open bool) error {
	index := map[string]int{"": Unlabelled}
	for i, class := range c.Classes {
		if _, taken := index[class]; taken {
			return fmt.Errorf("corpus: class %q is empty or listed twice", class)
		}
		index[class] = i
	}
	c.Labels, c.IDs = make([]int, len(docs)), make([]string, len(docs))
	for d, doc := range docs {
		c.IDs[d] = documentID(docs, d)
		label, known := index[doc.Label]
		if !known {
			if !open {
				return fmt.Errorf("corpus: document %s has label %q, which is not among the classes %q", c.IDs[d], doc.Label, c.Classes)
			}
			label = len(c.Classes)
			index[doc.Label] = label
			c.Classes = append(c.Classes, doc.Label)
		}
		c.Labels[d] = label
	}
	return nil
}

func documentID(docs []Document, d int) string {
	if docs[d].ID != "" {
		return docs[d].ID
	}
	return strconv.Itoa(d + 1)
}

func allTokenized(docs []Document) bool {
	return !slices.ContainsFunc(docs, func(doc Document) bool { return doc.Tokens == nil && doc.Text != "" })
}
