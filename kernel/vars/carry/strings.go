package carry

import (
	"cmp"
	"slices"
	"unsafe"
)

// longString is the length from which strings that overlap are stored once.
const longString = 64

type storedString struct{ address, size uint64 }

// stringPool gathers the strings of a group. They never change, so sharing one
// does not join two groups, and one that came from a file stays in that file.
type stringPool struct {
	kept    []keptText
	address uint64
	text    []byte
	long    []pendingString
}

// keptText is a file of strings that was loaded.
type keptText struct {
	extent
	region int
	start  uint64
	used   bool
}

type pendingString struct {
	extent
	stored *storedString
}

// begin reserves addresses for the loaded files of strings. New strings come after them.
func (sp *stringPool) begin(p *packer) {
	for _, m := range p.mappings {
		if m.text {
			start := p.addRegion(storedRegion{size: uint64(len(m.data)), file: m.file, text: true})
			sp.kept = append(sp.kept, keptText{extent: extentOf(m.data), region: len(p.regions) - 1, start: start})
		}
	}
	sp.address = p.next
}

func (sp *stringPool) add(s string, stored *storedString) {
	*stored = storedString{size: uint64(len(s))}
	if s == "" {
		return
	}
	e := extent{unsafe.Pointer(unsafe.StringData(s)), uintptr(len(s))}
	for i := range sp.kept {
		if k := &sp.kept[i]; k.contains(e) {
			stored.address, k.used = k.start+uint64(e.start()-k.extent.start()), true
			return
		}
	}
	if len(s) >= longString {
		sp.long = append(sp.long, pendingString{e, stored})
		return
	}
	stored.address = sp.address + uint64(len(sp.text))
	sp.text = append(sp.text, s...)
}

// finish adds the region of new strings, and returns what of it follows the image's data.
func (sp *stringPool) finish(p *packer) (inline []byte, err error) {
	sp.addLong()
	for _, k := range slices.Backward(sp.kept) {
		if !k.used {
			p.regions = slices.Delete(p.regions, k.region, k.region+1)
		}
	}
	stored := storedRegion{size: uint64(len(sp.text)), text: true}
	if len(sp.text) >= largeRegion {
		stored.file, err = writeFile(p.dir, sp.text)
	} else {
		stored.offset, inline = uint64(len(p.data)), sp.text
	}
	p.addRegion(stored)
	return inline, err
}

func (sp *stringPool) addLong() {
	slices.SortFunc(sp.long, func(a, b pendingString) int { return cmp.Compare(a.start(), b.start()) })
	var end uintptr // of the memory whose copy ends the text
	for _, s := range sp.long {
		end = max(end, s.start())
		s.stored.address = sp.address + uint64(len(sp.text)) - uint64(end-s.start())
		if s.end() > end {
			sp.text = append(sp.text, s.bytes()[end-s.start():]...)
			end = s.end()
		}
	}
}
