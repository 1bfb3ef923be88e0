package corpus

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

// scanASCII adds the tokens of text in lower case. Bytes outside ASCII separate tokens.
//
// A loop over bytes mispredicts a branch at every token. This one classifies eight bytes
// at once into a bit mask, and reads the edges of the tokens off the mask.
func (s *scanner) scanASCII(text string) {
	base, padded := len(s.text), len(text)&^63+64
	s.text = append(slices.Grow(s.text, padded), text...)
	lower := s.text[base : base+padded]
	clear(lower[len(text):])

	first := len(s.spans)
	opened, closed := first, first
	var inside uint64
	for at := 0; at < padded; at += 64 {
		mask := foldBlock((*[64]byte)(lower[at:]), s.split == Words)
		before := mask<<1 | inside
		starts, ends := mask&^before, before&^mask
		inside = mask >> 63

		// Four at a time, past the last if need be, so that the loop's length is easy to predict.
		s.spans = slices.Grow(s.spans[:opened], 40)
		from, to := s.spans[opened:opened+40], s.spans[closed:closed+40]
		opened, closed = opened+bits.OnesCount64(starts), closed+bits.OnesCount64(ends)
		for offset := base + at; starts|ends != 0; from, to = from[4:], to[4:] {
			_, _ = from[3], to[3]
			from[0].from, starts = lowest(starts, offset)
			from[1].from, starts = lowest(starts, offset)
			from[2].from, starts = lowest(starts, offset)
			from[3].from, starts = lowest(starts, offset)
			to[0].to, ends = lowest(ends, offset)
			to[1].to, ends = lowest(ends, offset)
			to[2].to, ends = lowest(ends, offset)
			to[3].to, ends = lowest(ends, offset)
		}
	}
	s.spans = s.spans[:opened]
	if s.split == Words {
		s.spans = s.spans[:first+len(joinWords(s.text, s.spans[first:]))]
	}
}

// lowest returns the position of the lowest bit of mask, and mask without it.
func lowest(mask uint64, offset int) (int, uint64) {
	return offset + bits.TrailingZeros64(mask), mask & (mask - 1)
}

// foldBlock puts block in lower case, and returns a bit for each letter,
// and for each digit and underscore too if words is set.
func foldBlock(block *[64]byte, words bool) (mask uint64) {
	for i := 0; i < 64; i += 8 {
		x := binary.LittleEndian.Uint64(block[i : i+8])
		found := between(x|0x20*eachByte, 'a', 'z')
		binary.LittleEndian.PutUint64(block[i:i+8], x|found>>2)
		if words {
			found |= between(x, '0', '9') | between(x, '_', '_')
		}
		// The product gathers the eight high bits in the top byte.
		mask = mask>>8 | found*0x0002040810204081&(0xff<<56)
	}
	return mask
}

// between sets the high bit of each byte of x that lies in [low, high], for high < 128.
func between(x, low, high uint64) uint64 {
	y := x &^ highBits
	return (y + (128-low)*eachByte) &^ (y + (127-high)*eachByte) &^ x & highBits
}

// joinWords applies the rules of UAX #29 that keep "don't" and "3.14" whole, in place,
// and drops runs of underscores.
func joinWords(text []byte, runs []span) []span {
	words := runs[:0]
	for _, run := range runs {
		if last := len(words) - 1; last >= 0 && words[last].to+1 == run.from && joins(text[run.from-2], text[run.from-1], text[run.from]) {
			words[last].to = run.to
		} else if text[run.from] != '_' || slices.ContainsFunc(text[run.from:run.to], func(b byte) bool { return b != '_' }) {
			words = append(words, run)
		}
	}
	return words
}

func joins(before, mark, after byte) bool {
	letters, digits := before >= 'a' && after >= 'a', before <= '9' && after <= '9'
	switch mark {
	case '.', '\'':
		return letters || digits
	case ':':
		return letters
	case ',', ';':
		return digits
	}
	return false
}

// asciiPrefix returns the number of leading bytes of text that are ASCII.
func asciiPrefix(text string) int {
	i := 0
	for i+8 <= len(text) && binary.LittleEndian.Uint64([]byte(text[i:i+8]))&highBits == 0 {
		i += 8
	}
	for i < len(text) && text[i] < 0x80 {
		i++
	}
	return i
}
