package carry

// image is a saved group. Its regions lie in an address space of their own, and
// each word that held a pointer now holds a reference.
type image struct {
	symbols []Symbol
	shapes  []string
	regions []storedRegion // by address
	data    []byte
}

// A reference is zero for nil, emptyRef, an address, or symbolRef with a symbol's index and an offset.
const (
	emptyRef     = 1
	firstAddress = 16
	symbolRef    = 1 << 63
	offsetBits   = 32
)

type storedRegion struct {
	address, size uint64
	shape         int    // 1 + its index, or 0 for a region without pointers
	file          string // "" for a region in the image's data
	offset        uint64 // in the file or the data
	text          bool   // it holds strings, so nothing writes to it
}

// header encodes all but the data, and is padded so that the data after it is aligned.
func (im *image) header() []byte {
	var e encoder
	encodeList(&e, im.symbols, e.symbol)
	encodeList(&e, im.shapes, e.text)
	encodeList(&e, im.regions, func(r storedRegion) {
		e.number(r.address)
		e.number(r.size)
		e.number(uint64(r.shape))
		e.text(r.file)
		e.number(r.offset)
		e.flag(r.text)
	})
	return pad(e.data)
}

func decodeImage(file []byte) (*image, error) {
	d := &decoder{data: file}
	im := &image{
		symbols: decodeList(d, d.symbol),
		shapes:  decodeList(d, d.text),
		regions: decodeList(d, func() storedRegion {
			return storedRegion{d.number(), d.number(), int(d.number()), d.text(), d.number(), d.flag()}
		}),
	}
	if start := aligned(uint64(len(file) - len(d.data))); d.err == nil && start <= uint64(len(file)) {
		im.data = file[start:]
		return im, nil
	}
	return nil, errDamaged
}

func aligned(n uint64) uint64 { return (n + 7) &^ 7 }

func pad(b []byte) []byte {
	return append(b, make([]byte, aligned(uint64(len(b)))-uint64(len(b)))...)
}
