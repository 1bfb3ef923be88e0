package vars

import (
	"go/types"
	"slices"
)

// addAnchors names the package variables that a saved value may point to, such as io.EOF.
// Naming a variable links it, so those that no saved type could hold are left out.
func (g *glue) addAnchors() {
	var held holdings
	for _, t := range g.Saved {
		held.add(t)
	}
	if !held.anything && !held.errors && len(held.references) == 0 {
		return
	}
	for _, path := range slices.Concat(g.Imports, g.Deps) {
		near := slices.Contains(g.Imports, path) || !standard(path)
		if path == g.Carry || !near && !held.anything && !held.errors && !held.packages[path] {
			continue
		}
		for _, object := range g.exported(path) {
			if v, ok := object.(*types.Var); ok && held.mayPointTo(v, near) {
				g.variables[path+"."+v.Name()] = "&" + g.refer(qualified{path, v.Name()})
			}
		}
	}
}

var errorType = types.Universe.Lookup("error").Type()

// holdings says what some types can refer to.
type holdings struct {
	errors     bool // one holds an error
	anything   bool // one holds another interface
	references []types.Type
	packages   map[string]bool
	seen       map[types.Type]bool
}

func (h *holdings) add(t types.Type) {
	if h.seen == nil {
		h.seen, h.packages = map[types.Type]bool{}, map[string]bool{}
	}
	if h.seen[t] {
		return
	}
	h.seen[t] = true
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() != nil {
		h.packages[named.Obj().Pkg().Path()] = true
	}
	switch u := t.Underlying().(type) {
	case *types.Interface:
		isError := types.Identical(t, errorType)
		h.errors, h.anything = h.errors || isError, h.anything || !isError
	case *types.Struct:
		for field := range u.Fields() {
			h.add(field.Type())
		}
	case *types.Array:
		h.add(u.Elem())
	case *types.Map:
		h.references = append(h.references, u)
		h.add(u.Key())
		h.add(u.Elem())
	case *types.Pointer:
		h.references = append(h.references, u)
		h.add(u.Elem())
	case *types.Slice:
		h.references = append(h.references, u)
		h.add(u.Elem())
	}
}

// mayPointTo reports whether a value may point to v or to what v points to. Of the standard
// packages that the notebook does not import, an interface is taken to hold only their errors.
func (h *holdings) mayPointTo(v *types.Var, near bool) bool {
	if h.anything && near || (h.anything || h.errors) && types.AssignableTo(v.Type(), errorType) {
		return true
	}
	return slices.ContainsFunc(h.references, func(t types.Type) bool {
		return types.Identical(t, v.Type().Underlying()) || types.Identical(t, types.NewPointer(v.Type()))
	})
}
