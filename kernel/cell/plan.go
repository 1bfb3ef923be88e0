package cell

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
)

// Value is what planning needs to know of a variable's stored value.
type Value struct {
	// Holds names the notebook's types and functions that are inside interfaces and func values.
	Holds []string
	// Lost is set if the value could not leave its process. It names the variable and the remedy.
	Lost error
}

// Values describes the stored variables.
type Values interface {
	Value(name string) (Value, bool)
	// Sharing returns the names, and those of all variables that share memory with them.
	Sharing(names []string) []string
}

// Env is the world that a cell is planned in.
type Env struct {
	Packages Packages
	Values   Values
}

// Plan says how to run a cell, and what follows if it succeeds.
type Plan struct {
	// Next is the state after the cell, to be settled once its values are stored.
	Next *State
	// Dropped names the variables whose old values go.
	Dropped []string
	// Notes tell the user what was dropped, and why.
	Notes []string

	// Program is nil if there is nothing to run.
	Program *Program
	// Entry names the cell among those of a merged program.
	Entry string
	// Load and Save map variables to the program's slots.
	Load, Save map[string]string
	// Tests names the tests and benchmarks of a %test cell.
	Tests []string
	// ReadsInput is set if the program might read standard input.
	ReadsInput bool
	// Typed is the cell's code, if running it is all that the program does.
	Typed *Typed
}

// planner works out one cell.
type planner struct {
	Env
	cell *Cell
	old  *State
	// state is the old one with the cell's code added, but not yet its variables.
	state *State
	// changed lists the names whose meaning the cell changes.
	changed   []string
	alsoCheck []string
	// remade holds the variables that lose their value, but are made again from a function literal.
	remade map[string]bool
}

func (s *State) newPlanner(c *Cell, env Env) *planner {
	return &planner{Env: env, cell: c, old: s, state: s.clone(), remade: map[string]bool{}}
}

// Plan checks a cell against the state.
func (s *State) Plan(c *Cell, env Env) (*Plan, error) {
	first, final, declared, p, err := s.analyze(c, env)
	if err != nil {
		return nil, err
	}
	plan := p.outcome(final.state)
	return plan, generate(p, plan, first, final, declared)
}

func (s *State) analyze(c *Cell, env Env) (first, final *checked, declared *declared, p *planner, err error) {
	p = s.newPlanner(c, env)
	if err = p.addCode(); err == nil {
		first, final, declared, err = p.settle()
	}
	return first, final, declared, p, err
}

// Salvage returns the plan that keeps the declarations of a cell that failed
// while it ran, or nil if they cannot be kept with every variable as it was.
func (s *State) Salvage(c *Cell, env Env) *Plan {
	part := &Cell{Number: c.Number, source: c.source, imports: c.imports}
	for _, d := range slices.Concat(c.decls, c.vars) {
		if d.kind != mainKind && (d.kind != varKind || s.GoNB) && (s.GoNB || !d.isInit()) {
			own := *d
			own.origin = part
			part.decls = append(part.decls, &own)
		}
	}
	_, final, _, p, err := s.analyze(part, env)
	if err != nil {
		return nil
	}
	if plan := p.outcome(final.state); len(plan.Dropped) == 0 {
		return plan
	}
	return nil
}

// Forget returns the plan that removes declarations by key, with all that needs them.
// The cell's number is for the notes.
func (s *State) Forget(number int, keys []string, env Env) (*Plan, error) {
	p := s.newPlanner(&Cell{Number: number}, env)
	for _, key := range keys {
		found := p.drop(key, "it was removed")
		for name := range p.state.imports {
			if !found && importKey(name) == key {
				delete(p.state.imports, name)
				p.changed, found = append(p.changed, name), true
			}
		}
		if !found {
			return nil, fmt.Errorf("nothing is remembered as %s; %%ls lists the keys", key)
		}
	}
	p.old = p.state.clone() // What was asked for needs no note.
	after := p.state
	if !s.GoNB {
		_, final, _, err := p.settle()
		if err != nil {
			return nil, err
		}
		after = final.state
	}
	plan := p.outcome(after)
	plan.Dropped = append(plan.Dropped, keys...)
	return plan, nil
}

// SwitchRules returns the plan that selects GoNB's rules or ours. The two keep
// variables in different ways, so these are dropped.
func (s *State) SwitchRules(number int, gonb bool, env Env) (*Plan, error) {
	p := s.newPlanner(&Cell{Number: number}, env)
	for _, d := range s.decls {
		if gonb != s.GoNB && (d.kind == varKind || d.kind == valueKind || d.kind == hoistedKind) {
			for _, name := range d.names {
				p.drop(name, "the rules changed")
			}
		}
	}
	p.state.GoNB = gonb == s.GoNB && gonb // Under our rules, what needed them is dropped too.
	_, final, _, err := p.settle()
	if err != nil {
		return nil, err
	}
	final.state.GoNB = gonb
	return p.outcome(final.state), nil
}

func (p *planner) addCode() error {
	c := p.cell
	if p.state.GoNB && c.firstBare != nil {
		return c.errorAt(*c.firstBare, "under GoNB's rules a statement must follow a line with %%%%, or be in func main")
	}
	if err := p.addImports(); err != nil {
		return err
	}
	code := slices.Concat(c.decls, c.vars)
	if !p.state.GoNB && (c.firstBare != nil || slices.ContainsFunc(c.vars, p.readsOldSelf)) {
		code = append(slices.Clone(c.decls), c.statements)
	}
	for _, d := range code {
		p.changed = append(p.changed, p.state.add(d)...)
		if d.kind == methodKind {
			p.changed = append(p.changed, d.receiver)
		}
	}
	p.guessImports()
	return nil
}

// readsOldSelf tells var x = x + 1, which is a cycle at package level, and so is run as a statement.
func (p *planner) readsOldSelf(d *decl) (reads bool) {
	spec := p.cell.reparse(d.source).file.Decls[0].(*ast.GenDecl).Specs[0].(*ast.ValueSpec)
	ast.Inspect(spec, func(n ast.Node) bool {
		name, ok := n.(*ast.Ident)
		if ok && name.Obj != nil && name.Obj.Decl == spec && !slices.Contains(spec.Names, name) {
			reads = p.old.lookup(name.Name) != nil
		}
		return !reads
	})
	return reads
}

// settle checks the cell until nothing more has to be dropped. It takes two checks
// a round: the first finds the types of the cell's variables, and the final one
// holds the functions against those.
func (p *planner) settle() (first, final *checked, vars *declared, err error) {
	for {
		p.alsoCheck = nil
		if first, err = p.check(p.state, p.changed); err != nil {
			return nil, nil, nil, err
		}
		if p.unshadow(first) || !p.state.GoNB && p.dropStale(first) {
			continue
		}
		declares := func(d *decl) bool { return d.kind == statementsKind || d.kind == varKind }
		if final, vars = first, new(declared); !p.state.GoNB && slices.ContainsFunc(first.decls, declares) {
			if first.failure(p.cell, declares) != nil {
				return nil, nil, nil, first.failure(p.cell, func(d *decl) bool {
					return declares(d) || d.origin == p.cell && (d.kind == typeKind || d.kind == constKind)
				})
			}
			if final, vars, err = p.checkWithVariables(first); err != nil {
				return nil, nil, nil, err
			}
		}
		if final != first && p.unshadow(final) || !p.state.GoNB && p.dropBroken(final) {
			continue
		}
		return first, final, vars, final.failure(p.cell, func(*decl) bool { return true })
	}
}

func (p *planner) checkWithVariables(first *checked) (*checked, *declared, error) {
	vars, err := p.declaredBy(first)
	if err != nil {
		return nil, nil, err
	}
	if len(vars.decls) == 0 && first.find(varKind) == nil && len(vars.unnamed) == 0 {
		return first, vars, nil
	}
	after, changed := p.state.clone(), slices.Clone(p.changed)
	after.removeIf(func(d *decl) bool { return d.kind == statementsKind || d.kind == varKind })
	for name, why := range vars.unnamed {
		changed = append(changed, after.remove(name, p.cell)...)
		after.gone[name] = why
	}
	for _, d := range vars.decls {
		changed = append(changed, after.add(d)...)
	}
	for _, d := range first.decls {
		p.alsoCheck = append(p.alsoCheck, d.names...)
	}
	final, err := p.check(after, changed)
	return final, vars, err
}

// drop forgets an older declaration, and reports whether there was one.
func (p *planner) drop(name, why string) bool {
	removed := p.state.remove(name, p.cell)
	for _, name := range removed {
		p.state.gone[name] = fmt.Sprintf("dropped in cell %d: %s", p.cell.Number, why)
	}
	p.changed = append(p.changed, removed...)
	return len(removed) > 0
}

// dropBroken drops the older declarations that no longer compile.
func (p *planner) dropBroken(c *checked) (dropped bool) {
	for _, d := range c.decls {
		if problems := c.problems[d]; len(problems) > 0 && d.origin != p.cell {
			why := fmt.Sprintf("it no longer compiles: %s: %s", problems[0].at, Plain(problems[0].message))
			for _, name := range d.names {
				dropped = p.drop(name, why) || dropped
			}
		}
	}
	return dropped
}

// dropStale drops the variables that hold a type that has changed, or something that has gone.
func (p *planner) dropStale(c *checked) (dropped bool) {
	var reshaped []string
	for name, old := range p.old.shapes {
		if object := c.pkg.Scope().Lookup(name); object != nil && shapeOf(object) != old {
			reshaped = append(reshaped, name)
		}
	}
	reshaped = c.graph.dependents(reshaped, func(d *decl) bool { return d.kind == typeKind })
	for _, d := range c.decls {
		if d.kind == typeKind {
			p.state.shapes[d.name()] = shapeOf(c.pkg.Scope().Lookup(d.name()))
		}
		if d.kind != valueKind || p.remade[d.name()] {
			continue
		}
		value, stored := p.Values.Value(d.name())
		if !stored {
			value.Holds = []string{d.variable.maker}
		}
		for _, name := range slices.Concat(value.Holds, d.mentions) {
			switch {
			case slices.Contains(value.Holds, name) && p.old.lookup(name) != nil && !isTypeOrFunc(c.pkg.Scope().Lookup(name)):
				dropped = p.drop(d.name(), p.whyGone(name)) || dropped
			case !slices.Contains(reshaped, name):
			case slices.Equal(value.Holds, []string{d.variable.maker}):
				p.remade[d.name()] = true
			default:
				dropped = p.drop(d.name(), "it holds a "+name+", and that type has changed") || dropped
			}
		}
	}
	return dropped
}

func (p *planner) whyGone(name string) string {
	if d := p.old.lookup(name); d != nil && d.kind == hoistedKind {
		return "its function was " + p.state.gone[name]
	}
	return "it holds " + name + ", which has gone"
}

func isTypeOrFunc(object types.Object) bool {
	switch object.(type) {
	case *types.TypeName, *types.Func:
		return true
	}
	return false
}

// outcome compares the state after the cell with the one before.
func (p *planner) outcome(after *State) *Plan {
	plan := &Plan{Next: after.clone()}
	plan.Next.removeIf(func(d *decl) bool { return d.kind == mainKind || d.kind == statementsKind })
	now := newGraph(plan.Next, p.Values).byName
	for _, d := range p.old.decls {
		for _, name := range d.names {
			if d.kind == valueKind && (!slices.Contains(now[name], d) || p.remade[name]) {
				plan.Dropped = append(plan.Dropped, name)
			}
			why, went := p.state.gone[name]
			switch {
			case d.kind == hoistedKind:
				delete(plan.Next.gone, name)
			case went && after.gone[name] != "":
				plan.Notes = append(plan.Notes, fmt.Sprintf("%s %s was %s", kindWords[d.kind], name, why))
			}
		}
	}
	return plan
}
