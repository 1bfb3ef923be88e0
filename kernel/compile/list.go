package compile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	modpath "golang.org/x/mod/module"
)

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

// list runs go list. If that adds a module or finds a package changed, all others are forgotten.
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
	listed, err := readListing(out)
	if err != nil {
		return err
	}
	if w.key != key || slices.ContainsFunc(listed, func(pkg *Package) bool {
		old := w.packages[pkg.ImportPath]
		return old != nil && old.Export != pkg.Export
	}) {
		w.setPackages(map[string]*Package{})
	}
	for _, pkg := range listed {
		w.addPackage(pkg, started)
	}
	for _, path := range paths {
		if w.packages[path] == nil {
			return fmt.Errorf("there is no package %s", path)
		}
	}
	return w.cachePackages()
}

func readListing(out []byte) (packages []*Package, err error) {
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var listed struct {
			Package
			Error *struct{ Err string }
		}
		if err := decoder.Decode(&listed); err != nil {
			return nil, fmt.Errorf("reading go list: %w", err)
		}
		if listed.Error != nil {
			return nil, errors.New(strings.TrimSpace(listed.Error.Err))
		}
		packages = append(packages, &listed.Package)
	}
	return packages, nil
}

func (w *Workspace) addPackage(pkg *Package, listed time.Time) {
	const clockTick = 20 * time.Millisecond
	if root, ok := w.module.local[w.module.moduleOf(pkg.ImportPath)]; ok && !pkg.Standard && !isExtracted(root) {
		var newest time.Time
		if pkg.Stamp, newest = pkg.stamp(); newest.After(listed.Add(-clockTick)) && newest.Before(time.Now().Add(clockTick)) {
			pkg.Stamp = "edited while it was built"
		}
	}
	if i := slices.Index(pkg.Imports, "C"); i >= 0 { // The code that cgo generates imports these.
		pkg.Imports = slices.Replace(pkg.Imports, i, i+1, "runtime/cgo", "syscall")
	}
	w.packages[pkg.ImportPath], w.fresh[pkg.ImportPath] = pkg, true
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
	for _, path := range slices.Backward(paths) { // A path with a host is the likelier to be slow.
		if !strings.HasPrefix(path, w.RuntimeModule) && !strings.Contains(what, ".") {
			what = path + " and what it needs"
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
