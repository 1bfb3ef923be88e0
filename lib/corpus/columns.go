package corpus

import (
	"encoding/binary"
	"slices"
	"strings"
)

// newVocabulary sorts the words that occur at least minCount times.
// It also returns each token's column, or -1, and the number of tokens that were too rare.
func (t *tally) newVocabulary(minCount int) (v *Vocabulary, columns []int32, dropped int) {
	columns = slices.Repeat([]int32{-1}, len(t.words))
	candidates := make([]candidate, 0, len(t.words))
	for id, word := range t.words {
		switch {
		case word == "":
		case !t.stemmed && t.totals[id] < minCount:
			dropped += t.totals[id]
		default:
			var prefix [8]byte
			copy(prefix[:], word)
			candidates = append(candidates, candidate{binary.BigEndian.Uint64(prefix[:]), id})
		}
	}
	t.sort(candidates)
	words := make([]string, 0, len(candidates))
	for len(candidates) > 0 {
		// Several tokens count as one word when they share a stem.
		first, same, total := candidates[0], 0, 0
		for ; same < len(candidates) && candidates[same].prefix == first.prefix && t.words[candidates[same].id] == t.words[first.id]; same++ {
			total += t.totals[candidates[same].id]
		}
		if total < minCount {
			dropped += total
		} else {
			for _, c := range candidates[:same] {
				columns[c.id] = int32(len(words))
			}
			words = append(words, t.words[first.id])
		}
		candidates = candidates[same:]
	}
	return packVocabulary(words), columns, dropped
}

// A candidate is a token that may enter the vocabulary.
type candidate struct {
	prefix uint64 // the first bytes of its word
	id     int
}

// sort orders candidates by word. A radix sort on the prefixes leaves only a few short runs to compare.
func (t *tally) sort(candidates []candidate) {
	byWord := func(a, b candidate) int { return strings.Compare(t.words[a.id], t.words[b.id]) }
	if len(candidates) < 256 {
		slices.SortFunc(candidates, byWord)
		return
	}
	from, to := candidates, make([]candidate, len(candidates))
	for shift := 0; shift < 64; shift += 8 {
		var next [256]int
		for _, c := range from {
			next[byte(c.prefix>>shift)]++
		}
		start := 0
		for digit, n := range next {
			next[digit], start = start, start+n
		}
		for _, c := range from {
			to[next[byte(c.prefix>>shift)]] = c
			next[byte(c.prefix>>shift)]++
		}
		from, to = to, from
	}
	for len(candidates) > 1 {
		same := 1
		for same < len(candidates) && candidates[same].prefix == candidates[0].prefix {
			same++
		}
		slices.SortFunc(candidates[:same], byWord)
		candidates = candidates[same:]
	}
}

// columnsIn returns each token's column in v, or -1, and the number of tokens that v lacks.
func (t *tally) columnsIn(v *Vocabulary) (columns []int32, dropped int) {
	columns = make([]int32, len(t.words))
	for id, word := range t.words {
		columns[id] = -1
		if word == "" {
			continue
		}
		if w, known := v.Index(word); known {
			columns[id] = int32(w)
		} else {
			dropped += t.totals[id]
		}
	}
	return columns, dropped
}
