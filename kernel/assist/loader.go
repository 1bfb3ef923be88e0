package assist

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// listing is what go list says of a package.
type listing struct {
	ImportPath, Name, Dir string
	GoFiles, CgoFiles     []string
	ImportMap             map[string]string
	Module                *struct {
		Main    bool
		Replace *struct{ Version string }
	}

	checked *types.Package
}

func (p *listing) files() []string {
	paths := slices.Concat(p.GoFiles, p.CgoFiles)
	for i, name := range paths {
		paths[i] = filepath.Join(p.Dir, name)
	}
	return paths
}

func (p *listing) editable() bool {
	return p.Module != nil && (p.Module.Main || p.Module.Replace != nil && p.Module.Replace.Version == "")
}

// loader type-checks the exported parts of packages from their source.
type loader struct {
	notebook Notebook
	files    *token.FileSet
	listed   map[string]*listing
	// stamps holds the times of the files and folders that the user can edit.
	stamps map[string]time.Time
}

func newLoader(notebook Notebook) *loader {
	return &loader{notebook: notebook, files: token.NewFileSet(), listed: map[string]*listing{}, stamps: map[string]time.Time{}}
}

// refresh forgets everything if a package that was read has changed.
func (l *loader) refresh() {
	for path, stamp := range l.stamps {
		if !modified(path).Equal(stamp) {
			*l = *newLoader(l.notebook)
			return
		}
	}
}

func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// list finds packages and all that they import. One that cannot be found stays unlisted.
func (l *loader) list(ctx context.Context, paths ...string) error {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return l.listed[path] != nil || !isPackagePath(path) })
	if len(paths) == 0 {
		return nil
	}
	args := []string{"list", "-e", "-deps", "-json=ImportPath,Name,Dir,GoFiles,CgoFiles,ImportMap,Module", "--"}
	list := l.notebook.GoCommand(ctx, append(args, paths...)...)
	var complaint strings.Builder
	list.Stderr = &complaint
	list.Env = append(list.Environ(), "GOPROXY=off") // a key press downloads nothing
	out, err := list.Output()
	if err != nil {
		return fmt.Errorf("go list: %w: %s", err, complaint.String())
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		p := new(listing)
		if err := decoder.Decode(p); err != nil {
			return fmt.Errorf("reading go list: %w", err)
		}
		if l.listed[p.ImportPath] == nil && len(p.files()) > 0 {
			l.listed[p.ImportPath] = p
		}
	}
	return nil
}

// isPackagePath rules out what go list would take for a pattern or a file.
func isPackagePath(path string) bool {
	return path != "" && !strings.Contains(path, "...") && !strings.HasSuffix(path, ".go") &&
		!slices.Contains([]string{"all", "std", "cmd", "tool", "work"}, path)
}

// load returns a listed package, as far as it can be understood.
func (l *loader) load(path string) (*types.Package, error) {
	p := l.listed[path]
	switch {
	case path == "unsafe":
		return types.Unsafe, nil
	case p == nil:
		return nil, fmt.Errorf("no package %s", path)
	case p.checked != nil:
		return p.checked, nil
	}
	if p.editable() {
		for _, path := range append(p.files(), p.Dir) {
			l.stamps[path] = modified(path)
		}
	}
	var files []*ast.File
	for _, path := range p.files() {
		if file, _ := parser.ParseFile(l.files, path, nil, parser.SkipObjectResolution); file != nil {
			files = append(files, file)
		}
	}
	if path != "builtin" { // whose names are all in lower case
		keepInterface(files)
	}
	p.checked = types.NewPackage(path, p.Name) // set early, to end an import cycle
	config := l.config(files, p.ImportMap)
	config.IgnoreFuncBodies = true
	_ = types.NewChecker(config, l.files, p.checked, nil).Files(files) // what is left is still worth offering
	return p.checked, nil
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// config checks past errors, and loads only those imports that the files refer to.
func (l *loader) config(files []*ast.File, renamed map[string]string) *types.Config {
	qualifying, used := map[string]bool{".": true}, map[string]bool{}
	for _, file := range files {
		for _, name := range qualifiers(file) {
			qualifying[name.Name] = true
		}
	}
	for _, file := range files {
		for _, spec := range file.Imports {
			used[importPath(spec)] = used[importPath(spec)] || spec.Name != nil && qualifying[spec.Name.Name]
		}
	}
	return &types.Config{FakeImportC: true, Error: func(error) {}, Importer: importerFunc(func(path string) (*types.Package, error) {
		byAlias := used[path]
		if vendored, ok := renamed[path]; ok {
			path = vendored
		}
		if p := l.listed[path]; p != nil && !qualifying[p.Name] && !byAlias {
			empty := types.NewPackage(path, p.Name)
			empty.MarkComplete()
			return empty, nil
		}
		return l.load(path)
	})}
}

// qualifiers returns each x of an x.y.
func qualifiers(file *ast.File) []*ast.Ident {
	var names []*ast.Ident
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok {
				names = append(names, name)
			}
		}
	}
	return names
}

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }
