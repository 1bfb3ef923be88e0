package cell

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// generator writes the program of one cell.
type generator struct {
	*analysis
	plan    *Plan
	units   map[string]string
	emitted map[*decl]bool
	// used holds the variables that the program refers to, in order of discovery.
	used []*decl
	// inFunctions holds the slots that code other than the bare statements uses.
	inFunctions map[string]bool
	// usedEarly remembers the answers of mayBeUsedEarly.
	usedEarly map[*decl]bool
	// guarded is set if some variable may have no value when it is used.
	guarded bool
}

func generate(a *analysis, plan *Plan) error {
	g := &generator{
		analysis: a, plan: plan, units: map[string]string{},
		emitted: map[*decl]bool{}, inFunctions: map[string]bool{}, usedEarly: map[*decl]bool{},
	}
	plan.Entry = entryPrefix + digest(g.cell.Number, g.cell.source)
	plan.Load, plan.Save = map[string]string{}, map[string]string{}

	ambient := g.gonbVariables()
	earlyInits, lateInits := a.inits()
	early, late := g.calls(earlyInits...), g.calls(lateInits...)
	main := g.main()
	statements := g.statements()
	blank := g.final.state.unnamedImports("_")
	if ambient+early+statements+late+main == "" && len(blank) == 0 {
		return nil
	}
	remakes := g.bindVariables()
	if g.cell.parsesFlags && g.mayHaveFlags() {
		late += alias("flag") + ".Parse()\n"
	}
	g.units[plan.Entry] = fmt.Sprintf("func %s() {\n%s%s%s%s%s}", plan.Entry, remakes, early, statements, late, main)

	imports := slices.Concat(blank, aliasesIn(strings.Join(slices.Collect(maps.Values(g.units)), "\n")+ambient))
	if err := g.Packages.Load(imports...); err != nil {
		return err
	}
	active := slices.DeleteFunc(imports, g.Packages.Inert)
	plan.ReadsInput = plan.ReadsInput || len(active) > 0
	g.units[ambientUnit] = fmt.Sprintf("// %q %q\n%s", blank, active, ambient)
	plan.Program = &Program{g.units, blank, g.savedTypes()}
	if ambient+early+late+remakes == "" && len(blank) == 0 && !g.guarded && !g.cell.isTest {
		plan.Typed = g.typed()
	}
	return nil
}

// mayHaveFlags spares most programs the linking of package flag.
func (g *generator) mayHaveFlags() bool {
	if slices.ContainsFunc(g.cell.Commands, func(c Command) bool { return c.Text != "" && c.Name[0] == '%' }) {
		return true
	}
	for _, imp := range g.final.state.imports {
		if imp.path == "flag" || !g.Packages.Inert(imp.path) {
			return true
		}
	}
	return false
}

// gonbVariables returns the var declarations under GoNB's rules, which all run in every cell, in name order.
func (g *generator) gonbVariables() string {
	var source strings.Builder
	for _, d := range g.final.sortedDecls(func(d *decl) bool { return d.kind == varKind }) {
		source.WriteString(g.declSource(g.final, d) + "\n")
	}
	return source.String()
}

func (c *checked) sortedDecls(chosen func(*decl) bool) []*decl {
	decls := slices.DeleteFunc(slices.Clone(c.decls), func(d *decl) bool { return !chosen(d) })
	slices.SortStableFunc(decls, func(a, b *decl) int { return cmp.Compare(a.name(), b.name()) })
	return decls
}

// inits returns the init functions in name order. They come before the cell's
// statements, so that they can configure a package, unless they need the cell's
// variables or follow its var declarations as they would in a Go file.
func (a *analysis) inits() (early, late []*decl) {
	for _, d := range a.final.sortedDecls((*decl).isInit) {
		needsNew := slices.ContainsFunc(a.final.graph.reach(d.mentions), func(need *decl) bool {
			return need.kind == valueKind && need.origin == a.cell
		})
		if needsNew || a.state.GoNB || d.origin == a.cell && a.first.find(statementsKind) == nil {
			late = append(late, d)
		} else {
			early = append(early, d)
		}
	}
	return early, late
}

// calls emits functions, and returns the statements that call them.
func (g *generator) calls(functions ...*decl) (statements string) {
	for _, d := range functions {
		g.emit(g.final, d)
		statements += g.funcName(d) + "()\n"
	}
	return statements
}

// main returns the call of the cell's main function, or of its tests.
func (g *generator) main() string {
	if g.cell.isTest {
		return g.tests()
	}
	if d := g.final.find(mainKind); d != nil {
		return g.calls(d)
	}
	return ""
}

// tests returns the statement that hands the tests to package testing.
func (g *generator) tests() string {
	lists := map[string]string{}
	for _, d := range g.final.decls {
		if sort := testKind(d); sort != "" {
			g.emit(g.final, d)
			lists[sort] += fmt.Sprintf("{Name: %q, F: %s}, ", d.name(), d.name())
			if d.origin == g.cell {
				g.plan.Tests = append(g.plan.Tests, d.name())
			}
		}
	}
	return fmt.Sprintf("%s.AtFinish(func() { %[2]s.Main(%[3]s.MatchString, []%[2]s.InternalTest{%[4]s}, []%[2]s.InternalBenchmark{%[5]s}, nil) })\n",
		guest, alias("testing"), alias("regexp"), lists["Test"], lists["Benchmark"])
}

// testKind returns "Test" or "Benchmark" for a function that go test would run.
func testKind(d *decl) string {
	for _, prefix := range []string{"Test", "Benchmark"} {
		rest, ok := strings.CutPrefix(d.name(), prefix)
		if ok && d.kind == funcKind && rest != "Main" && (rest == "" || rest[0] < 'a' || rest[0] > 'z') {
			return prefix
		}
	}
	return ""
}

// funcName gives main and init, which cannot be called, names that can.
func (g *generator) funcName(d *decl) string {
	switch name := d.name(); {
	case d.kind == mainKind:
		return generatedName(funcPrefix, name, g.plan.Entry)
	case d.kind == funcKind && name == "init":
		return generatedName(funcPrefix, name, d.source)
	default:
		return name
	}
}

// need emits the declarations of a top-level name. They come from the final check,
// unless a variable of the cell has taken the name there, as in mean := mean(xs).
func (g *generator) need(c *checked, name string) {
	if owners := g.final.graph.byName[name]; len(owners) > 0 && owners[0].kind != valueKind {
		c = g.final
	}
	for _, d := range c.graph.byName[name] {
		if d.kind != varKind && d.kind != valueKind && d.kind != methodKind {
			g.emit(c, d)
		}
	}
}

// emit adds a declaration and all that it needs. A type's unit includes its
// methods, since a cell that lacks one would behave differently.
func (g *generator) emit(c *checked, d *decl) {
	if g.emitted[d] {
		return
	}
	g.emitted[d] = true
	source := g.declSource(c, d)
	for _, method := range c.graph.byName[d.name()] {
		if method.kind == methodKind {
			source += "\n" + g.declSource(c, method)
		}
	}
	g.units[g.funcName(d)] = source
	for _, name := range d.names[1:] {
		g.units[name] = source
	}
}

func (g *generator) declSource(c *checked, d *decl) string {
	node := c.nodes[d]
	edits := g.rewrite(c, d, node, nil)
	if function, ok := node.(*ast.FuncDecl); ok && d.kind != methodKind {
		edits = append(edits, replace(function.Name, g.funcName(d)))
	}
	start := c.starts[slices.Index(c.decls, d)]
	return c.apply(start, start+token.Pos(len(d.source)), edits)
}

func (g *generator) savedTypes() (saved []types.Type) {
	for _, name := range slices.Sorted(maps.Keys(g.plan.Save)) {
		saved = append(saved, g.final.pkg.Scope().Lookup(name).Type())
	}
	return saved
}
