package corpus

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// blockBytes is how much text a thread takes at a time. A smaller corpus starts no thread.
const blockBytes = 256 << 10

// A tally is the first pass of counting. It counts every document's tokens by number,
// before it is known which of them the vocabulary will keep, and in what order.
type tally struct {
	docs    int
	blocks  []block
	workers []*tallier
	words   []string // what each distinct token counts as; "" if the tokeniser drops it
	totals  []int    // how often each distinct token occurs
}

// A block holds the counts of consecutive documents, by its worker's numbers.
type block struct {
	from, to int
	worker   *tallier
	entries  []entry
	ends     []int // where each document's entries end
	err      error
}

type entry struct{ id, count int32 }

// A tallier is the memory of one thread.
type tallier struct {
	scanner *scanner
	table   *table
	totals  []int
	shared  []int32 // the tally's number for each of this tallier's
	counts  []int32 // of the current document; all zero between documents
	ids     []int32
	entries []entry
}

func tallyDocuments(docs []Document, tokenizer Tokenizer) (*tally, error) {
	t := &tally{docs: len(docs), blocks: cutBlocks(docs)}
	for range workersFor(len(t.blocks)) {
		s, err := newScanner(tokenizer)
		if err != nil {
			return nil, err
		}
		t.workers = append(t.workers, &tallier{scanner: s, table: newTable()})
	}
	inParallel(len(t.workers), len(t.blocks), func(worker, b int) { t.workers[worker].count(docs, &t.blocks[b]) })
	for _, b := range t.blocks {
		if b.err != nil {
			return nil, b.err
		}
	}
	t.merge(tokenizer.filter())
	return t, nil
}

func cutBlocks(docs []Document) []block {
	var blocks []block
	from, size := 0, 0
	for d := range docs {
		size += len(docs[d].Text) + 8*len(docs[d].Tokens) + 1
		if size >= blockBytes || d == len(docs)-1 {
			blocks = append(blocks, block{from: from, to: d + 1})
			from, size = d+1, 0
		}
	}
	return blocks
}

func (w *tallier) count(docs []Document, b *block) {
	b.worker, b.ends = w, make([]int, 0, b.to-b.from)
	w.entries = w.entries[:0]
	for d := b.from; d < b.to; d++ {
		if err := w.scanner.scan(&docs[d]); err != nil {
			b.err = fmt.Errorf("corpus: document %s %w", documentID(docs, d), err)
			return
		}
		w.ids = w.table.appendIDs(w.ids[:0], w.scanner.text, w.scanner.spans)
		w.countIDs()
		b.ends = append(b.ends, len(w.entries))
	}
	b.entries = slices.Clone(w.entries)
}

// countIDs adds an entry for each distinct number in w.ids.
func (w *tallier) countIDs() {
	w.counts, w.totals = extend(w.counts, w.table.len()), extend(w.totals, w.table.len())
	ids, counts, distinct := w.ids, w.counts, 0
	for _, id := range ids {
		ids[distinct] = id
		distinct += int(uint32(counts[id]-1) >> 31) // 1 on the first sight, without a branch
		counts[id]++
	}
	for _, id := range ids[:distinct] {
		w.entries = append(w.entries, entry{id, counts[id]})
		w.totals[id] += int(counts[id])
		counts[id] = 0
	}
}

// merge gives the workers' tokens common numbers, and applies the filter to each.
func (t *tally) merge(f filter) {
	all := t.workers[0].table
	for _, w := range t.workers {
		w.shared = make([]int32, 0, w.table.len())
		if w.table == all {
			for id := range all.len() {
				w.shared = append(w.shared, int32(id))
			}
		} else {
			w.shared = all.appendIDs(w.shared, slices.Grow(w.table.text, keyBytes), w.table.spans())
		}
		t.totals = extend(t.totals, all.len())
		for id, total := range w.totals {
			t.totals[w.shared[id]] += total
		}
	}
	const batch = 4096
	text, spans := string(all.text), all.spans()
	t.words = make([]string, len(spans))
	inParallel(len(t.workers), len(spans)/batch+1, func(_, b int) {
		for id := b * batch; id < min((b+1)*batch, len(spans)); id++ {
			t.words[id] = f.word(text[spans[id].from:spans[id].to])
		}
	})
}

// newVocabulary sorts the words that occur at least minCount times.
// It also returns each token's column, or -1, and the number of tokens that were too rare.
func (t *tally) newVocabulary(minCount int) (v *Vocabulary, columns []int32, dropped int) {
	type candidate struct {
		prefix uint64 // settles most comparisons without reading the word
		id     int
	}
	columns = make([]int32, len(t.words))
	candidates := make([]candidate, 0, len(t.words))
	for id, word := range t.words {
		columns[id] = -1
		if word != "" {
			var prefix [8]byte
			copy(prefix[:], word)
			candidates = append(candidates, candidate{binary.BigEndian.Uint64(prefix[:]), id})
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		if a.prefix != b.prefix {
			return cmp.Compare(a.prefix, b.prefix)
		}
		return strings.Compare(t.words[a.id], t.words[b.id])
	})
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

// extend pads s with zeros to length n.
func extend[T any](s []T, n int) []T { return append(s, make([]T, n-len(s))...) }
