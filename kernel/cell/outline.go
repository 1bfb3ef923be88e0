package cell

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// Outline says what a cell declares on which line, for tools that cut lines out of it.
type Outline struct {
	Variables []OutlinedVariable
	// Functions lists declarations and literals, an outer one before those inside it.
	Functions []OutlinedFunction
}

// OutlinedVariable is a variable that a statement or a declaration of the cell makes.
type OutlinedVariable struct {
	Name, Type string
	Line       int
	// TopLevel is set if later cells can use it.
	TopLevel bool
	// Reads and Writes are the lines of the cell that use its value, and that only assign to it.
	Reads, Writes []int
}

// OutlinedFunction is a function of the cell, with the lines of its braces.
type OutlinedFunction struct {
	// Name and Signature, such as "func (t T) f() int", are empty for a literal.
	Name, Signature string
	First, Last     int
	// Zeros has an expression for the zero value of each result.
	Zeros []string
	// Returns has the lines of its own return statements.
	Returns []int
}

// Outline describes a cell as far as it can be understood, errors or not.
func (s *State) Outline(c *Cell, env Env) (Outline, error) {
	p := s.newPlanner(c, env)
	if err := p.addCode(); err != nil {
		return Outline{}, err
	}
	checked, err := p.check(p.state, p.changed)
	if err != nil {
		return Outline{}, err
	}
	o := outliner{checked: checked, variables: map[types.Object]*OutlinedVariable{}, assigned: map[ast.Expr]bool{}}
	var outline Outline
	for _, d := range checked.decls {
		if d.origin == c {
			ast.Inspect(checked.nodes[d], func(n ast.Node) bool {
				o.visit(d, n)
				return true
			})
		}
	}
	for _, v := range o.variables {
		if v.Name != "" {
			outline.Variables = append(outline.Variables, *v)
		}
	}
	slices.SortFunc(outline.Variables, func(a, b OutlinedVariable) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name))
	})
	outline.Functions = o.functions
	return outline, nil
}

type outliner struct {
	*checked
	variables map[types.Object]*OutlinedVariable
	assigned  map[ast.Expr]bool
	functions []OutlinedFunction
}

func (o *outliner) line(pos token.Pos) int { return o.place(pos).line }

func (o *outliner) visit(d *decl, node ast.Node) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if (d.kind == funcKind || d.kind == methodKind) && node.Body != nil && o.info.Defs[node.Name] != nil {
			f := o.function(o.info.Defs[node.Name].Type(), node.Body)
			f.Name, f.Signature = node.Name.Name, strings.TrimSpace(o.source[o.offset(node.Pos()):o.offset(node.Body.Pos())])
			o.functions = append(o.functions, f)
		}
	case *ast.FuncLit:
		o.functions = append(o.functions, o.function(o.info.TypeOf(node), node.Body))
	case *ast.AssignStmt:
		for _, target := range node.Lhs {
			o.assigned[target] = node.Tok == token.ASSIGN || node.Tok == token.DEFINE
		}
	case *ast.Ident:
		object, ok := o.info.ObjectOf(node).(*types.Var)
		if !ok || object.Kind() != types.LocalVar && object.Kind() != types.PackageVar {
			return
		}
		v := cmp.Or(o.variables[object], new(OutlinedVariable))
		o.variables[object] = v
		switch line := o.line(node.Pos()); {
		case o.info.Defs[node] != nil && node.Name != "_":
			v.Name, v.Type, v.Line = node.Name, shownType(object.Type()), line
			v.TopLevel = object.Kind() == types.PackageVar ||
				d.kind == statementsKind && object.Parent().Contains(o.body(d).Lbrace)
		case o.assigned[node]:
			v.Writes = append(v.Writes, line)
		default:
			v.Reads = append(v.Reads, line)
		}
	}
}

func (o *outliner) function(t types.Type, body *ast.BlockStmt) OutlinedFunction {
	f := OutlinedFunction{First: o.line(body.Lbrace), Last: o.line(body.Rbrace)}
	if signature, ok := t.(*types.Signature); ok {
		for result := range signature.Results().Variables() {
			f.Zeros = append(f.Zeros, zeroOf(result.Type()))
		}
	}
	ast.Inspect(body, func(n ast.Node) bool {
		if _, returns := n.(*ast.ReturnStmt); returns {
			f.Returns = append(f.Returns, o.line(n.Pos()))
		}
		_, isLiteral := n.(*ast.FuncLit)
		return !isLiteral
	})
	return f
}

func zeroOf(t types.Type) string {
	if _, generic := types.Unalias(t).(*types.TypeParam); generic {
		return "*new(" + shownType(t) + ")"
	}
	switch underlying := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return shownType(t) + "{}"
	case *types.Basic:
		switch info := underlying.Info(); {
		case info&types.IsNumeric != 0:
			return "0"
		case info&types.IsString != 0:
			return `""`
		case info&types.IsBoolean != 0:
			return "false"
		}
	}
	return "nil"
}
