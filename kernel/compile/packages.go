package compile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/moby/sys/atomicwriter"
	modpath "golang.org/x/mod/module"
)

// Package is a built package, as go list describes it.
type Package struct {
	ImportPath, Name, Dir string
	// Export is the archive in Go's build cache.
	Export     string
	Standard   bool
	Imports    []string
	EmbedFiles []string
	// Stamp changes with the files of a package that the user may edit. It is empty for others.
	Stamp string
}

var sourceExtensions = []string{".go", ".s", ".S", ".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".m", ".f", ".syso"}

// stamp describes the package's files, and says when the newest was written.
func (p *Package) stamp() (stamp string, newest time.Time) {
	dirs := []string{p.Dir}
	for _, file := range p.EmbedFiles {
		dirs = append(dirs, filepath.Dir(filepath.Join(p.Dir, file)))
	}
	slices.Sort(dirs)
	var parts []string
	for _, dir := range slices.Compact(dirs) {
		entries, _ := os.ReadDir(dir) // A folder that has gone changes the stamp.
		for _, entry := range entries {
			if len(p.EmbedFiles) == 0 && !slices.Contains(sourceExtensions, filepath.Ext(entry.Name())) {
				continue
			}
			if info, err := os.Stat(filepath.Join(dir, entry.Name())); err == nil {
				parts = append(parts, fmt.Sprint(entry.Name(), " ", info.Size(), " ", info.ModTime().UnixNano()))
				if info.ModTime().After(newest) {
					newest = info.ModTime()
				}
			}
		}
	}
	return digest(parts...), newest
}

func (p *Package) stale() bool {
	if p.Stamp != "" {
		if stamp, _ := p.stamp(); stamp != p.Stamp {
			return true
		}
	}
	return p.Export != "" && !exists(p.Export)
}

func (w *Workspace) setPackages(packages map[string]*Package) {
	w.packages = packages
	w.generation++
	w.importer = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(w.packages[path].Export)
	})
}

func (w *Workspace) cachedPackages() map[string]*Package {
	var packages map[string]*Package
	if path, err := packagesArea.path(w.key); err == nil && touch(path) {
		if text, err := os.ReadFile(path); err == nil && json.Unmarshal(text, &packages) == nil && packages != nil {
			return packages
		}
	}
	return map[string]*Package{}
}

func (w *Workspace) cachePackages() error {
	path, err := packagesArea.path(w.key)
	if err != nil {
		return err
	}
	text, err := json.Marshal(w.packages)
	if err != nil {
		return err
	}
	defer packagesArea.trim(path)
	return atomicwriter.WriteFile(path, text, 0o600)
}

// Generation changes whenever a package may have. A program built before is then out of date.
func (w *Workspace) Generation() int { return w.generation }

// Package returns a package that has been loaded, or nil.
func (w *Workspace) Package(path string) *Package { return w.packages[path] }

// Deps returns loaded packages with all that they import, sorted.
func (w *Workspace) Deps(paths []string) []string {
	seen := map[string]bool{}
	var all []string
	for queue := slices.Clone(paths); len(queue) > 0; queue = queue[1:] {
		if pkg := w.packages[queue[0]]; pkg != nil && !seen[pkg.ImportPath] {
			seen[pkg.ImportPath] = true
			all, queue = append(all, pkg.ImportPath), append(queue, pkg.Imports...)
			if slices.Contains(pkg.Imports, "C") { // The code that cgo generates imports these.
				queue = append(queue, "runtime/cgo", "syscall")
			}
		}
	}
	slices.Sort(all)
	return all
}

// Import returns the types of a package, and loads it if need be.
func (w *Workspace) Import(ctx context.Context, path string) (*types.Package, error) {
	if err := w.Load(ctx, path); err != nil {
		return nil, err
	}
	pkg, err := w.readTypes(path)
	if err != nil && w.GoVersion() != runtime.Version() {
		err = fmt.Errorf("%w\nemnb was built with %s and your Go is %s; build emnb again", err, runtime.Version(), w.GoVersion())
	}
	return pkg, err
}

func (w *Workspace) readTypes(path string) (pkg *types.Package, err error) {
	defer func() {
		if fault := recover(); fault != nil { // The importer panics at a format newer than itself.
			err = fmt.Errorf("reading package %s: %v", path, fault)
		}
	}()
	return w.importer.Import(path)
}

// Load builds the packages that are not yet known.
func (w *Workspace) Load(ctx context.Context, paths ...string) error {
	for {
		missing := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return w.packages[path] != nil })
		if len(missing) == 0 {
			break
		}
		if err := w.list(ctx, missing); err != nil {
			return err
		}
	}
	for _, path := range paths {
		if w.packages[path].Name == "main" {
			return fmt.Errorf("%s is a program, and cannot be imported", path)
		}
	}
	return nil
}

// vet refuses what go list would take for a pattern, or would look for on the network in vain.
func (w *Workspace) vet(path string) error {
	if err := modpath.CheckImportPath(path); err != nil {
		return err
	}
	if strings.Contains(path, "...") || slices.Contains([]string{"all", "std", "cmd", "tool", "work", "main"}, path) {
		return fmt.Errorf("there is no package %s", path)
	}
	module := w.module.moduleOf(path)
	if root, ok := w.module.local[module]; ok {
		entries, _ := os.ReadDir(filepath.Join(root, strings.TrimPrefix(path, module)))
		if !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == ".go" }) {
			return fmt.Errorf("module %s has no package %s", module, path)
		}
	} else if strings.HasPrefix(path+"/", LibraryModule+"/") {
		return fmt.Errorf("there is no copy of %s here", LibraryModule)
	}
	return nil
}

// list runs go list. If that adds a module, versions may have moved, and all packages are forgotten.
func (w *Workspace) list(ctx context.Context, paths []string) error {
	for _, path := range paths {
		if err := w.vet(path); err != nil {
			return err
		}
	}
	defer w.notifyIfSlow(paths)()
	started, key := time.Now(), w.key
	args := []string{"list", "-e", "-export", "-deps", "-json=ImportPath,Name,Dir,Export,Standard,Imports,EmbedFiles,Error"}
	out, err := w.output(ctx, w.GoCommand(ctx, slices.Concat(args, w.goFlags(), paths)...))
	if err != nil {
		return err
	}
	if err := w.adoptModule(); err != nil {
		return err
	}
	if w.key != key {
		w.setPackages(map[string]*Package{})
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var listed struct {
			Package
			Error *struct{ Err string }
		}
		if err := decoder.Decode(&listed); err != nil {
			return fmt.Errorf("reading go list: %w", err)
		}
		if listed.Error != nil { // Dependencies come first, so nothing that needs this one is kept.
			return errors.New(strings.TrimSpace(listed.Error.Err))
		}
		w.addPackage(&listed.Package, started)
	}
	for _, path := range paths {
		if w.packages[path] == nil {
			return fmt.Errorf("there is no package %s", path)
		}
	}
	return w.cachePackages()
}

func (w *Workspace) addPackage(pkg *Package, listed time.Time) {
	const clockTick = 20 * time.Millisecond
	if root, ok := w.module.local[w.module.moduleOf(pkg.ImportPath)]; ok && !pkg.Standard && !isExtracted(root) {
		var newest time.Time
		if pkg.Stamp, newest = pkg.stamp(); newest.After(listed.Add(-clockTick)) && newest.Before(time.Now().Add(clockTick)) {
			pkg.Stamp = "edited while it was built"
		}
	}
	if old := w.packages[pkg.ImportPath]; old != nil && old.Export != pkg.Export {
		old.Export, old.Stamp = pkg.Export, "built twice" // The next cell starts afresh.
		return
	}
	w.packages[pkg.ImportPath] = pkg
}

func isExtracted(dir string) bool {
	path, err := modulesArea.path(filepath.Base(dir))
	return err == nil && path == dir
}

// notifyIfSlow tells the user of a build that is not over soon, unless it is stopped.
func (w *Workspace) notifyIfSlow(paths []string) (stop func()) {
	const patience = 1500 * time.Millisecond
	if w.Notify == nil {
		return func() {}
	}
	what := "packages"
	if i := slices.IndexFunc(paths, func(path string) bool { return !strings.HasPrefix(path, w.RuntimeModule) }); i >= 0 {
		if what = paths[i]; len(paths) > 1 {
			what += " and more"
		}
	}
	told := make(chan struct{})
	timer := time.AfterFunc(patience, func() {
		defer close(told)
		w.Notify("compiling " + what + "; only the first time is slow")
	})
	return func() {
		if !timer.Stop() {
			<-told
		}
	}
}
