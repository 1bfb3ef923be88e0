package corpus

import (
	"fmt"
	"slices"
)

// blockBytes is how much text a thread takes at a time. A smaller corpus starts no thread.
const blockBytes = 256 << 10

// A tally is the first pass of counting. It turns every document's tokens into numbers,
// before it is known which of them the vocabulary will keep, and in what order.
type tally struct {
	docs    int
	blocks  []block
	workers []*tallier
	words   []string // what each distinct token counts as; "" if the tokeniser drops it
	totals  []int    // how often each distinct token occurs
	stemmed bool     // whether several tokens may count as one word
}

// A block holds the tokens of consecutive documents, by its worker's numbers.
type block struct {
	from, to int
	worker   *tallier
	ids      []int32
	ends     []int // where each document's ids end
	err      error
}

// A tallier is the memory of one thread.
type tallier struct {
	scanner *scanner
	table   *table
	totals  []int
	shared  []int32 // the tally's number for each of this tallier's
	ids     []int32
}

func tallyDocuments(docs []Document, tokenizer Tokenizer) (*tally, error) {
	t := &tally{docs: len(docs), blocks: cutBlocks(docs), stemmed: tokenizer.Stem}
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
	w.ids = w.ids[:0]
	for d := b.from; d < b.to; d++ {
		if err := w.scanner.scan(&docs[d]); err != nil {
			b.err = fmt.Errorf("corpus: document %s %w", documentID(docs, d), err)
			return
		}
		w.ids = w.table.appendIDs(w.ids, w.scanner.text, w.scanner.spans)
		b.ends = append(b.ends, len(w.ids))
	}
	b.ids, w.totals = slices.Clone(w.ids), extend(w.totals, w.table.len())
	totals := w.totals
	for _, id := range b.ids {
		totals[id]++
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
			w.shared = all.appendIDs(w.shared, slices.Grow(w.table.text, keyBytes), w.table.spans)
		}
		t.totals = extend(t.totals, all.len())
		for id, total := range w.totals {
			t.totals[w.shared[id]] += total
		}
	}
	const batch = 4096
	text, spans := string(all.text), all.spans
	t.words = make([]string, len(spans))
	inParallel(len(t.workers), len(spans)/batch+1, func(_, b int) {
		for id := b * batch; id < min((b+1)*batch, len(spans)); id++ {
			t.words[id] = f.word(text[spans[id].from:spans[id].to])
		}
	})
}

// extend pads s with zeros to length n.
func extend[T any](s []T, n int) []T { return append(s, make([]T, n-len(s))...) }
