package cell

import (
	"go/ast"
	"go/token"
	"go/types"
)

// Typed is a cell's code as go/types understood it, for an engine other than the compiler.
// The blocks run in order, after the plan's variables are loaded.
type Typed struct {
	Blocks []Block
}

// Block is a run of statements: a cell's var declarations, its bare statements, or the body of main.
type Block struct {
	Info *types.Info
	Fset *token.FileSet
	// Function names the block in a compiled program's stack trace.
	Function string
	// Zeroed lists the variables of a cell without bare statements. They start
	// as zero, and then Initializers run.
	Zeroed       []types.Object
	Initializers []*types.Initializer
	Statements   []ast.Stmt
	// Show names the function of package guest that takes the last statement's values, or is empty.
	Show string
	// Variables holds the objects that are the notebook's variables. One that the
	// block declares replaces, from then on, a loaded one of the same name.
	Variables map[types.Object]bool
}

func (g *generator) typed() *Typed {
	typed := new(Typed)
	add := func(c *checked, block Block) {
		block.Info, block.Fset, block.Variables = c.info, c.fset, map[types.Object]bool{}
		for _, object := range c.info.Defs {
			if object != nil && g.variableOf(c, object) != nil {
				block.Variables[object] = true
			}
		}
		typed.Blocks = append(typed.Blocks, block)
	}
	if d := g.first.find(statementsKind); d != nil {
		block := Block{Function: statementsName, Statements: g.first.body(d).List}
		if final := g.first.finalExpr(d); final != nil {
			block.Show = g.first.showFunc(final)
		}
		add(g.first, block)
	} else if g.first.find(varKind) != nil {
		block := Block{Function: statementsName, Initializers: g.first.initializers()}
		for _, v := range g.vars.decls {
			if v.kind == valueKind {
				block.Zeroed = append(block.Zeroed, g.first.pkg.Scope().Lookup(v.name()))
			}
		}
		add(g.first, block)
	}
	if d := g.final.find(mainKind); d != nil {
		add(g.final, Block{Function: g.funcName(d), Statements: g.final.body(d).List})
	}
	return typed
}
