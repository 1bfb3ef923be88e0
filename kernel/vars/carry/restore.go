package carry

import (
	"reflect"
	"unsafe"
)

// restore copies count values from their stored place, turning references into pointers.
func (l *loader) restore(p place, elem *layout, count int) {
	elem.each(0, count, func(s *slot, offset uintptr) {
		p := p.add(offset)
		switch s.kind {
		case plainSlot:
			copy(extent{p.live, s.size}.bytes(), extent{p.stored, s.size}.bytes())
		case clockSlot:
			moveClock(p.live, p.stored, -processStart)
		case stringSlot:
			if stored := (*storedString)(p.stored); stored.size > 0 {
				*(*string)(p.live) = unsafe.String((*byte)(l.locate(stored.address, uintptr(stored.size)).live), stored.size)
			}
		case pointerSlot:
			*(*unsafe.Pointer)(p.live) = l.follow(p.word(0), s.typ.Elem(), 1)
		case sliceSlot:
			length, capacity := int(p.word(1)), int(p.word(2))
			*(*sliceHeader)(p.live) = sliceHeader{l.follow(p.word(0), s.typ.Elem(), capacity), length, capacity}
		case mapSlot:
			*(*unsafe.Pointer)(p.live) = l.restoreMap(p.word(0), s.typ)
		case interfaceSlot:
			l.restoreInterface(p, s.typ)
		case funcSlot:
			l.restoreFunc(p, s.typ)
		}
	})
}

func (p place) word(i uintptr) uint64 { return *(*uint64)(unsafe.Add(p.stored, i*word)) }

func (l *loader) restoreMap(ref uint64, t reflect.Type) unsafe.Pointer {
	if ref == 0 {
		return nil
	} else if ref&symbolRef != 0 {
		return l.anchor(ref, 1)
	}
	m, ok := l.maps[ref]
	if !ok {
		stored := (*storedMap)(l.locate(ref, unsafe.Sizeof(storedMap{})).stored)
		count := int(stored.count)
		keys := reflect.SliceAt(t.Key(), l.follow(stored.keys, t.Key(), count), count)
		values := reflect.SliceAt(t.Elem(), l.follow(stored.values, t.Elem(), count), count)
		m = reflect.MakeMapWithSize(t, count)
		l.maps[ref] = m
		l.entries = append(l.entries, func() {
			for i := range count {
				m.SetMapIndex(keys.Index(i), values.Index(i))
			}
		})
	}
	return m.UnsafePointer()
}

func (l *loader) restoreInterface(p place, iface reflect.Type) {
	if p.word(0) == 0 {
		return
	}
	t := l.types[p.word(0)]
	if t == nil {
		symbol := l.symbol(p.word(0))
		if t = findType(symbol); t == nil {
			missing("a value of type " + symbol.Short + ", which has changed, or was declared inside a function")
		}
		l.types[p.word(0)] = t
	}
	pair := [2]reflect.Type{iface, t}
	if l.tables[pair] == nil {
		if !t.Implements(iface) {
			panic(&LoadError{Reason: "it holds a " + t.String() + ", which no longer implements " + iface.String()})
		}
		l.tables[pair] = methodTable(iface, t)
	}
	header := (*interfaceHeader)(p.live)
	if storedInline(t) {
		l.restore(p.add(word), layoutOf(t), 1)
	} else {
		header.data = l.follow(p.word(1), t, 1)
	}
	header.table = l.tables[pair]
}

func (l *loader) restoreFunc(p place, t reflect.Type) {
	if p.word(0) == 0 {
		return
	}
	name := l.symbol(p.word(0)).Name
	f := reflect.ValueOf(l.funcs[name])
	if !f.IsValid() {
		missing("the function " + name + ", which is gone")
	}
	if !f.CanConvert(t) {
		panic(&LoadError{Reason: "it holds the function " + name + ", whose type has changed"})
	}
	reflect.NewAt(t, p.live).Elem().Set(f.Convert(t))
}

func (l *loader) anchor(ref uint64, size uintptr) unsafe.Pointer {
	name, offset := l.symbol(ref).Name, uintptr(uint32(ref))
	e, ok := l.anchors.byName[name]
	if !ok || offset+size > e.size {
		missing("a pointer to " + name + ", which is gone")
	}
	return unsafe.Add(e.at, offset)
}

func (l *loader) symbol(ref uint64) Symbol {
	index := (ref &^ symbolRef) >> offsetBits
	if ref&symbolRef == 0 || index >= uint64(len(l.symbols)) {
		check(errDamaged)
	}
	return l.symbols[index]
}

func missing(what string) { panic(&LoadError{Reason: "it holds " + what, Missing: true}) }
