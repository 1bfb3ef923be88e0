package cell

import (
	"fmt"
	"go/ast"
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
	a, err := s.analyze(c, env)
	if err != nil {
		return nil, err
	}
	plan := a.outcome()
	return plan, generate(a, plan)
}

func (s *State) analyze(c *Cell, env Env) (*analysis, error) {
	p := s.newPlanner(c, env)
	if err := p.addCode(); err != nil {
		return nil, err
	}
	return p.settle()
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
	a, err := s.analyze(part, env)
	if err != nil {
		return nil
	}
	if plan := a.outcome(); len(plan.Dropped) == 0 {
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
	if s.GoNB {             // As in GoNB, what needed them fails when it is next compiled.
		return &Plan{Next: p.state}, nil
	}
	a, err := p.settle()
	if err != nil {
		return nil, err
	}
	plan := a.outcome()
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
	a, err := p.settle()
	if err != nil {
		return nil, err
	}
	plan := a.outcome()
	plan.Next.GoNB = gonb
	return plan, nil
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

// outcome compares the state after the cell with the one before.
func (a *analysis) outcome() *Plan {
	after := a.final.state
	plan := &Plan{Next: after.clone()}
	plan.Next.removeIf(func(d *decl) bool { return d.kind == mainKind || d.kind == statementsKind })
	now := newGraph(plan.Next, a.Values).byName
	for _, d := range a.old.decls {
		for _, name := range d.names {
			if d.kind == valueKind && (!slices.Contains(now[name], d) || a.remade[name]) {
				plan.Dropped = append(plan.Dropped, name)
			}
			why, went := a.state.gone[name]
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
