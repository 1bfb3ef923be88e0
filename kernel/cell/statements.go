package cell

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"strings"
)

// statements emits the function that holds the cell's var declarations and
// bare statements, and returns its call.
func (g *generator) statements() string {
	var body string
	if d := g.first.find(statementsKind); d != nil {
		body = g.inOrder(g.first, d)
	} else if !g.state.GoNB {
		body = g.initializers(g.first)
	}
	if body == "" {
		return ""
	}
	name := statementsName + "_" + digest(g.plan.Entry)
	g.units[name] = "func " + name + "() {" + body + "\n}"
	return name + "()\n"
}

// initializers runs the var declarations of a cell that has no statements as Go runs
// those of a package: all are zero at first, and each follows those that it needs.
func (g *generator) initializers(c *checked) string {
	var out strings.Builder
	for _, v := range g.vars.decls {
		if v.kind == valueKind {
			fmt.Fprintf(&out, "\n%s.Make(&%s)", guest, v.variable.slot)
		}
	}
	for _, init := range c.info.InitOrder {
		if len(init.Lhs) == 1 && init.Lhs[0].Name() == "_" && (c.info.Types[init.Rhs].Value != nil || c.info.Types[init.Rhs].IsNil()) {
			continue
		}
		var targets []string
		for _, object := range init.Lhs {
			if v := g.vars.byObject[object]; v != nil {
				targets = append(targets, "*"+v.variable.slot)
			} else {
				targets = append(targets, "_")
			}
		}
		at := c.place(init.Rhs.Pos()).directive()
		value := c.apply(init.Rhs.Pos(), init.Rhs.End(), g.rewrite(c, c.owner(init.Rhs.Pos()), init.Rhs, nil))
		fmt.Fprintf(&out, "\n%s%s = %s%s", at, strings.Join(targets, ", "), at, value)
	}
	return out.String()
}

// inOrder runs statements as they stand. A new variable is a local, which its slot then points to.
func (g *generator) inOrder(c *checked, d *decl) string {
	body := c.body(d)
	g.rewrite(c, d, body, nil) // Find first what the functions use, which no loop may copy.
	g.bindVariables()
	copier := g.newCopier(c, body)
	var edits []edit
	for _, statement := range body.List {
		copied, before, after := copier.around(statement)
		if final, ok := statement.(*ast.ExprStmt); ok && final.X == c.finalExpr(d) && c.showFunc(final.X) != "" {
			before, after = guest+"."+c.showFunc(final.X)+"(", ")"
		}
		edits = append(edits, insert(statement.Pos(), before))
		edits = append(edits, g.rewrite(c, d, statement, copied)...)
		for _, b := range bindings(statement) {
			if object := c.info.Defs[b.name]; g.vars.byObject[object] != nil {
				after += "; " + g.vars.byObject[object].variable.slot + " = &" + b.name.Name
			} else if object != nil {
				after += "; _ = " + b.name.Name
			}
		}
		edits = append(edits, insert(statement.End(), after))
	}
	return c.apply(body.Lbrace+1, body.Rbrace, edits)
}

var (
	errorType = types.Universe.Lookup("error").Type()
	writes    = regexp.MustCompile(`^(Print|Fprint|Write|Copy)`)
	scans     = regexp.MustCompile(`^(Scan|Fscan|Sscan)`)
)

// showFunc names the function of package guest that displays a final expression.
// It is empty if there is no value, or only the count of what was printed.
func (c *checked) showFunc(expr ast.Expr) string {
	info := c.info.Types[expr]
	if info.IsVoid() {
		return ""
	}
	results, ok := info.Type.(*types.Tuple)
	if !ok {
		if _, isCall := ast.Unparen(expr).(*ast.CallExpr); isCall && types.Identical(info.Type, errorType) {
			return "ShowError"
		}
		return "Show"
	}
	if !types.Identical(results.At(results.Len()-1).Type(), errorType) {
		return "Show"
	}
	count, ok := results.At(0).Type().(*types.Basic)
	if f := c.callee(expr); f != nil && ok && results.Len() == 2 && count.Info()&types.IsInteger != 0 && writes.MatchString(f.Name()) {
		if f.Pkg().Path() == "fmt" {
			return ""
		}
		return "ShowError"
	} else if f != nil && f.Pkg().Path() == "fmt" && scans.MatchString(f.Name()) {
		return "ShowError"
	}
	return "ShowResult"
}

// copier keeps a user's loops at native speed. A kept variable lives on the heap,
// where the compiler must store it at every step; so a top-level loop works on
// local copies of the numbers that nothing else can see meanwhile.
type copier struct {
	*generator
	c *checked
	// exposed holds the variables that a pointer or a closure may reach.
	exposed map[types.Object]bool
	// jumps is set if the cell might leave a loop other than by its end.
	jumps bool
}

func (g *generator) newCopier(c *checked, body *ast.BlockStmt) *copier {
	k := &copier{generator: g, c: c, exposed: map[types.Object]bool{}}
	ast.Inspect(body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ReturnStmt, *ast.DeferStmt:
			k.jumps = true
		case *ast.BranchStmt:
			k.jumps = k.jumps || n.Tok == token.GOTO
		case *ast.UnaryExpr:
			if name, ok := ast.Unparen(n.X).(*ast.Ident); ok && n.Op == token.AND {
				k.exposed[c.info.Uses[name]] = true
			}
		case *ast.FuncLit:
			for _, object := range c.usesIn(n) {
				k.exposed[object] = true
			}
			return false
		}
		return true
	})
	return k
}

func (c *checked) usesIn(root ast.Node) (objects []types.Object) {
	for n := range ast.Preorder(root) {
		if name, ok := n.(*ast.Ident); ok && c.info.Uses[name] != nil {
			objects = append(objects, c.info.Uses[name])
		}
	}
	return objects
}

// around returns the variables that a statement works on copies of, and the code that copies them in and out.
func (k *copier) around(statement ast.Stmt) (copied map[types.Object]bool, before, after string) {
	loop := statement
	if labeled, ok := loop.(*ast.LabeledStmt); ok {
		loop = labeled.Stmt
	}
	_, isFor := loop.(*ast.ForStmt)
	_, isRange := loop.(*ast.RangeStmt)
	if k.jumps || !isFor && !isRange {
		return nil, "", ""
	}
	copied = map[types.Object]bool{}
	for _, object := range k.c.usesIn(loop) {
		if v := k.variableOf(k.c, object); v != nil && !copied[object] && k.canCopy(object, v) {
			copied[object] = true
			before += fmt.Sprintf("%s := *%s; ", v.name(), v.variable.slot)
			after += fmt.Sprintf("; *%s = %s", v.variable.slot, v.name())
		}
	}
	return copied, "{ " + before, after + " }"
}

func (k *copier) canCopy(object types.Object, v *decl) bool {
	basic, ok := object.Type().(*types.Basic)
	return ok && basic.Info()&types.IsNumeric != 0 && !k.exposed[object] && !k.inFunctions[v.variable.slot] &&
		(v.origin == k.cell || len(k.Values.Sharing(v.names)) <= 1)
}
