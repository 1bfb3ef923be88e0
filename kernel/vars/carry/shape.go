package carry

import (
	"reflect"
	"strconv"
	"unsafe"
)

// A shape says which words of a type are pointers. That is all the garbage collector needs,
// so a region can be allocated by a program that lacks the type that first held it.
//
// It is written as the size, the number of parts, and for each part its offset,
// its count and its shape. A shape without parts is one pointer.

func encodeShape(e *encoder, t reflect.Type) {
	e.number(uint64(t.Size()))
	part := func(offset uintptr, count int, t reflect.Type) {
		e.number(uint64(offset))
		e.number(uint64(count))
		encodeShape(e, t)
	}
	switch t.Kind() {
	case reflect.Struct:
		var fields []reflect.StructField
		for i := range t.NumField() {
			if f := t.Field(i); hasPointers(f.Type) {
				fields = append(fields, f)
			}
		}
		e.number(uint64(len(fields)))
		for _, f := range fields {
			part(f.Offset, 1, f.Type)
		}
	case reflect.Array:
		e.number(1)
		part(0, t.Len(), t.Elem())
	case reflect.String, reflect.Slice:
		e.number(1)
		part(0, 1, reflect.TypeFor[unsafe.Pointer]())
	case reflect.Interface:
		e.number(1)
		part(word, 1, reflect.TypeFor[unsafe.Pointer]())
	default:
		e.number(0)
	}
}

func decodeShape(d *decoder) reflect.Type {
	size, parts := uintptr(d.number()), d.count()
	if parts == 0 {
		return reflect.TypeFor[unsafe.Pointer]()
	}
	var fields []reflect.StructField
	var end uintptr
	add := func(count int, t reflect.Type) {
		if count > 0 {
			fields = append(fields, reflect.StructField{Name: "F" + strconv.Itoa(len(fields)), Type: reflect.ArrayOf(count, t)})
			end += uintptr(count) * t.Size()
		}
	}
	for range parts {
		add(int(uintptr(d.number())-end), reflect.TypeFor[byte]())
		add(int(d.number()), decodeShape(d))
	}
	add(int(size-end), reflect.TypeFor[byte]())
	return reflect.StructOf(fields)
}

// allocate returns zeroed memory for count values of type t.
func allocate(t reflect.Type, count int) unsafe.Pointer {
	if count == 1 {
		return reflect.New(t).UnsafePointer()
	}
	return reflect.MakeSlice(reflect.SliceOf(t), count, count).UnsafePointer()
}
