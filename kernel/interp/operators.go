package interp

import (
	"go/ast"
	"go/token"
	"go/types"
)

func (t *translator) unary(e *ast.UnaryExpr) string {
	require(e.Op != token.ARROW, "a receive")
	if e.Op == token.AND {
		return t.hold(e.Pos(), t.typeOf(e), "&"+t.addressable(e.X))
	}
	return "(" + e.Op.String() + t.expr(e.X) + ")"
}

func (t *translator) addressable(e ast.Expr) string {
	if _, ok := ast.Unparen(e).(*ast.CompositeLit); ok {
		return t.expr(e)
	}
	return t.target(e)
}

func (t *translator) binary(e *ast.BinaryExpr) string {
	if t.Info.Types[e.Y].IsNil() {
		return "(" + t.element(e.X, t.typeOf(e.X)) + " " + e.Op.String() + " nil)"
	}
	require(is(t.typeOf(e.X), types.IsOrdered|types.IsBoolean) && !types.IsInterface(t.typeOf(e.Y)), "a comparison of composite values")
	left := t.expr(e.X)
	if e.Op == token.LAND || e.Op == token.LOR {
		defer func(before bool) { t.conditional = before }(t.conditional)
		t.conditional = true
	}
	return t.operation(e.OpPos, t.typeOf(e.X), left, e.Op, t.rightOperand(e.Op, e.Y))
}

func (t *translator) rightOperand(op token.Token, e ast.Expr) string {
	if op != token.SHL && op != token.SHR {
		return t.expr(e)
	}
	count := t.Info.Types[e].Value
	require(count != nil, "a shift by a variable")
	return t.constant(count, types.Typ[types.Uint64])
}

// operation applies a binary operator to operands of a basic type.
func (t *translator) operation(pos token.Pos, typ types.Type, left string, op token.Token, right string) string {
	switch {
	case is(typ, types.IsFloat) && (op == token.MUL || op == token.QUO):
		t.multiplies = t.multiplies || op == token.MUL || fusesAcrossCalls // dividing by 2 is multiplying by 0.5
	case is(typ, types.IsFloat) && (op == token.ADD || op == token.SUB):
		t.adds = true
	case op == token.QUO || op == token.REM:
		t.guard(pos, "divisor", t.hold(pos, types.Typ[types.Int64], "int64("+right+")"))
	}
	return "(" + left + " " + op.String() + " " + right + ")"
}

func (t *translator) conversion(e *ast.CallExpr) string {
	to := t.typeOf(e)
	if t.Info.Types[e.Args[0]].IsNil() || types.IsInterface(to) || types.Identical(t.typeOf(e.Args[0]), to) {
		return t.value(e.Args[0], to)
	}
	from := t.typeOf(e.Args[0])
	kind := func(typ types.Type, kinds ...types.BasicKind) bool {
		for _, k := range kinds {
			if typ.Underlying() == types.Typ[k] {
				return true
			}
		}
		return false
	}
	// reflect converts numbers by way of 64 bits, which for other pairs rounds twice or overflows differently.
	require(types.Identical(from.Underlying(), to.Underlying()) && is(to, types.IsOrdered|types.IsBoolean) ||
		is(from, types.IsInteger) && (is(to, types.IsInteger) || kind(to, types.Float64)) ||
		is(from, types.IsFloat) && (is(to, types.IsFloat) || kind(to, types.Int, types.Int64)), "a conversion of this kind")
	return t.hold(e.Pos(), to, t.typeName(to)+"("+t.element(e.Args[0], from)+")")
}
