// Package compile builds the programs of cells with the Go toolchain.
//
// The go command is asked once where each package's archive lies in the build
// cache. After that a cell takes one call of the compiler and one of the linker.
// Cells belong to a temporary module, which reaches the enclosing module, or
// else the embedded library, by replace directives.
package compile

import (
	"context"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/emnb/emnb/kernel/process"
)

// Config holds what is fixed for a workspace's life.
type Config struct {
	Guard *process.Guard
	// Library holds go.mod, go.sum and lib/. It may be nil.
	Library fs.FS
	// RuntimeModule is the path of the module whose packages, by folder, are Runtime.
	RuntimeModule string
	Runtime       map[string]fs.FS
	// Notify is told of slow work. It may be nil.
	Notify func(message string)
}

// Settings are what a notebook may change from cell to cell.
type Settings struct {
	// Dir is where the search for an enclosing module starts.
	Dir string
	Env []string
	// Flags are for go build.
	Flags []string
	// NoFetch keeps the go command from adding modules.
	NoFetch bool
}

// Workspace is the temporary module of one notebook. It is not safe for concurrent use.
type Workspace struct {
	Config
	settings Settings
	// dir holds go.mod and the last program's source.
	dir string

	module    module
	toolchain toolchain
	// stamp tells whether module and toolchain are up to date.
	stamp string

	// packages holds those that are built, and key names their list in the cache.
	packages   map[string]*Package
	key        string
	generation int
	// fresh holds the packages found up to date since Sync.
	fresh    map[string]bool
	importer types.Importer
	index    index
	library  libraryCheck
}

// New returns a workspace, which does no work before Sync.
func New(config Config) (*Workspace, error) {
	w := &Workspace{Config: config, dir: filepath.Join(config.Guard.Dir(), "module")}
	return w, os.Mkdir(w.dir, 0o700)
}

// Dir returns the folder of the module's go.mod.
func (w *Workspace) Dir() string { return w.dir }

// Sync brings the workspace up to date with the settings and with the files on disk.
// Call it before each cell.
func (w *Workspace) Sync(ctx context.Context, settings Settings) error {
	w.settings = settings
	w.index.localIsFresh, w.fresh = false, map[string]bool{}
	if w.stamp != w.currentStamp() {
		w.stamp = ""
		if err := w.writeModule(); err != nil {
			return err
		}
		if err := w.findToolchain(ctx); err != nil {
			return err
		}
		if err := w.adoptModule(); err != nil {
			return err
		}
	}
	return nil
}

// Reset forgets what has been added to go.mod.
func (w *Workspace) Reset() error {
	return os.RemoveAll(filepath.Join(w.dir, "go.mod"))
}

// currentStamp changes with anything that decides what an import path means.
func (w *Workspace) currentStamp() string {
	parts := slices.Concat(w.settings.Flags, toolchainVariables(w.settings.Env))
	work, enclosing := w.enclosing()
	for _, dir := range slices.Concat([]string{w.dir, enclosing}, w.module.replacements) {
		parts = append(parts, fileStamp(filepath.Join(dir, "go.mod")), fileStamp(filepath.Join(dir, "go.sum")))
	}
	return digest(append(parts, fileStamp(work))...)
}
