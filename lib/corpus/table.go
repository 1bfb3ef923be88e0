package corpus

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
)

// keyBytes is the size of a table's keys. Shorter tokens are compared as two integers.
const keyBytes = 16

// A table numbers distinct tokens in order of arrival. It does the work of a map[string]int32
// in a fraction of the time, which is most of the time that counting takes.
type table struct {
	slots []slot
	seed  key
	long  map[string]int32 // the tokens that do not fit a key
	text  []byte           // the tokens, end to end
	ends  []int
}

// A key is a token padded with zeros, with its length in the last byte.
type key struct{ low, high uint64 }

type slot struct {
	key key
	id  int32
}

// keyMasks[n] keeps the first n bytes of a key.
var keyMasks = func() (masks [keyBytes]key) {
	for n := range masks {
		masks[n] = key{1<<(8*n) - 1, 1<<(8*max(n-8, 0)) - 1}
	}
	return masks
}()

func newTable() *table {
	// The seed decides only where keys lie, so that no text is slow every time.
	return &table{slots: make([]slot, 64), seed: key{rand.Uint64(), rand.Uint64()}, long: map[string]int32{}}
}

func (t *table) len() int { return len(t.ends) }

// appendIDs appends the number of each span of text, which must have keyBytes of spare capacity.
func (t *table) appendIDs(ids []int32, text []byte, spans []span) []int32 {
	for _, span := range spans {
		n := uint(span.to - span.from)
		if n-1 >= keyBytes-1 {
			ids = append(ids, t.longID(text[span.from:span.to]))
			continue
		}
		raw := text[span.from : span.from+keyBytes]
		k := key{
			binary.LittleEndian.Uint64(raw) & keyMasks[n].low,
			binary.LittleEndian.Uint64(raw[8:])&keyMasks[n].high | uint64(n)<<56,
		}
		s := t.find(k)
		id := s.id
		if s.key.high == 0 {
			id = t.insert(s, k, raw[:n])
		}
		ids = append(ids, id)
	}
	return ids
}

// find returns the slot that holds k, or the empty one where it belongs.
func (t *table) find(k key) *slot {
	hi, lo := bits.Mul64(k.low^t.seed.low, k.high^t.seed.high)
	for i := (hi ^ lo) * 0x9e3779b97f4a7c15 >> 32; ; i++ {
		if s := &t.slots[i&uint64(len(t.slots)-1)]; s.key == k || s.key.high == 0 {
			return s
		}
	}
}

func (t *table) insert(empty *slot, k key, token []byte) int32 {
	id := t.store(token)
	*empty = slot{k, id}
	if old := t.slots; 2*(t.len()-len(t.long)) > len(old) {
		t.slots = make([]slot, 4*len(old))
		for _, s := range old {
			if s.key.high != 0 {
				*t.find(s.key) = s
			}
		}
	}
	return id
}

func (t *table) longID(token []byte) int32 {
	id, known := t.long[string(token)]
	if !known {
		id = t.store(token)
		t.long[string(token)] = id
	}
	return id
}

func (t *table) store(token []byte) int32 {
	t.text = append(t.text, token...)
	t.ends = append(t.ends, len(t.text))
	return int32(t.len() - 1)
}

// spans returns the range of t.text that each token takes.
func (t *table) spans() []span {
	spans := make([]span, t.len())
	from := 0
	for id, to := range t.ends {
		spans[id], from = span{from, to}, to
	}
	return spans
}
