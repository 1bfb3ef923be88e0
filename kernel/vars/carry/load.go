package carry

import (
	"cmp"
	"os"
	"reflect"
	"slices"
	"unsafe"
)

// loader rebuilds a group from its image. It reports failure by panicking with a *LoadError.
type loader struct {
	*state
	*image
	places     []place // by region
	last       int     // the region found last
	shapeTypes []reflect.Type
	files      map[string]*mapping
	types      map[uint64]reflect.Type
	tables     map[[2]reflect.Type]unsafe.Pointer
	visited    map[run]uint64 // where each run begins
	maps       map[uint64]reflect.Value
	queue      []func()
	entries    []func() // fill the maps, once their keys are whole
}

// place is where a region was stored, and where it now lives.
type place struct{ stored, live unsafe.Pointer }

func (s *state) loadGroup(name string, members []root) (err error) {
	current := members[0].Name
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case *LoadError:
			problem.Name, err = current, problem
		default:
			panic(problem)
		}
	}()
	file, err := os.ReadFile(join(s.dir, name))
	check(err)
	im, err := decodeImage(file)
	check(err)
	l := &loader{
		state: s, image: im, places: make([]place, len(im.regions)),
		files: map[string]*mapping{}, types: map[uint64]reflect.Type{}, tables: map[[2]reflect.Type]unsafe.Pointer{},
		visited: map[run]uint64{}, maps: map[uint64]reflect.Value{},
	}
	for _, shape := range im.shapes {
		l.shapeTypes = append(l.shapeTypes, decodeShape(&decoder{data: []byte(shape)}))
	}
	for _, r := range members {
		l.pin(r)
	}
	for _, r := range members {
		current = r.Name
		l.follow(r.Address, r.typ, 1)
		for len(l.queue) > 0 {
			next := l.queue[len(l.queue)-1]
			l.queue = l.queue[:len(l.queue)-1]
			next()
		}
	}
	for _, fill := range l.entries {
		fill()
	}
	return nil
}

func check(err error) {
	if err != nil {
		panic(&LoadError{Reason: err.Error()})
	}
}

// pin makes a variable the home of its region, so that pointers to it stay so.
func (l *loader) pin(r root) {
	if r.typ.Size() == 0 {
		return
	}
	i := l.find(r.Address, r.typ.Size())
	if l.regions[i].size != uint64(r.typ.Size()) {
		check(errDamaged)
	}
	l.places[i] = place{l.storedAt(&l.regions[i]), r.at}
	if l.regions[i].shape == 0 {
		copy(r.extent().bytes(), extent{l.places[i].stored, r.typ.Size()}.bytes())
	}
}

// find returns the index of the region that holds size bytes at an address.
func (l *loader) find(address uint64, size uintptr) int {
	holds := func(i int) bool {
		if i < 0 || i >= len(l.regions) {
			return false
		}
		r := &l.regions[i]
		return address >= r.address && uint64(size) <= r.size && address-r.address <= r.size-uint64(size)
	}
	if !holds(l.last) {
		after, _ := slices.BinarySearchFunc(l.regions, address+1, func(r storedRegion, a uint64) int { return cmp.Compare(r.address, a) })
		if l.last = after - 1; !holds(l.last) {
			check(errDamaged)
		}
	}
	return l.last
}

// locate returns the place of size bytes at an address, making their region if need be.
func (l *loader) locate(address uint64, size uintptr) place {
	i := l.find(address, size)
	r, p := &l.regions[i], &l.places[i]
	if p.live == nil {
		p.stored = l.storedAt(r)
		if p.live = p.stored; r.shape != 0 {
			t := l.shapeTypes[r.shape-1]
			p.live = allocate(t, int(r.size/uint64(t.Size())))
		}
	}
	return p.add(uintptr(address - r.address))
}

func (p place) add(offset uintptr) place {
	return place{unsafe.Add(p.stored, offset), unsafe.Add(p.live, offset)}
}

func (l *loader) storedAt(r *storedRegion) unsafe.Pointer {
	data := l.data
	if r.file != "" {
		if l.files[r.file] == nil {
			mapped, err := mapFile(join(l.dir, r.file))
			check(err)
			l.files[r.file] = &mapping{file: r.file, data: mapped, text: r.text}
			l.mappings = append(l.mappings, l.files[r.file])
		}
		data = l.files[r.file].data
	}
	if r.offset+r.size > uint64(len(data)) {
		check(errDamaged)
	}
	return unsafe.Pointer(&data[r.offset])
}

// follow returns the pointer that a reference stands for, and sees that
// the count values of type t behind it get restored.
func (l *loader) follow(ref uint64, t reflect.Type, count int) unsafe.Pointer {
	elem, count := elements(t, count)
	size := uintptr(count) * elem.size
	switch {
	case ref == 0:
		return nil
	case size == 0:
		return nowhere
	case ref&symbolRef != 0:
		return l.anchor(ref, size)
	}
	p := l.locate(ref, size)
	if l.regions[l.last].shape == 0 {
		return p.live
	}
	key := runOf(uintptr(ref), elem, count)
	if known, ok := l.visited[key]; ok {
		if known <= ref {
			return p.live
		}
		count = int((known - ref) / uint64(elem.size))
	}
	l.visited[key] = ref
	l.queue = append(l.queue, func() { l.restore(p, elem, count) })
	return p.live
}
