package corpus

import (
	"math/bits"
	"slices"
)

// counts is the second pass of counting: it moves each token's count to its column, and sorts the rows.
// It uses up the tally.
func (t *tally) counts(columns []int32, words int) *Counts {
	for _, w := range t.workers {
		for id, shared := range w.shared {
			w.shared[id] = columns[shared]
		}
	}
	n := &Counts{Words: words, Start: make([]int, t.docs+1)}
	writers := make([]rowWriter, len(t.workers))
	for i := range writers {
		writers[i] = rowWriter{counts: make([]int32, words), columns: make([]uint64, words/64+1), groups: make([]uint64, words/4096+1)}
	}
	inParallel(len(writers), len(t.blocks), func(worker, b int) { writers[worker].measure(&t.blocks[b], n.Start[1:]) })
	for d := range t.docs {
		n.Start[d+1] += n.Start[d]
	}
	for _, w := range writers {
		clear(w.counts)
	}
	n.Word, n.Value = make([]int32, n.Start[t.docs]), make([]float64, n.Start[t.docs])
	inParallel(len(writers), len(t.blocks), func(worker, b int) { writers[worker].write(&t.blocks[b], n) })
	return n
}

// A rowWriter sorts a long row by setting a bit for each column and reading the bits in order.
type rowWriter struct {
	counts  []int32
	columns []uint64
	groups  []uint64 // a bit for each element of columns that is not zero
}

// measure replaces the token numbers of b by columns, without the tokens that have none,
// and sets sizes[d] to the number of distinct words in document d. It scribbles on r.counts.
func (r *rowWriter) measure(b *block, sizes []int) {
	ids, columns, lastSeen := b.ids, b.worker.shared, r.counts
	for i, id := range ids {
		ids[i] = columns[id]
	}
	from, kept := 0, 0
	for i, to := range b.ends {
		first, mark, size := kept, int32(b.from+i+1), 0
		for _, w := range ids[from:to] {
			ids[kept] = w
			kept += int(uint32(^w) >> 31) // 1 unless w is -1, without a branch
		}
		for _, w := range ids[first:kept] {
			size += int(uint32(-(lastSeen[w] ^ mark)) >> 31) // 1 unless they are equal
			lastSeen[w] = mark
		}
		from, b.ends[i], sizes[b.from+i] = to, kept, size
	}
}

func (r *rowWriter) write(b *block, n *Counts) {
	from := 0
	for i, to := range b.ends {
		words, values := n.Row(b.from + i)
		if tokens := b.ids[from:to]; 8*len(tokens) < len(r.groups) {
			writeByComparing(words, values, tokens)
		} else {
			r.writeByBits(words, values, tokens)
		}
		from = to
	}
}

// writeByBits needs all of r to be zero, and leaves it so.
func (r *rowWriter) writeByBits(words []int32, values []float64, tokens []int32) {
	counts, columns, groups := r.counts, r.columns, r.groups
	for _, w := range tokens {
		counts[w]++
		columns[w>>6] |= 1 << (w & 63)
		groups[w>>12] |= 1 << (w >> 6 & 63)
	}
	n := 0
	for g, group := range groups {
		for ; group != 0; group &= group - 1 {
			i := g<<6 + bits.TrailingZeros64(group)
			for set := columns[i]; set != 0; set &= set - 1 {
				words[n] = int32(i<<6 + bits.TrailingZeros64(set))
				n++
			}
			columns[i] = 0
		}
		groups[g] = 0
	}
	for i, w := range words {
		values[i], counts[w] = float64(counts[w]), 0
	}
}

// writeByComparing serves rows that are short beside the vocabulary, whose bits would take long to read.
func writeByComparing(words []int32, values []float64, tokens []int32) {
	slices.Sort(tokens)
	n := -1
	for i, w := range tokens {
		if i == 0 || w != tokens[i-1] {
			n++
			words[n] = w
		}
		values[n]++
	}
}
