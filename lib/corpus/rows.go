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
	sorters := make([]rowSorter, len(t.workers))
	inParallel(len(sorters), len(t.blocks), func(worker, b int) { sorters[worker].sortBlock(&t.blocks[b], words) })

	n := &Counts{Words: words, Start: make([]int, t.docs+1)}
	for _, b := range t.blocks {
		for i, end := range b.ends {
			n.Start[b.from+i+1] = n.Start[b.from] + end
		}
	}
	n.Word, n.Value = make([]int32, n.Start[t.docs]), make([]float64, n.Start[t.docs])
	inParallel(len(sorters), len(t.blocks), func(_, b int) {
		at := n.Start[t.blocks[b].from]
		for i, e := range t.blocks[b].entries {
			n.Word[at+i], n.Value[at+i] = e.id, float64(e.count)
		}
	})
	return n
}

// A rowSorter sorts a long row by setting a bit for each column and reading the bits in order.
// All of it is zero between rows.
type rowSorter struct {
	counts  []int32
	columns []uint64
	groups  []uint64 // a bit for each element of columns that is not zero
	short   []uint64
}

// sortBlock replaces the token numbers of b by columns, in place. It leaves out the tokens
// that have no column, and adds up those that share one.
func (s *rowSorter) sortBlock(b *block, words int) {
	s.counts, s.columns, s.groups = extend(s.counts, words), extend(s.columns, words/64+1), extend(s.groups, words/4096+1)
	columns := b.worker.shared
	sorted, from := b.entries[:0], 0
	for i, to := range b.ends {
		row, kept := b.entries[from:to], 0
		for _, e := range row {
			e.id = columns[e.id]
			row[kept] = e
			kept += int(uint32(^e.id) >> 31) // 1 unless the column is -1, without a branch
		}
		if 8*kept < len(s.groups) {
			sorted = s.appendByComparing(sorted, row[:kept])
		} else {
			sorted = s.appendByBits(sorted, row[:kept])
		}
		from, b.ends[i] = to, len(sorted)
	}
	b.entries = sorted
}

func (s *rowSorter) appendByBits(sorted, row []entry) []entry {
	for _, e := range row {
		s.counts[e.id] += e.count
		s.columns[e.id>>6] |= 1 << (e.id & 63)
		s.groups[e.id>>12] |= 1 << (e.id >> 6 & 63)
	}
	for g, group := range s.groups {
		for ; group != 0; group &= group - 1 {
			i := g<<6 + bits.TrailingZeros64(group)
			for set := s.columns[i]; set != 0; set &= set - 1 {
				w := i<<6 + bits.TrailingZeros64(set)
				sorted = append(sorted, entry{int32(w), s.counts[w]})
				s.counts[w] = 0
			}
			s.columns[i] = 0
		}
		s.groups[g] = 0
	}
	return sorted
}

// appendByComparing serves rows that are short beside the vocabulary, whose bits would take long to read.
func (s *rowSorter) appendByComparing(sorted, row []entry) []entry {
	s.short = s.short[:0]
	for _, e := range row {
		s.short = append(s.short, uint64(e.id)<<32|uint64(e.count))
	}
	slices.Sort(s.short)
	for i, packed := range s.short {
		if i > 0 && packed>>32 == s.short[i-1]>>32 {
			sorted[len(sorted)-1].count += int32(packed)
		} else {
			sorted = append(sorted, entry{int32(packed >> 32), int32(packed)})
		}
	}
	return sorted
}
