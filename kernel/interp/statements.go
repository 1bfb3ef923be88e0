package interp

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

func (t *translator) block() {
	names := map[types.Object]ast.Expr{}
	for name, object := range t.Info.Defs {
		names[object] = name
	}
	for _, initializer := range t.Initializers {
		var targets []ast.Expr
		for _, variable := range initializer.Lhs {
			targets = append(targets, names[variable])
		}
		t.pending = 0
		t.assign(targets, []ast.Expr{initializer.Rhs})
	}
	for i, statement := range t.Statements {
		if t.pending = 0; i == len(t.Statements)-1 && t.Show != "" {
			t.show(statement.(*ast.ExprStmt).X)
		} else {
			t.statement(statement)
		}
	}
}

// show displays a final expression, with the function that a compiled cell calls.
func (t *translator) show(e ast.Expr) {
	values := types.NewParam(token.NoPos, nil, "", types.NewSlice(types.NewInterfaceType(nil, nil)))
	signature := types.NewSignatureType(nil, nil, nil, types.NewTuple(values), nil, true)
	args := t.arguments(&ast.CallExpr{Lparen: e.Pos(), Args: []ast.Expr{e}}, signature)
	t.emit(e.Pos(), "%s(%s...)", t.field(field{Symbol: t.Show}), args[0])
}

func (t *translator) statement(statement ast.Stmt) {
	t.pending = 0
	switch s := statement.(type) {
	case *ast.EmptyStmt:
	case *ast.BlockStmt:
		for _, inner := range s.List {
			t.statement(inner)
		}
	case *ast.ExprStmt:
		call, ok := ast.Unparen(s.X).(*ast.CallExpr)
		require(ok, "an expression that is not a call")
		t.call(call)
	case *ast.IncDecStmt:
		op := token.ADD
		if s.Tok == token.DEC {
			op = token.SUB
		}
		t.update(s.X, s.TokPos, op, t.constant(constant.MakeInt64(1), t.typeOf(s.X)))
	case *ast.AssignStmt:
		if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
			t.assign(s.Lhs, s.Rhs)
			return
		}
		t.pending++ // the old value
		op := s.Tok - token.ADD_ASSIGN + token.ADD
		t.update(s.Lhs[0], s.TokPos, op, t.rightOperand(op, s.Rhs[0]))
	case *ast.DeclStmt:
		t.declaration(s.Decl.(*ast.GenDecl))
	default:
		require(false, "control flow")
	}
}

func (t *translator) declaration(d *ast.GenDecl) {
	require(d.Tok != token.TYPE, "a type of the notebook's")
	if d.Tok == token.CONST {
		return // folded where they are used
	}
	for _, spec := range d.Specs {
		spec := spec.(*ast.ValueSpec)
		var targets []ast.Expr
		for _, name := range spec.Names {
			targets = append(targets, name)
		}
		if t.pending = 0; spec.Values != nil {
			t.assign(targets, spec.Values)
			continue
		}
		for _, name := range spec.Names {
			t.declare(t.Info.Defs[name])
		}
	}
}

func (t *translator) update(target ast.Expr, pos token.Pos, op token.Token, right string) {
	place := t.target(target)
	t.emit(pos, "%s = %s", place, t.hold(pos, t.typeOf(target), t.operation(pos, t.typeOf(target), place, op, right)))
}

func (t *translator) assign(targets, sources []ast.Expr) {
	for _, target := range targets {
		if _, simple := target.(*ast.Ident); !simple {
			require(len(targets) == 1, "several assignments, not all to variables")
			t.pending++
		}
	}
	var values []string
	if len(sources) < len(targets) {
		call, ok := ast.Unparen(sources[0]).(*ast.CallExpr)
		require(ok, "a comma-ok form")
		values = t.call(call)
	} else {
		for i, source := range sources {
			values = append(values, t.assigned(targets[i], source))
		}
	}
	for i, target := range targets {
		if name, ok := target.(*ast.Ident); !ok || name.Name != "_" {
			t.emit(target.Pos(), "%s = %s", t.target(target), values[i])
		}
	}
}

// assigned evaluates what is assigned to a target, and returns the field that holds it.
func (t *translator) assigned(target, source ast.Expr) string {
	if t.Info.Types[source].IsNil() {
		want := t.Info.TypeOf(target)
		require(want != nil, "nil without a type")
		return t.zero(want)
	}
	if call, ok := source.(*ast.CallExpr); ok && t.builtinName(call) == "append" {
		// For a slice that stays in the cell, the compiler may choose another capacity.
		name, _ := target.(*ast.Ident)
		require(name != nil && t.Variables[t.Info.ObjectOf(name)], "an append to a local slice")
		return t.hold(source.Pos(), t.typeOf(source), t.append(call))
	}
	return t.hold(source.Pos(), t.typeOf(source), t.expr(source))
}

// target returns the source for the left of an assignment, which is evaluated after the right.
func (t *translator) target(e ast.Expr) string {
	if name, ok := e.(*ast.Ident); ok && t.Info.Defs[name] != nil {
		return selectField(t.declare(t.Info.Defs[name]))
	}
	ast.Inspect(e, func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok {
			require(t.builtinName(call) == "len", "a call on the left of an assignment")
		}
		return true
	})
	if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		require(t.Info.Selections[selector] != nil, "an assignment to a package variable")
	}
	return t.expr(ast.Unparen(e))
}

func (t *translator) builtinName(call *ast.CallExpr) string {
	if name, ok := ast.Unparen(call.Fun).(*ast.Ident); ok {
		if builtin, ok := t.Info.Uses[name].(*types.Builtin); ok {
			return builtin.Name()
		}
	}
	return ""
}
