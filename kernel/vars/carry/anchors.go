package carry

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

// anchors knows the memory that belongs to imported packages, which is carried by name.
// "io.EOF" names what that variable points to, and "&io.EOF" the variable itself.
type anchors struct {
	byName  map[string]extent
	byStart map[unsafe.Pointer]string
	static  []string
}

func newAnchors(variables map[string]any) *anchors {
	a := &anchors{byName: map[string]extent{}, byStart: map[unsafe.Pointer]string{}}
	a.addVariable("time.Local", &time.Local)
	a.addVariable("time.UTC", &time.UTC)
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		a.addVariable(name, variables[name])
	}
	return a
}

func (a *anchors) addVariable(name string, pointer any) {
	p := reflect.ValueOf(pointer)
	v := p.Elem()
	a.add("&"+name, extent{p.UnsafePointer(), v.Type().Size()})
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch v.Kind() {
	case reflect.Pointer:
		a.add(name, extent{v.UnsafePointer(), v.Type().Elem().Size()})
	case reflect.Map:
		a.add(name, extent{v.UnsafePointer(), 1})
	case reflect.Slice:
		// A slice made at run time, such as os.Args, may differ in the next program.
		if !onHeap(v.UnsafePointer()) {
			a.add(name, extent{v.UnsafePointer(), uintptr(v.Cap()) * v.Type().Elem().Size()})
		}
	}
}

func (a *anchors) add(name string, e extent) {
	if e.at == nil || e.size == 0 {
		return
	}
	a.byName[name] = e
	if !onHeap(e.at) {
		a.static = append(a.static, name)
	} else if a.byStart[e.at] == "" {
		a.byStart[e.at] = name
	}
}

// find returns the name of the anchor that holds e, or "", and e's offset in it.
func (a *anchors) find(e extent, heap bool) (string, uintptr) {
	if heap {
		return a.byStart[e.at], 0
	}
	for _, name := range a.static {
		if anchor := a.byName[name]; anchor.contains(e) {
			return name, e.start() - anchor.start()
		}
	}
	return "", 0
}

// nameOfFunc returns the name by which another program can refer to a function value, or "".
func nameOfFunc(closure unsafe.Pointer) string {
	if onHeap(closure) {
		return ""
	}
	full := funcName(closure)
	pkg, name, _ := strings.Cut(full[strings.LastIndex(full, "/")+1:], ".")
	first, _ := utf8.DecodeRuneInString(name)
	if strings.ContainsAny(full, "[(") || strings.ContainsAny(name, ".-") || pkg != "main" && !unicode.IsUpper(first) {
		return ""
	}
	return strings.ReplaceAll(full, "%2e", ".")
}
