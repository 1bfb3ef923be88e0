package carry

import (
	"reflect"
	"strconv"
	"strings"
)

var typeKeys = map[reflect.Type]uint64{}

// typeKey hashes the whole structure of a type. By name alone,
// a redefined type would read the old one's bytes.
func typeKey(t reflect.Type) uint64 {
	key, ok := typeKeys[t]
	if !ok {
		var e encoder
		describe(&e, t, map[reflect.Type]int{})
		key = 14695981039346656037 // FNV-1a
		for _, b := range e.data {
			key = (key ^ uint64(b)) * 1099511628211
		}
		typeKeys[t] = key
	}
	return key
}

func describe(e *encoder, t reflect.Type, seen map[reflect.Type]int) {
	if e.number(uint64(seen[t])); seen[t] != 0 {
		return
	}
	seen[t] = len(seen) + 1
	e.number(uint64(t.Kind()))
	e.text(t.PkgPath())
	e.text(t.String())
	if t.Name() != "" {
		e.number(uint64(nameHash(t)))
	}
	switch t.Kind() {
	case reflect.Map:
		describe(e, t.Key(), seen)
		describe(e, t.Elem(), seen)
	case reflect.Array:
		e.number(uint64(t.Len()))
		describe(e, t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Chan:
		describe(e, t.Elem(), seen)
	case reflect.Struct:
		e.number(uint64(t.NumField()))
		for i := range t.NumField() {
			f := t.Field(i)
			e.text(f.PkgPath + "." + f.Name + " " + string(f.Tag) + strconv.FormatBool(f.Anonymous))
			describe(e, f.Type, seen)
		}
	}
}

// findType returns the program's type that a symbol stands for, or nil.
func findType(s Symbol) reflect.Type {
	candidates := linkedTypes(s.Short)
	for _, pointer := range linkedTypes("*" + s.Short) { // only unnamed types are listed
		candidates = append(candidates, pointer.Elem())
	}
	for _, t := range candidates {
		if typeKey(t) == s.Key {
			return t
		}
	}
	return nil
}

// typeExpr writes t as Go source, but with import paths for package names,
// which is how the names of generic types give their arguments.
func typeExpr(t reflect.Type) string {
	if t.Name() != "" && t.PkgPath() != "" {
		return t.PkgPath() + "." + t.Name()
	} else if t.Name() != "" {
		return t.Name()
	}
	switch t.Kind() {
	case reflect.Pointer:
		return "*" + typeExpr(t.Elem())
	case reflect.Slice:
		return "[]" + typeExpr(t.Elem())
	case reflect.Array:
		return "[" + strconv.Itoa(t.Len()) + "]" + typeExpr(t.Elem())
	case reflect.Map:
		return "map[" + typeExpr(t.Key()) + "]" + typeExpr(t.Elem())
	case reflect.Chan:
		return t.ChanDir().String() + " (" + typeExpr(t.Elem()) + ")"
	case reflect.Func:
		return "func(" + typeList(t.In, t.NumIn(), t.IsVariadic()) + ") (" + typeList(t.Out, t.NumOut(), false) + ")"
	case reflect.Struct:
		fields := make([]string, t.NumField())
		for i := range fields {
			f := t.Field(i)
			if fields[i] = typeExpr(f.Type) + " " + strconv.Quote(string(f.Tag)); !f.Anonymous {
				fields[i] = f.Name + " " + fields[i]
			}
		}
		return "struct{" + strings.Join(fields, "; ") + "}"
	}
	// An interface. Listing its methods would make the linker keep every method in the program.
	return t.String()
}

func typeList(at func(int) reflect.Type, n int, variadic bool) string {
	list := make([]string, n)
	for i := range list {
		list[i] = typeExpr(at(i))
	}
	if variadic {
		list[n-1] = "... " + typeExpr(at(n-1).Elem())
	}
	return strings.Join(list, ", ")
}
