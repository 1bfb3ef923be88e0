package corpus

import (
	"encoding/json"
	"fmt"
	"slices"
	"sort"
	"strings"
)

// A Vocabulary numbers distinct words from 0. Its JSON form is the list of words.
type Vocabulary struct {
	// The words lie end to end in one string, so that a large vocabulary
	// holds no pointers to collect or to carry from cell to cell.
	text   string
	ends   []int
	sorted []int32 // the words' numbers in sorted order; nil when that is their own order
}

// NewVocabulary numbers words in the order given.
func NewVocabulary(words []string) (*Vocabulary, error) {
	v := packVocabulary(words)
	for rank := 1; rank < v.Len(); rank++ {
		if word := v.Word(v.ranked(rank)); word == v.Word(v.ranked(rank-1)) {
			return nil, fmt.Errorf("corpus: the vocabulary lists %q twice", word)
		}
	}
	return v, nil
}

func packVocabulary(words []string) *Vocabulary {
	v := &Vocabulary{text: strings.Join(words, ""), ends: make([]int, len(words))}
	end := 0
	for w, word := range words {
		end += len(word)
		v.ends[w] = end
	}
	if !slices.IsSorted(words) {
		v.sorted = make([]int32, len(words))
		for w := range v.sorted {
			v.sorted[w] = int32(w)
		}
		slices.SortFunc(v.sorted, func(a, b int32) int { return strings.Compare(words[a], words[b]) })
	}
	return v
}

// Len returns |V|.
func (v *Vocabulary) Len() int { return len(v.ends) }

// Word returns word number w.
func (v *Vocabulary) Word(w int) string {
	if w == 0 {
		return v.text[:v.ends[0]]
	}
	return v.text[v.ends[w-1]:v.ends[w]]
}

// Words returns all the words, in order.
func (v *Vocabulary) Words() []string {
	words := make([]string, v.Len())
	for w := range words {
		words[w] = v.Word(w)
	}
	return words
}

// Index returns the number of word and true, or -1 and false if v lacks it.
func (v *Vocabulary) Index(word string) (int, bool) {
	rank, found := sort.Find(v.Len(), func(rank int) int { return strings.Compare(word, v.Word(v.ranked(rank))) })
	if !found {
		return -1, false
	}
	return v.ranked(rank), true
}

// Equal reports whether v and other have the same words in the same order.
func (v *Vocabulary) Equal(other *Vocabulary) bool {
	return v == other || v != nil && other != nil && v.text == other.text && slices.Equal(v.ends, other.ends)
}

// String lists the words as fmt prints a slice.
func (v *Vocabulary) String() string { return fmt.Sprint(v.Words()) }

// MarshalJSON writes the list of words.
func (v *Vocabulary) MarshalJSON() ([]byte, error) { return json.Marshal(v.Words()) }

// UnmarshalJSON reads a list of distinct words.
func (v *Vocabulary) UnmarshalJSON(data []byte) error {
	var words []string
	if err := json.Unmarshal(data, &words); err != nil {
		return err
	}
	read, err := NewVocabulary(words)
	if err != nil {
		return err
	}
	*v = *read
	return nil
}

func (v *Vocabulary) ranked(rank int) int {
	if v.sorted == nil {
		return rank
	}
	return int(v.sorted[rank])
}
