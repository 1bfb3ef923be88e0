package carry

import (
	"reflect"
	"runtime"
	"time"
	"unsafe"
)

// This file holds all that the package assumes of the runtime's insides.
// Go has promised to keep the three linked functions (go.dev/issue/67401).

//go:linkname findObject runtime.findObject
func findObject(p, refBase, refOff uintptr) (base uintptr, span unsafe.Pointer, index uintptr)

//go:linkname nanotime runtime.nanotime
func nanotime() int64

//go:linkname typesByString reflect.typesByString
func typesByString(s string) []unsafe.Pointer

const word = unsafe.Sizeof(uintptr(0))

type (
	sliceHeader struct {
		data     unsafe.Pointer
		len, cap int
	}
	interfaceHeader struct{ table, data unsafe.Pointer }
	timeHeader      struct {
		wall uint64
		ext  int64
		loc  *time.Location
	}
	typeHeader struct {
		size, pointerBytes uintptr
		hash               uint32
	}
)

// nowhere is where the runtime puts values of size zero.
var nowhere = reflect.New(reflect.TypeFor[struct{}]()).UnsafePointer()

func onHeap(p unsafe.Pointer) bool {
	base, _, _ := findObject(uintptr(p), 0, 0)
	return base != 0
}

// linkedTypes returns the program's unnamed types that print as s.
func linkedTypes(s string) []reflect.Type {
	var types []reflect.Type
	for _, p := range typesByString(s) {
		types = append(types, reflect.TypeOf(*(*any)(unsafe.Pointer(&interfaceHeader{table: p}))))
	}
	return types
}

// nameHash tells a type declared inside a function from another of the same name.
func nameHash(t reflect.Type) uint32 {
	return (*typeHeader)((*interfaceHeader)(unsafe.Pointer(&t)).data).hash
}

// storedInline reports whether an interface holds a t itself, and not a pointer to one.
func storedInline(t reflect.Type) bool {
	if t.Size() != word {
		return false
	}
	zero := reflect.Zero(t).Interface()
	return (*interfaceHeader)(unsafe.Pointer(&zero)).data == nil
}

// methodTable returns the first word of an interface that holds a t.
func methodTable(iface, t reflect.Type) unsafe.Pointer {
	v := reflect.New(iface)
	v.Elem().Set(reflect.Zero(t))
	return (*interfaceHeader)(v.UnsafePointer()).table
}

// funcName returns the linker's name for the code of a function value.
func funcName(closure unsafe.Pointer) string {
	// The first instruction may belong to an inlined call, so take the outermost frame.
	frames := runtime.CallersFrames([]uintptr{*(*uintptr)(closure) + 1, 0})
	for {
		if frame, more := frames.Next(); frame.Func != nil || !more {
			return frame.Function
		}
	}
}

// processStart is the system's monotonic clock when this process began.
// A time.Time counts from there, so its reading is moved when it changes process.
var processStart = func() int64 {
	var best int64
	for gap, try := int64(1<<62), 0; try < 3; try++ {
		before, now, after := nanotime(), time.Now(), nanotime()
		if after-before < gap {
			gap, best = after-before, before-(*timeHeader)(unsafe.Pointer(&now)).ext
		}
	}
	return best
}()

// moveClock copies a time's monotonic reading, if it has one, adding shift.
func moveClock(to, from unsafe.Pointer, shift int64) {
	const hasMonotonic = 1 << 63
	if t := (*timeHeader)(from); t.wall&hasMonotonic != 0 {
		(*timeHeader)(to).ext = t.ext + shift
	}
}
