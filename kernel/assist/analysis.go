package assist

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
)

// maxCell is the size in bytes above which a cell gets no help.
const maxCell = 1 << 20

// analysis is a cell checked around one name, the focus.
type analysis struct {
	*loader
	pkg  *types.Package
	info *types.Info
	// path leads from the focus up to its file, and is empty if the focus could not be parsed.
	path  []ast.Node
	focus token.Pos
	// sources holds the made-up files by name.
	sources map[string]string
	// implicit maps the names that need no import to their paths.
	implicit map[string]string
}

// draft is a cell rewritten as the bodies of Go files. Where a name is declared
// twice, the checker keeps the first, so the newest come first.
type draft struct {
	imports []string
	bodies  []string
	// hoisted come after the notebook's own declarations, which a := may read.
	hoisted []string
	// focus is an offset in bodies[0].
	focus int
}

// newDraft rewrites a cell in which the focus runs from start to end.
func newDraft(s source, start, end int) draft {
	d := draft{bodies: []string{""}}
	var statements strings.Builder
	statements.WriteString("func _() {")
	for _, c := range s.split() {
		if c.start <= start && end <= c.start+len(c.text) {
			if !c.parses() {
				c.text = closed(c.text[:end-c.start])
			}
			d.bodies[0], d.focus = c.text, start-c.start
			if c.isStatement() {
				d.bodies[0], d.focus = statements.String()+c.text+"\n}", statements.Len()+start-c.start
			}
			continue
		}
		switch {
		case c.kind == declaration:
			d.bodies = append(d.bodies, c.text)
		case !c.parses():
		case c.kind == importing:
			d.imports = append(d.imports, c.text)
		default:
			statements.WriteString(c.text + "\n")
			if c.kind == definition {
				d.hoisted = append(d.hoisted, c.asVariable())
			}
		}
	}
	return d
}

// analyse checks a cell, and calls use while the result is valid.
func (a *Assistant) analyse(ctx context.Context, s source, start, end int, use func(*analysis)) error {
	if len(s.code) > maxCell {
		return fmt.Errorf("the cell has %d bytes, and help stops at %d", len(s.code), maxCell)
	}
	a.loader.refresh()
	implicit, err := a.notebook.Packages(ctx)
	if err != nil {
		return err
	}
	d, remembered := newDraft(s, start, end), a.notebook.Declarations()
	d.imports = append(d.imports, importsOf(remembered)...)
	for pass := 0; ; pass++ {
		an := &analysis{loader: a.loader, implicit: implicit, sources: map[string]string{}}
		files, err := an.check(ctx, d, remembered)
		missing := an.missingImports(files)
		finished := err != nil || pass > 0 || len(missing) == 0
		if finished && err == nil {
			use(an)
		}
		for _, file := range files {
			an.files.RemoveFile(an.files.File(file.FileStart))
		}
		if finished {
			return err
		}
		d.imports = append(d.imports, missing...)
	}
}

func importsOf(text string) []string {
	var imports []string
	file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.ImportsOnly)
	for _, spec := range file.Imports {
		name := ""
		if spec.Name != nil {
			name = spec.Name.Name
		}
		imports = append(imports, "import "+name+" "+spec.Path.Value)
	}
	return imports
}

func (an *analysis) check(ctx context.Context, d draft, remembered string) ([]*ast.File, error) {
	head := "package main\n" + strings.Join(d.imports, "\n") + "\n"
	var texts []string
	for _, body := range d.bodies {
		texts = append(texts, head+body)
	}
	texts = append(texts, remembered, head+strings.Join(d.hoisted, "\n"))

	var files []*ast.File
	var paths []string
	for i, text := range texts {
		name := fmt.Sprintf("cell%d.go", i)
		file, _ := parser.ParseFile(an.files, name, text, parser.AllErrors|parser.SkipObjectResolution)
		an.sources[name], files = text, append(files, file)
	}
	for _, spec := range files[0].Imports {
		paths = append(paths, importPath(spec))
	}
	an.pkg = types.NewPackage("main", "main")
	an.info = &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	if err := an.list(ctx, paths...); err != nil {
		return files, err
	}
	_ = types.NewChecker(an.config(files, nil), an.files, an.pkg, an.info).Files(files) // unfinished code has errors
	an.focus = files[0].FileStart + token.Pos(len(head)+d.focus)
	an.path, _ = astutil.PathEnclosingInterval(files[0], an.focus, an.focus+1)
	return files, nil
}

// missingImports returns the imports that the kernel would add.
func (an *analysis) missingImports(files []*ast.File) []string {
	var imports []string
	for _, file := range files {
		for _, name := range qualifiers(file) {
			if path, ok := an.implicit[name.Name]; ok && an.lookup(name.Name, name.Pos()) == nil {
				imports = append(imports, fmt.Sprintf("import %q", path))
			}
		}
	}
	slices.Sort(imports)
	return slices.Compact(imports)
}

func (an *analysis) scopeAt(pos token.Pos) *types.Scope {
	if scope := an.pkg.Scope().Innermost(pos); scope != nil {
		return scope
	}
	return an.pkg.Scope()
}

// lookup returns what a bare name means at a place, or nil.
func (an *analysis) lookup(name string, pos token.Pos) types.Object {
	_, object := an.scopeAt(pos).LookupParent(name, pos)
	return object
}

// parent returns the node that directly holds the focus, or nil.
func (an *analysis) parent() ast.Node {
	if len(an.path) < 2 {
		return nil
	}
	return an.path[1]
}

// owner returns the x of an x.focus.
func (an *analysis) owner() (ast.Expr, bool) {
	selector, ok := an.parent().(*ast.SelectorExpr)
	if !ok || selector.Sel != an.path[0] {
		return nil, false
	}
	return selector.X, true
}
