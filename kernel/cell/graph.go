package cell

import "slices"

// graph says which declarations may depend on which. It lets a cell be checked
// and compiled with just what it touches, however long the notebook has grown.
type graph struct {
	decls  []*decl
	values Values
	// byName gives a name's declarations. A type's include its methods.
	byName map[string][]*decl
}

func newGraph(s *State, values Values) *graph {
	g := &graph{s.decls, values, make(map[string][]*decl, len(s.decls))}
	for _, d := range s.decls {
		for _, name := range d.names {
			g.byName[name] = append(g.byName[name], d)
		}
	}
	for _, d := range s.decls {
		if d.kind == methodKind {
			receiver := g.unalias(d.receiver)
			g.byName[receiver] = append(g.byName[receiver], d)
		}
	}
	return g
}

func (g *graph) unalias(name string) string {
	for range g.decls { // A cycle of aliases is the type checker's to report.
		owners := g.byName[name]
		if len(owners) == 0 || owners[0].aliasOf == "" {
			break
		}
		name = owners[0].aliasOf
	}
	return name
}

// uses lists what a declaration mentions and, for a variable, the types and functions that its value holds.
func (g *graph) uses(d *decl) []string {
	if d.kind != valueKind {
		return d.mentions
	}
	value, _ := g.values.Value(d.name())
	return slices.Concat(d.mentions, value.Holds, []string{d.variable.maker})
}

// reach returns the declarations of the names and all that they need, in the state's order.
func (g *graph) reach(names []string) []*decl {
	names = slices.Clone(names)
	seen := map[*decl]bool{}
	for len(names) > 0 {
		var variables []string
		for i := 0; i < len(names); i++ {
			for _, d := range g.byName[names[i]] {
				if seen[d] {
					continue
				}
				seen[d] = true
				names = append(names, g.uses(d)...)
				if d.kind == valueKind {
					variables = append(variables, d.name())
				}
			}
		}
		names = g.values.Sharing(variables)
	}
	return slices.DeleteFunc(slices.Clone(g.decls), func(d *decl) bool { return !seen[d] })
}

// dependents returns the names, and those of all chosen declarations that rest on them.
func (g *graph) dependents(names []string, chosen func(*decl) bool) []string {
	users := map[string][]*decl{}
	for _, d := range g.decls {
		if chosen(d) {
			for _, name := range g.uses(d) {
				users[name] = append(users[name], d)
			}
		}
	}
	names = slices.Clone(names)
	for i := 0; i < len(names); i++ {
		for _, d := range users[names[i]] {
			names = append(names, d.names...)
			if d.kind == methodKind { // Its callers mention only the type.
				names = append(names, g.unalias(d.receiver))
			}
		}
		delete(users, names[i])
	}
	return names
}
