package compile

import (
	"context"
	"encoding/json"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/moby/sys/atomicwriter"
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

// packagesFormat changes with the meaning of a cached Package.
const packagesFormat = "2"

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
	clear(w.fresh)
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

// upToDate reports whether known packages, and all that they import, are as they were built.
// Each is looked at once a cell.
func (w *Workspace) upToDate(paths []string) bool {
	for _, path := range paths {
		if pkg := w.packages[path]; pkg != nil && !w.fresh[path] {
			if w.fresh[path] = true; pkg.stale() || !w.upToDate(pkg.Imports) {
				return false
			}
		}
	}
	return true
}

// Load builds the packages that are not yet known, or have changed.
func (w *Workspace) Load(ctx context.Context, paths ...string) error {
	if !w.upToDate(paths) {
		w.setPackages(map[string]*Package{})
	}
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
