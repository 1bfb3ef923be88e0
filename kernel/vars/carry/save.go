package carry

import (
	"slices"
	"unsafe"
)

// packer builds the image of a group.
type packer struct {
	*state
	image
	next        uint64 // the first free address
	symbolIndex map[Symbol]uint64
	shapeIndex  map[*layout]int
	strings     stringPool
}

func (s *state) saveGroup(g *group) error {
	p := &packer{state: s, next: firstAddress, symbolIndex: map[Symbol]uint64{}, shapeIndex: map[*layout]int{}}
	var inline uint64
	for _, r := range g.regions {
		if !r.large() {
			inline += aligned(uint64(r.size))
		}
	}
	p.data, p.regions = make([]byte, 0, inline), make([]storedRegion, 0, len(g.regions)+1)
	for _, r := range g.regions {
		if err := p.place(r); err != nil {
			return err
		}
	}
	p.strings.begin(p)
	for i, r := range g.regions {
		for _, n := range r.nodes {
			if !r.large() {
				p.patch(n, unsafe.Pointer(&p.data[p.regions[i].offset+uint64(n.start()-r.start())]))
			}
		}
	}
	text, err := p.strings.finish(p)
	if err != nil {
		return err
	}
	name, err := writeFile(s.dir, p.header(), p.data, text)
	if err != nil {
		return err
	}
	var files []string
	for _, r := range p.regions {
		if r.file != "" {
			files = append(files, r.file)
		}
	}
	for _, member := range g.members {
		member.Group, member.Files, member.Address = name, files, member.node.address()
	}
	return nil
}

func (r *region) large() bool { return r.cover == nil && r.size >= largeRegion }

func (n *node) address() uint64 { return n.region.address + uint64(n.start()-n.region.start()) }

// place gives a region its address and copies its bytes.
func (p *packer) place(r *region) (err error) {
	stored := storedRegion{size: uint64(r.size)}
	if r.large() {
		stored.file, stored.offset, err = p.storeLarge(r.extent)
	} else {
		stored.offset = uint64(len(p.data))
		p.data = pad(append(p.data, r.bytes()...))
	}
	if r.cover != nil {
		if p.shapeIndex[r.cover] == 0 {
			var e encoder
			encodeShape(&e, r.cover.typ)
			p.shapes = append(p.shapes, string(e.data))
			p.shapeIndex[r.cover] = len(p.shapes)
		}
		stored.shape = p.shapeIndex[r.cover]
	}
	r.address = p.addRegion(stored)
	return err
}

func (p *packer) addRegion(r storedRegion) (address uint64) {
	r.address = p.next
	p.next += aligned(r.size)
	p.regions = append(p.regions, r)
	return r.address
}

// patch turns the pointers in the copy of a node into references.
func (p *packer) patch(n *node, copied unsafe.Pointer) {
	for _, l := range n.links {
		if l.slot != noSlot {
			*(*uint64)(unsafe.Add(copied, l.slot)) = p.reference(l)
		}
	}
	if !slices.ContainsFunc(n.elem.slots, func(s slot) bool { return s.kind == stringSlot || s.kind == clockSlot || s.kind == arraySlot }) {
		return
	}
	n.elem.each(0, n.own, func(s *slot, offset uintptr) {
		switch from, to := unsafe.Add(n.at, offset), unsafe.Add(copied, offset); s.kind {
		case stringSlot:
			p.strings.add(*(*string)(from), (*storedString)(to))
		case clockSlot:
			moveClock(to, from, processStart)
		}
	})
}

func (p *packer) reference(l link) uint64 {
	switch {
	case l.to != nil:
		return l.to.address() + uint64(l.offset)
	case l.symbol == nil:
		return emptyRef
	}
	index, ok := p.symbolIndex[*l.symbol]
	if !ok {
		index = uint64(len(p.symbols))
		p.symbolIndex[*l.symbol] = index
		p.symbols = append(p.symbols, *l.symbol)
	}
	return symbolRef | index<<offsetBits | uint64(l.offset)
}
