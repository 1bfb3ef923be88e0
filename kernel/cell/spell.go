package cell

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

var foreignUnexported = regexp.MustCompile(packagePrefix + `[0-9a-f]+\.[^\p{Lu}]`)

// spell writes a type as source, and reports whether a cell may write it so.
func spell(t types.Type) (source string, ok bool) {
	source = types.TypeString(t, func(pkg *types.Package) string {
		if pkg.Path() == "main" {
			return ""
		}
		return alias(pkg.Path())
	})
	return source, !foreignUnexported.MatchString(source)
}

func shownType(t types.Type) string {
	source, _ := spell(t)
	return plainNames(source)
}

// shapeOf gives the structure of a type, one level deep. It is empty for other objects.
func shapeOf(object types.Object) string {
	if _, ok := object.(*types.TypeName); !ok {
		return ""
	}
	head, _ := spell(types.Unalias(object.Type()))
	body, _ := spell(object.Type().Underlying())
	return head + " " + body
}

// findWitness helps to declare a variable whose type is unexported, such as that of
// binary.BigEndian. It looks for something exported that has or returns the type,
// and gives the signature of a generic function that infers a *T from that argument.
func findWitness(t types.Type, packages []*types.Package) (signature, argument string) {
	try := func(expr string, has types.Type) {
		if signature != "" {
			return
		}
		if types.Identical(has, t) {
			signature, argument = "[T any](T) *T", expr
		} else if f, ok := has.(*types.Signature); ok && f.TypeParams() == nil {
			signature, argument = resultWitness(f, t), expr
		}
	}
	for _, pkg := range slices.Concat(packages, importsOf(packages)) {
		for _, name := range pkg.Scope().Names() {
			object, expr := pkg.Scope().Lookup(name), alias(pkg.Path())+"."+name
			named, isNamed := object.Type().(*types.Named)
			if _, isType := object.(*types.TypeName); object.Exported() && !isType {
				try(expr, object.Type())
			} else if object.Exported() && isNamed && named.TypeParams() == nil {
				eachMember(expr, named, try)
			}
		}
	}
	return signature, argument
}

func importsOf(packages []*types.Package) (all []*types.Package) {
	for _, pkg := range packages {
		all = append(all, pkg.Imports()...)
	}
	return all
}

// eachMember visits the exported fields and methods of a type, each as an expression that is safe to evaluate.
func eachMember(typeName string, named *types.Named, visit func(expr string, has types.Type)) {
	if fields, ok := named.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Exported() {
				visit("new("+typeName+")."+field.Name(), field.Type())
			}
		}
	}
	for method := range named.Methods() {
		if method.Exported() {
			visit("new("+typeName+")."+method.Name(), method.Type())
		}
	}
}

// resultWitness returns a signature such as [A0, R0, R1 any](func(A0) (R0, R1)) *R1, or "" if no result is a t.
func resultWitness(f *types.Signature, t types.Type) string {
	wanted := slices.IndexFunc(slices.Collect(f.Results().Variables()), func(v *types.Var) bool { return types.Identical(v.Type(), t) })
	if wanted < 0 {
		return ""
	}
	numbered := func(letter string, n int) (names []string) {
		for i := range n {
			names = append(names, fmt.Sprint(letter, i))
		}
		return names
	}
	params, results := numbered("A", f.Params().Len()), numbered("R", f.Results().Len())
	all := strings.Join(slices.Concat(params, results), ", ")
	if f.Variadic() {
		params[len(params)-1] = "..." + params[len(params)-1]
	}
	return fmt.Sprintf("[%s any](func(%s) (%s)) *R%d", all, strings.Join(params, ", "), strings.Join(results, ", "), wanted)
}
