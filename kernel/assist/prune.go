package assist

import (
	"go/ast"
	"go/token"
	"slices"
)

// keepInterface cuts a package's files down to its exported names and what
// their types depend on. Few of its imports are still referred to after that.
func keepInterface(files []*ast.File) {
	declaring := map[string][]ast.Node{} // a type's entry has its exported methods too
	for _, file := range files {
		for _, decl := range file.Decls {
			index(decl, declaring)
		}
	}
	needed := map[ast.Node]bool{}
	var need func(name string)
	need = func(name string) {
		nodes := declaring[name]
		delete(declaring, name)
		for _, node := range nodes {
			needed[node] = true
			for part := range ast.Preorder(node) {
				if ident, ok := part.(*ast.Ident); ok {
					need(ident.Name)
				}
			}
		}
	}
	for name := range declaring {
		if token.IsExported(name) {
			need(name)
		}
	}
	for _, file := range files {
		file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
			group, ok := decl.(*ast.GenDecl)
			if ok && (group.Tok == token.TYPE || group.Tok == token.VAR) {
				group.Specs = slices.DeleteFunc(group.Specs, func(spec ast.Spec) bool { return !needed[spec] })
				return len(group.Specs) == 0
			}
			return !needed[decl] && (!ok || group.Tok != token.IMPORT)
		})
	}
}

// index files a declaration under its names, without the parts that no importer can see.
func index(decl ast.Decl, declaring map[string][]ast.Node) {
	add := func(name string, node ast.Node) { declaring[name] = append(declaring[name], node) }
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		decl.Body = nil
		if decl.Recv == nil {
			add(decl.Name.Name, decl)
		} else if decl.Name.IsExported() {
			add(receiverName(decl.Recv), decl)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				if structure, ok := spec.Type.(*ast.StructType); ok {
					structure.Fields.List = slices.DeleteFunc(structure.Fields.List, isPrivate)
				}
				add(spec.Name.Name, spec)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					if decl.Tok == token.CONST {
						add(name.Name, decl) // the whole group, for iota
					} else {
						add(name.Name, spec)
					}
				}
			}
		}
	}
}

func isPrivate(field *ast.Field) bool {
	return len(field.Names) > 0 && !slices.ContainsFunc(field.Names, (*ast.Ident).IsExported)
}

func receiverName(receiver *ast.FieldList) string {
	for _, field := range receiver.List {
		for node := range ast.Preorder(field.Type) {
			if ident, ok := node.(*ast.Ident); ok {
				return ident.Name
			}
		}
	}
	return ""
}
