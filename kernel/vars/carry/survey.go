package carry

import (
	"reflect"
	"slices"
	"strconv"
	"unsafe"
)

// node is a run of elements that something points to.
type node struct {
	extent
	elem *layout
	// own counts the leading elements that this node scans. The rest are those of a node it links to.
	own     int
	links   []link
	lost    string
	text    int64 // bytes in its strings
	region  *region
	visitor int
}

// link is a word of a node that refers to a node, to a symbol, or to a value of size zero.
type link struct {
	slot   uintptr
	to     *node
	symbol *Symbol
	offset uintptr
}

const noSlot = ^uintptr(0)

// graph is all the memory that some variables reach.
type graph struct {
	*state
	runs   map[run]*node
	tables map[unsafe.Pointer]*node // the nodes that stand for maps
	types  map[reflect.Type]*Symbol
	queue  []*node
	visits int
}

func (s *state) survey(roots []root) *graph {
	g := &graph{state: s, runs: map[run]*node{}, tables: map[unsafe.Pointer]*node{}, types: map[reflect.Type]*Symbol{}}
	for i := range roots {
		r := &roots[i]
		if r.typ.Size() == 0 {
			r.node = g.reach(unsafe.Pointer(new(uint64)), reflect.TypeFor[uint64](), 1) // a group needs a region
		} else {
			r.node = g.reach(r.at, r.typ, 1)
		}
	}
	for len(g.queue) > 0 {
		n := g.queue[len(g.queue)-1]
		g.queue = g.queue[:len(g.queue)-1]
		g.scan(n, n.elem, 0, n.own)
	}
	return g
}

// reach returns a node that covers count values of type t at p.
func (g *graph) reach(p unsafe.Pointer, t reflect.Type, count int) *node {
	elem, count := elements(t, count)
	n := &node{extent: extent{p, uintptr(count) * elem.size}, elem: elem, own: count}
	if elem.plain {
		return n
	}
	key := runOf(uintptr(p), elem, count)
	known := g.runs[key]
	if known != nil && known.start() <= uintptr(p) {
		return known
	}
	if known != nil {
		n.own = int((known.start() - n.start()) / elem.size)
		n.links = []link{{slot: noSlot, to: known}}
	}
	g.runs[key] = n
	g.queue = append(g.queue, n)
	return n
}

// scan records the links of count values at an offset in n.
func (g *graph) scan(n *node, elem *layout, base uintptr, count int) {
	elem.each(base, count, func(s *slot, offset uintptr) {
		at := unsafe.Add(n.at, offset)
		switch s.kind {
		case plainSlot, clockSlot:
			return
		case stringSlot:
			n.text += int64(len(*(*string)(at)))
			return
		case boundSlot:
			if slices.ContainsFunc(extent{at, s.size}.bytes(), func(b byte) bool { return b != 0 }) {
				n.lost = s.what + s.where
			}
			return
		}
		target := *(*unsafe.Pointer)(at)
		if target == nil {
			return
		}
		switch s.kind {
		case pointerSlot:
			g.scanPointer(n, s, offset, target, 1)
		case sliceSlot:
			g.scanPointer(n, s, offset, target, (*sliceHeader)(at).cap)
		case mapSlot:
			g.scanMap(n, offset, reflect.NewAt(s.typ, at).Elem())
		case interfaceSlot:
			g.scanInterface(n, offset, reflect.NewAt(s.typ, at).Elem().Elem())
		case funcSlot:
			if name := nameOfFunc(target); name != "" {
				n.links = append(n.links, link{slot: offset, symbol: &Symbol{Kind: FuncSymbol, Name: name}})
			} else {
				n.lost = "a closure" + s.where
			}
		}
	})
}

func (g *graph) scanPointer(n *node, s *slot, offset uintptr, p unsafe.Pointer, count int) {
	t := s.typ.Elem()
	target := extent{p, uintptr(count) * t.Size()}
	if target.size == 0 {
		n.links = append(n.links, link{slot: offset})
		return
	}
	heap := onHeap(p)
	if g.linkAnchor(n, offset, target, heap) {
		return
	}
	if !heap && g.mappingOf(target) == nil && (!s.constant || hasPointers(t)) {
		n.lost = "a " + s.typ.String() + " that points into a package's own data" + s.where
		if t.PkgPath() == "errors" {
			n.lost = "an error that its package does not export (" + strconv.Quote(reflect.NewAt(t, p).Interface().(error).Error()) + ")"
		}
		return
	}
	n.link(offset, g.reach(p, t, count), p)
}

func (n *node) link(slot uintptr, to *node, target unsafe.Pointer) {
	n.links = append(n.links, link{slot: slot, to: to, offset: uintptr(target) - to.start()})
}

func (g *graph) linkAnchor(n *node, slot uintptr, target extent, heap bool) bool {
	name, offset := g.anchors.find(target, heap)
	if name != "" {
		n.links = append(n.links, link{slot: slot, symbol: &Symbol{Kind: VariableSymbol, Name: name}, offset: offset})
	}
	return name != ""
}

// storedMap stands for a map: where its keys and values are, and how many.
type storedMap struct{ keys, values, count uint64 }

func (g *graph) scanMap(n *node, offset uintptr, m reflect.Value) {
	if g.linkAnchor(n, offset, extent{m.UnsafePointer(), 1}, true) {
		return
	}
	table := g.tables[m.UnsafePointer()]
	if table == nil {
		count := m.Len()
		keys := reflect.MakeSlice(reflect.SliceOf(m.Type().Key()), count, count)
		values := reflect.MakeSlice(reflect.SliceOf(m.Type().Elem()), count, count)
		for i, entry := 0, m.MapRange(); i < count && entry.Next(); i++ {
			keys.Index(i).SetIterKey(entry)
			values.Index(i).SetIterValue(entry)
		}
		table = g.reach(unsafe.Pointer(&storedMap{count: uint64(count)}), reflect.TypeFor[storedMap](), 1)
		for i, column := range []reflect.Value{keys, values} {
			g.scanPointer(table, &slot{typ: column.Type()}, uintptr(i)*word, column.UnsafePointer(), count)
		}
		g.tables[m.UnsafePointer()] = table
	}
	n.link(offset, table, table.at)
}

func (g *graph) scanInterface(n *node, offset uintptr, v reflect.Value) {
	t := v.Type()
	if g.types[t] == nil {
		g.types[t] = &Symbol{Kind: TypeSymbol, Name: typeExpr(t), Short: t.String(), Key: typeKey(t)}
	}
	n.links = append(n.links, link{slot: offset, symbol: g.types[t]})
	if storedInline(t) {
		g.scan(n, layoutOf(t), offset+word, 1)
		return
	}
	box := (*interfaceHeader)(unsafe.Add(n.at, offset)).data
	if !onHeap(box) { // a constant, which values of many types may share
		fresh := reflect.New(t)
		fresh.Elem().Set(v)
		box = fresh.UnsafePointer()
	}
	g.scanPointer(n, &slot{typ: reflect.PointerTo(t)}, offset+word, box, 1)
}

// walk visits each node that start reaches, once.
func (g *graph) walk(start *node, visit func(*node)) {
	g.visits++
	start.visitor = g.visits
	for stack := []*node{start}; len(stack) > 0; {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		visit(n)
		for _, l := range n.links {
			if l.to != nil && l.to.visitor != g.visits {
				l.to.visitor = g.visits
				stack = append(stack, l.to)
			}
		}
	}
}
