package assist

import (
	"cmp"
	"context"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/go/types/typeutil"
)

func (an *analysis) help(ctx context.Context, object types.Object) (Help, error) {
	if imported, ok := object.(*types.PkgName); ok {
		return an.packageHelp(ctx, imported.Imported())
	}
	help := Help{Declaration: types.ObjectString(object, an.qualify)}
	if constant, ok := object.(*types.Const); ok {
		help.Declaration += " = " + constant.Val().String()
	}
	if object.Pkg() == nil { // predeclared, and documented in a package of stand-ins
		if err := an.list(ctx, "builtin"); err != nil {
			return Help{}, err
		}
		builtin, err := an.load("builtin")
		if err != nil {
			return Help{}, err
		}
		object = cmp.Or(builtin.Scope().Lookup(object.Name()), object)
	} else if object.Pkg() != an.pkg {
		help.Package = object.Pkg().Path()
	}
	if _, isType := object.(*types.TypeName); isType {
		for _, method := range typeutil.IntuitiveMethodSet(object.Type(), nil) {
			if method.Obj().Exported() || method.Obj().Pkg() == an.pkg {
				help.Methods = append(help.Methods, method.Obj().Name())
			}
		}
	}
	if object.Pos().IsValid() {
		an.readDeclaration(an.files.PositionFor(object.Pos(), false), &help)
	}
	return help, nil
}

// readDeclaration fills in help from the source of the name that is declared at a place.
func (an *analysis) readDeclaration(at token.Position, help *Help) {
	var content any
	if text, ok := an.sources[at.Filename]; ok {
		content = text
	}
	files := token.NewFileSet()
	file, _ := parser.ParseFile(files, at.Filename, content, parser.ParseComments|parser.SkipObjectResolution)
	if file == nil {
		return
	}
	pos := file.FileStart + token.Pos(at.Offset)
	path, _ := astutil.PathEnclosingInterval(file, pos, pos+1)
	if len(path) < 3 {
		return
	}
	groupDoc := ""
	if group, ok := path[2].(*ast.GenDecl); ok {
		groupDoc = group.Doc.Text()
	}
	switch decl := path[1].(type) {
	case *ast.FuncDecl:
		help.Doc = decl.Doc.Text()
		help.Declaration = render(files, &ast.FuncDecl{Recv: decl.Recv, Name: decl.Name, Type: decl.Type})
	case *ast.TypeSpec:
		help.Doc = cmp.Or(decl.Doc.Text(), groupDoc, decl.Comment.Text())
		decl.Doc, decl.Comment = nil, nil
		if help.Package != "" {
			ast.FileExports(&ast.File{Decls: []ast.Decl{&ast.GenDecl{Tok: token.TYPE, Specs: []ast.Spec{decl}}}})
		}
		help.Declaration = "type " + render(files, decl)
	case *ast.ValueSpec:
		help.Doc = cmp.Or(decl.Doc.Text(), groupDoc) + decl.Comment.Text()
	case *ast.Field:
		help.Doc = cmp.Or(decl.Doc.Text(), decl.Comment.Text())
	}
}

func render(files *token.FileSet, node any) string {
	var text strings.Builder
	_ = format.Node(&text, files, node) // a builder does not fail
	return text.String()
}

func (an *analysis) packageHelp(ctx context.Context, pkg *types.Package) (Help, error) {
	if err := an.list(ctx, pkg.Path()); err != nil || an.listed[pkg.Path()] == nil {
		return Help{}, err
	}
	help := Help{Declaration: "package " + pkg.Name(), Package: pkg.Path()}
	for _, path := range an.listed[pkg.Path()].files() {
		if file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments|parser.PackageClauseOnly); err == nil {
			help.Doc += file.Doc.Text()
		}
	}
	return help, nil
}
