package interp

import (
	"go/types"
	"reflect"
)

// typeTree describes a type to the child process.
type typeTree struct {
	Name  string // a key of the symbols, or "" for a composite type
	Kind  reflect.Kind
	Len   int
	Parts []typeTree // the element; for a map, the key and the element
}

var errorType = types.Universe.Lookup("error").Type()

// describe declines a type that the child process does not have.
func describe(typ types.Type) typeTree {
	switch t := types.Unalias(typ).(type) {
	case *types.Basic:
		return namedTree(types.Typ[t.Kind()].Name())
	case *types.Named:
		if t.Obj().Pkg() == nil {
			return namedTree(t.Obj().Name())
		}
		return namedTree(t.Obj().Pkg().Path() + "." + t.Obj().Name())
	case *types.Interface:
		require(t.Empty(), "an interface type")
		return namedTree("any")
	case *types.Pointer:
		return typeTree{Kind: reflect.Pointer, Parts: []typeTree{describe(t.Elem())}}
	case *types.Slice:
		return typeTree{Kind: reflect.Slice, Parts: []typeTree{describe(t.Elem())}}
	case *types.Array:
		require(t.Len() <= maxFields, "a large array") // each intermediate value would be a copy
		return typeTree{Kind: reflect.Array, Len: int(t.Len()), Parts: []typeTree{describe(t.Elem())}}
	case *types.Map:
		return typeTree{Kind: reflect.Map, Parts: []typeTree{describe(t.Key()), describe(t.Elem())}}
	}
	panic(&Declined{"the type " + typ.String()})
}

func namedTree(name string) typeTree {
	require(symbols()["*"+name] != nil, "the type "+name)
	return typeTree{Name: name}
}

func (t typeTree) resolve() reflect.Type {
	switch t.Kind {
	case reflect.Pointer:
		return reflect.PointerTo(t.Parts[0].resolve())
	case reflect.Slice:
		return reflect.SliceOf(t.Parts[0].resolve())
	case reflect.Array:
		return reflect.ArrayOf(t.Len, t.Parts[0].resolve())
	case reflect.Map:
		return reflect.MapOf(t.Parts[0].resolve(), t.Parts[1].resolve())
	}
	return reflect.TypeOf(symbols()["*"+t.Name]).Elem()
}
