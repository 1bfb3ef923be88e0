package cell

import (
	"go/ast"
	"go/constant"
	"regexp"
	"slices"
	"strings"
)

var (
	// setsState matches the functions that change what a process remembers.
	setsState = regexp.MustCompile(`^[\w/]+\.(Set|Register)([A-Z]\w*)?$|^os\.(Chdir|\w+env)$|^math/rand\.Seed$`)
	// calledUnseen matches the methods that packages look for without being asked.
	calledUnseen = regexp.MustCompile(`^(String|GoString|Format|Error|Unwrap|Is|As|MIMEBundle|LogValue|WriteTo|ReadFrom|(Unm|M)arshal\w+)$`)
)

// vet refuses a cell that would act differently as a part of one program.
func (w *standalone) vet(last bool) error {
	for _, command := range w.cell.Commands {
		words := len(command.Args())
		if plain := command.StartsMain() && words == 0 || command.Name == "%exec" && words == 1; !plain {
			return w.cell.errorAt(place{w.cell.Number, command.Line, 1}, "a program has nothing like this command")
		}
	}
	for _, spec := range w.cell.imports {
		for name, old := range w.old.imports {
			if w.state.imports[name].path == spec.path && old.path != spec.path {
				if err := w.vetRedefinition(name, spec.at); err != nil {
					return err
				}
			}
		}
	}
	for _, d := range w.first.decls {
		if d.origin != w.cell {
			continue
		}
		for n := range ast.Preorder(w.first.nodes[d]) {
			if why := w.first.needsOwnProcess(n, last || d.isInit()); why != "" {
				return w.cell.errorAt(w.first.place(n.Pos()), "%s", why)
			}
		}
	}
	return nil
}

// needsOwnProcess says why a node relies on the cell's being a process of its own, if it does.
func (c *checked) needsOwnProcess(n ast.Node, maySetState bool) string {
	const endsWithCell = " would last beyond its cell in one program; do it in an init function"
	switch n := n.(type) {
	case *ast.CallExpr:
		f := c.callee(n)
		switch {
		case f == nil || f.Pkg() == nil || f.Pkg() == c.pkg:
		case f.Pkg().Path() == "flag":
			return "flags belong to one cell, and a program has only one set"
		case maySetState:
		case f.FullName() == "os.Exit":
			if status := c.info.Types[n.Args[0]].Value; status == nil || constant.Sign(status) == 0 {
				return "os.Exit would end the whole program"
			}
		case setsState.MatchString(f.FullName()):
			return "the effect of " + f.FullName() + endsWithCell
		}
	case *ast.AssignStmt:
		for _, target := range n.Lhs {
			selector, ok := target.(*ast.SelectorExpr)
			if ok && !maySetState && c.info.Selections[selector] == nil {
				return "setting " + c.text(selector) + endsWithCell
			}
		}
	}
	return ""
}

// vetRedefinition refuses to give a name a new meaning if an older declaration would follow it.
func (w *standalone) vetRedefinition(name string, at place) error {
	for _, d := range w.state.decls {
		if d.origin != w.cell && (d.kind != valueKind || d.name() != name) && slices.Contains(d.mentions, name) {
			return w.cell.errorAt(at, "%s is declared again, which changes %s of cell %d; a program has only one of each",
				name, Plain(d.name()), d.origin.Number)
		}
	}
	return nil
}

func (w *standalone) vetMethod(d *decl) error {
	at := w.final.place(w.final.nodes[d].Pos())
	_, method, _ := strings.Cut(d.name(), "~")
	switch {
	case w.old.lookup(d.name()) != nil:
		return w.cell.errorAt(at, "the method %s is declared again; a program has only one", method)
	case w.ran[d.receiver] && calledUnseen.MatchString(method):
		return w.cell.errorAt(at, "in one program, %s would also act in the earlier cells that use %s; declare it with the type", method, d.receiver)
	}
	return nil
}

// noteRun records what the cell's running code can reach.
func (w *standalone) noteRun() {
	for _, d := range w.first.decls {
		if d.kind == statementsKind || d.kind == mainKind || d.kind == varKind || d.isInit() {
			for _, reached := range w.first.graph.reach(d.mentions) {
				w.ran[reached.name()] = true
			}
		}
	}
}
