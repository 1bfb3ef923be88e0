package carry

import (
	"encoding/binary"
	"errors"
)

// The standard codecs would add more to the link of each cell than all the rest of this package.

var errDamaged = errors.New("the saved values are damaged")

type encoder struct{ data []byte }

func (e *encoder) number(n uint64) { e.data = binary.AppendUvarint(e.data, n) }

func (e *encoder) text(s string) {
	e.number(uint64(len(s)))
	e.data = append(e.data, s...)
}

func (e *encoder) flag(b bool) {
	if b {
		e.number(1)
	} else {
		e.number(0)
	}
}

func encodeList[T any](e *encoder, list []T, encode func(T)) {
	e.number(uint64(len(list)))
	for _, item := range list {
		encode(item)
	}
}

// decoder reads what an encoder wrote. After an error it returns zeros.
type decoder struct {
	data []byte
	err  error
}

func (d *decoder) number() uint64 {
	n, width := binary.Uvarint(d.data)
	if width <= 0 {
		d.data, d.err = nil, errDamaged
		return 0
	}
	d.data = d.data[width:]
	return n
}

// count reads a number of items, each of which takes at least a byte.
func (d *decoder) count() int {
	n := d.number()
	if n > uint64(len(d.data)) {
		d.data, d.err = nil, errDamaged
		return 0
	}
	return int(n)
}

func (d *decoder) text() string {
	n := d.count()
	s := string(d.data[:n])
	d.data = d.data[n:]
	return s
}

func (d *decoder) flag() bool { return d.number() != 0 }

func decodeList[T any](d *decoder, decode func() T) []T {
	list := make([]T, d.count())
	for i := range list {
		list[i] = decode()
	}
	return list
}
