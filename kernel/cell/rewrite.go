package cell

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// rewrite returns the edits that make part of a declaration fit for the program:
// packages go by their aliases, and variables through their slots, but for those
// that have a local form. It emits whatever the code refers to.
func (g *generator) rewrite(c *checked, d *decl, root ast.Node, local map[types.Object]string) (edits []edit) {
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			if name, ok := g.vars.hoisted[n]; ok {
				g.need(g.final, name)
				edits = append(edits, replace(n, name))
				return false
			}
		case *ast.AssignStmt:
			if v := g.lostTarget(c, n); v != nil { // A plain assignment gives it a value again.
				ast.Inspect(n.Rhs[0], visit)
				g.use(c, v)
				g.guarded = true
				setter := fmt.Sprintf("%s.Setter(&%s)(", guest, v.variable.slot)
				edits = append(edits, edit{n.Pos(), n.Rhs[0].Pos(), setter}, insert(n.End(), ")"))
				return false
			}
		case *ast.SelectorExpr:
			g.noteInput(c.info.Uses[n.Sel])
			ast.Inspect(n.X, visit)
			return false
		case *ast.Ident:
			object := c.info.Uses[n]
			text := local[object]
			if object != nil && text == "" {
				text = g.reference(c, d, n, object)
			}
			if text != "" {
				edits = append(edits, replace(n, text))
			}
		}
		return true
	}
	ast.Inspect(root, visit)
	return edits
}

// reference returns what stands for a name in the program, or "" if the name itself does.
func (g *generator) reference(c *checked, d *decl, name *ast.Ident, object types.Object) string {
	if imported, ok := object.(*types.PkgName); ok {
		return alias(imported.Imported().Path())
	}
	switch v := g.variableOf(c, object); {
	case object.Parent() == types.Universe:
		if _, ok := g.units[name.Name]; !ok {
			g.units[name.Name] = "" // No cell of the same program may declare it.
		}
	case object.Pkg() != nil && object.Pkg() != c.pkg && object.Parent() == object.Pkg().Scope(): // From a dot import.
		g.noteInput(object)
		return alias(object.Pkg().Path()) + "." + name.Name
	case v != nil && c.isTopLevel(object):
		return g.dereference(c, d, v, c.place(name.Pos()))
	case c.isTopLevel(object):
		g.need(c, name.Name)
		if owner := c.owner(object.Pos()); owner.kind == mainKind {
			return g.funcName(owner)
		}
	}
	return ""
}

// variableOf returns the kept variable that an object is, or nil.
func (g *generator) variableOf(c *checked, object types.Object) *decl {
	if v := g.vars.byObject[object]; v != nil {
		return v
	}
	if _, ok := object.(*types.Var); ok && c.isTopLevel(object) {
		return c.variable(object.Name())
	}
	return nil
}

func (c *checked) variable(name string) *decl {
	if owners := c.graph.byName[name]; len(owners) > 0 && owners[0].kind == valueKind {
		return owners[0]
	}
	return nil
}

// dereference returns the expression for variable v in declaration d.
// Where v may have no value, the expression checks.
func (g *generator) dereference(c *checked, d, v *decl, at place) string {
	g.use(c, v)
	slot := v.variable.slot
	g.inFunctions[slot] = g.inFunctions[slot] || d.kind != statementsKind && d.kind != mainKind
	var why error
	old := g.first.variable(v.name())
	if v.origin != g.cell {
		why = g.whyAbsent(v)
	} else if g.first.find(statementsKind) != nil && (old == nil || old.variable.slot != slot || g.whyAbsent(old) != nil) {
		why = fmt.Errorf("%s is used before the statement of cell %d that declares it has run", v.name(), g.cell.Number)
	}
	if why == nil {
		return "(*" + slot + ")"
	}
	g.guarded = g.guarded || v.origin != g.cell || d.kind != mainKind // Only a return keeps main from a variable of its cell.
	return fmt.Sprintf("(*%s.Need(%s, %q))", guest, slot, at.String()+": "+why.Error())
}

// whyAbsent says why an older variable will have no value, if so.
func (g *generator) whyAbsent(v *decl) error {
	if v.variable.isFlag && g.final.variable(v.name()) != v {
		return fmt.Errorf("the flag %s cannot be used in the cell that declares it again", v.name())
	}
	value, _ := g.Values.Value(v.name())
	return value.Lost
}

// lostTarget returns the variable of x = value, if it was not carried.
func (g *generator) lostTarget(c *checked, assign *ast.AssignStmt) *decl {
	name, ok := assign.Lhs[0].(*ast.Ident)
	if !ok || assign.Tok != token.ASSIGN || len(assign.Lhs) > 1 {
		return nil
	}
	if v := g.variableOf(c, c.info.Uses[name]); v != nil && v.origin != g.cell && g.whyAbsent(v) != nil {
		return v
	}
	return nil
}

func (g *generator) noteInput(object types.Object) {
	if object != nil && object.Pkg() != nil {
		name := object.Pkg().Path() + "." + object.Name()
		g.plan.ReadsInput = g.plan.ReadsInput || name == "os.Stdin" || strings.HasPrefix(name, "fmt.Scan")
	}
}

// use gives a variable its slot in the program.
func (g *generator) use(c *checked, v *decl) {
	if g.emitted[v] {
		return
	}
	g.emitted[v], g.used = true, append(g.used, v)
	g.units[v.variable.slot] = v.variable.slotSource
	for _, name := range v.mentions {
		g.need(c, name)
	}
}

// bindVariables decides which variables are loaded and saved, and returns the
// statements that make those that have no stored value.
func (g *generator) bindVariables() (remakes string) {
	for _, d := range g.final.decls {
		if d.kind == valueKind && (d.variable.isFlag || d.origin == g.cell) {
			g.use(g.final, d)
		}
	}
	for i := 0; i < len(g.used); i++ {
		v := g.used[i]
		name, slot := v.name(), v.variable.slot
		if g.final.variable(name) == v && !v.variable.isFlag {
			g.plan.Save[name] = slot
		}
		if v.origin == g.cell {
			// A function that runs before the new declaration sees the old variable.
			if old := g.first.variable(name); old != nil && old.variable.slot == slot && g.inFunctions[slot] {
				g.use(g.first, old)
			}
			continue
		}
		value, stored := g.Values.Value(name)
		switch {
		case g.whyAbsent(v) != nil:
		case v.variable.isFlag || !stored || g.remade[name]:
			g.need(g.first, v.variable.maker)
			call := map[bool]string{true: "()"}[v.variable.isFlag]
			remakes += fmt.Sprintf("*%s.Make(&%s) = %s%s\n", guest, slot, v.variable.maker, call)
		default:
			g.load(v, value)
		}
	}
	return remakes
}

// load has a variable loaded, with the code that its value needs and the variables that share its memory.
func (g *generator) load(v *decl, value Value) {
	g.plan.Load[v.name()] = v.variable.slot
	for _, name := range slices.Concat(value.Holds, []string{v.variable.maker}) {
		g.need(g.first, name)
	}
	for _, name := range g.Values.Sharing([]string{v.name()}) {
		if sharer := g.final.variable(name); sharer != nil && sharer.origin != g.cell {
			g.use(g.final, sharer)
		}
	}
}
