package compile

import (
	"cmp"
	"errors"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	modpath "golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// LibraryModule is the module of the models. It is not published, and so is never fetched.
const LibraryModule = "github.com/emnb/emnb"

// module describes the workspace's go.mod.
type module struct {
	// versions holds the required modules, and local the folders of those that are on disk.
	versions, local map[string]string
	replacements    []string
	// merged holds the stamps of the files whose replace directives have been
	// copied, so that they do not undo what the user edits afterwards.
	merged map[string]bool
}

// enclosing returns the go.work file and the module's folder above the notebook. Either may be "".
func (w *Workspace) enclosing() (work, moduleDir string) {
	for dir := w.settings.Dir; ; dir = filepath.Dir(dir) {
		if moduleDir == "" && exists(filepath.Join(dir, "go.mod")) {
			moduleDir = dir
		}
		if path := filepath.Join(dir, "go.work"); work == "" && exists(path) && !slices.Contains(w.settings.Env, "GOWORK=off") {
			work = path
		}
		if dir == filepath.Dir(dir) {
			return work, moduleDir
		}
	}
}

// merger adds modules on disk to the workspace's. It lists all their requirements,
// so that the go command need not load the module graph, and so works offline.
type merger struct {
	file   *modfile.File
	sums   []string
	merged map[string]bool
}

// writeModule updates go.mod and go.sum, keeping what the user or go get has added.
func (w *Workspace) writeModule() error {
	path := filepath.Join(w.dir, "go.mod")
	file, err := readModFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		w.module.merged = map[string]bool{}
		file, err = modfile.Parse(path, []byte("module emnb.invalid/notebook\ngo "+minimumGo+"\n"), nil)
	}
	if err != nil {
		return err
	}
	m := &merger{file: file, merged: w.module.merged}
	m.addSums(w.dir)
	if err := w.addModules(m); err != nil {
		return err
	}
	file.SortBlocks()
	file.Cleanup()
	slices.Sort(m.sums)
	return errors.Join(
		os.WriteFile(path, modfile.Format(file.Syntax), 0o600),
		os.WriteFile(filepath.Join(w.dir, "go.sum"), []byte(strings.Join(slices.Compact(m.sums), "\n")+"\n"), 0o600))
}

func (w *Workspace) addModules(m *merger) error {
	runtime := map[string][]byte{"go.mod": []byte("module " + w.RuntimeModule + "\ngo " + minimumGo + "\n")}
	for dir, files := range w.Runtime {
		if err := readTree(runtime, files, ".", dir); err != nil {
			return err
		}
	}
	if err := w.addExtracted(m, runtime); err != nil {
		return err
	}
	work, enclosing := w.enclosing()
	if enclosing != "" {
		if err := m.addModule(enclosing); err != nil {
			return err
		}
	}
	if work != "" {
		if err := m.addWorkspace(work); err != nil {
			return err
		}
	}
	onDisk := slices.ContainsFunc(m.file.Replace, func(r *modfile.Replace) bool {
		return r.Old.Path == LibraryModule && (r.New.Version != "" || exists(r.New.Path))
	})
	if w.Library == nil || onDisk {
		return nil
	}
	library := map[string][]byte{}
	for _, root := range []string{"go.mod", "go.sum", "lib"} {
		if err := readTree(library, w.Library, root, ""); err != nil {
			return err
		}
	}
	return w.addExtracted(m, library)
}

func (w *Workspace) addExtracted(m *merger, files map[string][]byte) error {
	dir, err := extract(files)
	if err != nil {
		return err
	}
	return m.addModule(dir)
}

func readModFile(path string) (*modfile.File, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return modfile.Parse(path, text, nil)
}

func (m *merger) addModule(dir string) error {
	path := filepath.Join(dir, "go.mod")
	file, err := readModFile(path)
	if err != nil || file.Module == nil {
		return err
	}
	own := file.Module.Mod.Path
	_, major, _ := modpath.SplitPathVersion(own)
	err = m.require(own, cmp.Or(modpath.PathMajorPrefix(major), "v0")+".0.0")
	for _, r := range file.Require {
		err = errors.Join(err, m.require(r.Mod.Path, r.Mod.Version))
	}
	if file.Go != nil && (m.file.Go == nil || version.Compare("go"+file.Go.Version, "go"+m.file.Go.Version) > 0) {
		err = errors.Join(err, m.file.AddGoStmt(file.Go.Version))
	}
	m.addSums(dir)
	self := &modfile.Replace{Old: modpath.Version{Path: own}, New: modpath.Version{Path: dir}}
	return errors.Join(err, m.replace(path, append(file.Replace, self)))
}

func (m *merger) addWorkspace(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := modfile.ParseWork(path, text, nil)
	if err != nil {
		return err
	}
	for _, use := range file.Use {
		err = errors.Join(err, m.addModule(beside(path, use.Path)))
	}
	return errors.Join(err, m.replace(path, file.Replace))
}

func (m *merger) require(path, atLeast string) error {
	for _, r := range m.file.Require {
		if r.Mod.Path == path && semver.Compare(r.Mod.Version, atLeast) >= 0 {
			return nil
		}
	}
	return m.file.AddRequire(path, atLeast)
}

func (m *merger) replace(from string, replacements []*modfile.Replace) (err error) {
	stamp := fileStamp(from)
	if m.merged[stamp] {
		return nil
	}
	m.merged[stamp] = true
	for _, r := range replacements {
		target := r.New.Path
		if r.New.Version == "" {
			target = beside(from, target)
		}
		err = errors.Join(err, m.file.AddReplace(r.Old.Path, r.Old.Version, target, r.New.Version))
	}
	return err
}

func (m *merger) addSums(dir string) {
	text, _ := os.ReadFile(filepath.Join(dir, "go.sum")) // A module that needs nothing has none.
	m.sums = append(m.sums, strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })...)
}

func beside(file, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}

// adoptModule reads go.mod as it now stands, and takes up the packages that are known for it.
func (w *Workspace) adoptModule() error {
	path := filepath.Join(w.dir, "go.mod")
	file, err := readModFile(path)
	if err != nil {
		return err
	}
	m := module{versions: map[string]string{}, local: map[string]string{}, merged: w.module.merged}
	var meaning []string
	for _, r := range file.Require {
		m.versions[r.Mod.Path] = r.Mod.Version
		meaning = append(meaning, r.Mod.String())
	}
	for _, r := range file.Replace {
		meaning = append(meaning, r.Old.String()+" "+r.New.String())
		if r.New.Version == "" {
			m.local[r.Old.Path] = beside(path, r.New.Path)
			m.replacements = append(m.replacements, m.local[r.Old.Path])
		}
	}
	slices.Sort(meaning)
	w.module = m
	w.stamp = w.currentStamp()
	if key := digest(slices.Concat([]string{packagesFormat}, meaning, w.toolchain.environ(), w.settings.Flags)...); key != w.key {
		w.key, w.index = key, index{}
		w.setPackages(w.cachedPackages())
	}
	return nil
}

// moduleOf returns the required module that a package belongs to, or "".
func (m module) moduleOf(importPath string) string {
	for path := importPath; ; {
		if m.versions[path] != "" {
			return path
		}
		i := strings.LastIndexByte(path, '/')
		if i < 0 {
			return ""
		}
		path = path[:i]
	}
}
