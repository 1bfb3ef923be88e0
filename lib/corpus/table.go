package corpus

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// keyBytes is the size of a table's keys. Shorter tokens are compared as two integers.
const keyBytes = 16

// A table numbers distinct tokens in order of arrival. It does the work of a map[string]int32
// in a fraction of the time, which is most of the time that counting takes.
type table struct {
	slots []int32 // 1 + a token's number, or 0; open addressing
	keys  []key   // by number. Common tokens arrive early, so theirs share cache lines
	seed  key
	long  map[string]int32 // the tokens that do not fit a key
	text  []byte           // the tokens, end to end
	spans []span           // their ranges of text
	batch [256]key
}

// A key is a token padded with zeros, with 1 + its length in the last byte.
type key struct{ low, high uint64 }

// keyMasks[n] keeps the first n bytes of a key. The last serves every token that is too long.
var keyMasks = func() (masks [keyBytes + 1]key) {
	for n := range keyBytes {
		masks[n] = key{1<<(8*n) - 1, 1<<(8*max(n-8, 0)) - 1}
	}
	return masks
}()

func newTable() *table {
	// The seed decides only where keys lie, so that no text is slow every time.
	return &table{slots: make([]int32, 64), seed: key{rand.Uint64(), rand.Uint64()}, long: map[string]int32{}}
}

func (t *table) len() int { return len(t.keys) }

// appendIDs appends the number of each span of text, which must have keyBytes of spare capacity.
func (t *table) appendIDs(ids []int32, text []byte, spans []span) []int32 {
	ids = slices.Grow(ids, len(spans))
	for batch := range slices.Chunk(spans, len(t.batch)) {
		t.number(ids[len(ids):len(ids)+len(batch)], text, batch)
		ids = ids[:len(ids)+len(batch)]
	}
	return ids
}

// number first tries each token's own slot. Those loops are short and have no branch that waits
// for memory, so the cache misses overlap. Only the few tokens that they leave are looked up one by one.
func (t *table) number(ids []int32, text []byte, spans []span) {
	keys, slots, seed := t.batch[:len(spans)], t.slots, t.seed
	for i, span := range spans {
		n := min(uint(span.to-span.from), keyBytes)
		raw := (*[keyBytes]byte)(text[span.from : span.from+keyBytes])
		k := key{
			binary.LittleEndian.Uint64(raw[:8]) & keyMasks[n].low,
			binary.LittleEndian.Uint64(raw[8:])&keyMasks[n].high | uint64(n+1)<<56,
		}
		keys[i], ids[i] = k, int32(k.hash(seed)&(len(slots)-1))
	}
	for i, slot := range ids {
		ids[i] = slots[slot] - 1
	}
	if known := t.keys; len(known) > 0 {
		for i, id := range ids {
			found := known[id&^(id>>31)] // number 0 stands in for -1, which stays -1 either way
			differs := (found.low ^ keys[i].low) | (found.high ^ keys[i].high)
			ids[i] = id | int32(int64(differs|-differs)>>63)
		}
	}
	for i, id := range ids {
		if id < 0 {
			ids[i] = t.id(keys[i], text[spans[i].from:spans[i].to])
		}
	}
}

func (t *table) id(k key, token []byte) int32 {
	if len(token) >= keyBytes {
		return t.longID(token)
	}
	slot := t.find(k)
	if *slot == 0 {
		return t.insert(slot, k, token)
	}
	return *slot - 1
}

func (k key) hash(seed key) int {
	hi, lo := bits.Mul64(k.low^seed.low, k.high^seed.high)
	return int((hi ^ lo) * 0x9e3779b97f4a7c15 >> 32)
}

// find returns the slot that holds k, or the empty one where it belongs.
func (t *table) find(k key) *int32 {
	for i := k.hash(t.seed); ; i++ {
		if slot := &t.slots[i&(len(t.slots)-1)]; *slot == 0 || t.keys[*slot-1] == k {
			return slot
		}
	}
}

func (t *table) insert(empty *int32, k key, token []byte) int32 {
	id := t.store(k, token)
	*empty = id + 1
	if 2*t.len() > len(t.slots) {
		t.slots = make([]int32, 1<<bits.Len(uint(4*t.len())))
		for id, k := range t.keys {
			if k != (key{}) {
				*t.find(k) = int32(id + 1)
			}
		}
	}
	return id
}

func (t *table) longID(token []byte) int32 {
	id, known := t.long[string(token)]
	if !known {
		id = t.store(key{}, token)
		t.long[string(token)] = id
	}
	return id
}

func (t *table) store(k key, token []byte) int32 {
	if n := t.len(); n == cap(t.keys) { // append would grow by only a quarter, and copy five times as much
		t.keys, t.spans, t.text = slices.Grow(t.keys, n+8), slices.Grow(t.spans, n+8), slices.Grow(t.text, len(t.text))
	}
	t.keys, t.spans = append(t.keys, k), append(t.spans, span{len(t.text), len(t.text) + len(token)})
	t.text = append(t.text, token...)
	return int32(t.len() - 1)
}
