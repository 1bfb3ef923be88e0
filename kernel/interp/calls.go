package interp

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// call emits a call and returns the source of its results.
func (t *translator) call(e *ast.CallExpr) []string {
	if t.Info.Types[e.Fun].IsType() {
		return []string{t.conversion(e)}
	}
	if name := t.builtinName(e); name != "" {
		return t.builtin(name, e)
	}
	pending := t.pending
	function, args := t.callee(e.Fun)
	signature := t.typeOf(e.Fun).(*types.Signature)
	isMethod := len(args) > 0
	args = append(args, t.arguments(e, signature)...)
	// Go does not say whether a value to the left of a call is read before it or after.
	require(pending == 0 || !isMethod && takesOnlyBasics(signature), "a read beside a call that may write")
	t.pending = pending

	var results []string
	for result := range signature.Results().Variables() {
		results = append(results, t.zero(result.Type()))
		t.multiplies = t.multiplies || fusesAcrossCalls && is(result.Type(), types.IsFloat)
	}
	source := function + "(" + strings.Join(args, ", ") + ")"
	if signature.Variadic() {
		source = strings.TrimSuffix(source, ")") + "...)"
	}
	if len(results) > 0 {
		source = strings.Join(results, ", ") + " = " + source
	}
	t.emit(e.Lparen, "%s", source)
	return results
}

func takesOnlyBasics(signature *types.Signature) bool {
	return !slices.ContainsFunc(slices.Collect(signature.Params().Variables()), func(p *types.Var) bool {
		return !underlyingIs[*types.Basic](p.Type())
	})
}

// callee returns a listed function, or a method as a function with its receiver.
func (t *translator) callee(fun ast.Expr) (function string, receiver []string) {
	e, ok := ast.Unparen(fun).(*ast.SelectorExpr)
	require(ok, "a function of the notebook's")
	selection := t.Info.Selections[e]
	if selection == nil {
		return t.field(field{Symbol: listed(t.Info.Uses[e.Sel], "")}), nil
	}
	require(selection.Kind() == types.MethodVal, "a function as a value")
	path := selection.Index()
	source, have := t.fieldPath(e, path[:len(path)-1])
	want := selection.Obj().(*types.Func).Signature().Recv().Type()
	switch {
	case types.IsInterface(have):
		require(types.Identical(have, errorType), "a method of an interface")
		return t.field(field{Symbol: "error.Error"}), []string{t.hold(e.Pos(), have, source)}
	case types.Identical(have, types.NewPointer(want)):
		source = t.dereference(e.Sel.Pos(), source)
	case types.Identical(types.NewPointer(have), want):
		source = "&" + source
	}
	return t.field(field{Type: describe(want), Method: e.Sel.Name}), []string{t.hold(e.Pos(), want, source)}
}

// arguments evaluates a call's arguments, with those of a variadic parameter as one slice.
func (t *translator) arguments(e *ast.CallExpr, signature *types.Signature) []string {
	params := signature.Params()
	gathers := signature.Variadic() && e.Ellipsis == token.NoPos
	paramType := func(i int) types.Type {
		if last := params.Len() - 1; gathers && i >= last {
			return params.At(last).Type().(*types.Slice).Elem()
		}
		return params.At(i).Type()
	}
	var args []string
	for i, arg := range e.Args {
		if tuple, ok := t.Info.TypeOf(arg).(*types.Tuple); ok {
			for j, result := range t.call(ast.Unparen(arg).(*ast.CallExpr)) {
				args = append(args, t.convert(arg.Pos(), result, tuple.At(j).Type(), paramType(j)))
			}
			continue
		}
		args = append(args, t.element(arg, paramType(i)))
		t.adds = t.adds || fusesAcrossCalls && is(paramType(i), types.IsFloat)
	}
	if !gathers {
		return args
	}
	last := params.Len() - 1
	if len(args) == last {
		return append(args, t.zero(params.At(last).Type()))
	}
	return append(args[:last:last], t.compose(e.Lparen, params.At(last).Type(), args[last:]))
}

func (t *translator) builtin(name string, e *ast.CallExpr) []string {
	switch name {
	case "len", "cap":
		typ := t.typeOf(e.Args[0])
		require(!underlyingIs[*types.Pointer](typ) && !underlyingIs[*types.Tuple](typ), "a pointer to an array")
		source := t.expr(e.Args[0])
		if underlyingIs[*types.Map](typ) {
			t.pending++
		}
		return []string{t.length(e.Lparen, name, source)}
	case "make":
		return []string{t.make(e)}
	}
	panic(&Declined{"the built-in " + name})
}

func (t *translator) make(e *ast.CallExpr) string {
	typ := t.typeOf(e)
	if !underlyingIs[*types.Slice](typ) {
		require(len(e.Args) == 1, "a size hint")
		return t.compose(e.Lparen, typ, nil)
	}
	length := t.integer(e.Args[1])
	capacity := length
	if len(e.Args) == 3 {
		capacity = t.integer(e.Args[2])
	}
	t.guard(e.Lparen, "sizes", t.zero(typ), length, capacity)
	return t.hold(e.Lparen, typ, "make("+t.typeName(typ)+", "+length+", "+capacity+")")
}

func (t *translator) append(e *ast.CallExpr) string {
	require(t.pending == 0, "a read beside an append")
	signature := t.typeOf(e.Fun).(*types.Signature)
	require(underlyingIs[*types.Slice](signature.Params().At(1).Type()), "an append of a string")
	// The compiler grows a literal, or a slice made in place, in ways of its own.
	_, toVariable := e.Args[0].(*ast.Ident)
	_, fromCall := ast.Unparen(e.Args[len(e.Args)-1]).(*ast.CallExpr)
	require(toVariable && (!fromCall || e.Ellipsis == token.NoPos), "an append to or of a new slice")
	return "append(" + strings.Join(t.arguments(e, signature), ", ") + "...)"
}
