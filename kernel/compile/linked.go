package compile

import (
	"bytes"
	"maps"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

// libraryCheck remembers BuildsAsLinked's answer until a package is added or changes.
type libraryCheck struct {
	generation, packages int
	same                 bool
}

// BuildsAsLinked reports whether a compiled cell would call the same code as is
// linked into this program: the same Go, settings, modules and lib/.
func (w *Workspace) BuildsAsLinked() bool {
	if c := w.library; c.generation != w.generation || c.packages != len(w.packages) {
		w.library = libraryCheck{w.generation, len(w.packages), w.sameBuild() && w.sameLibrary()}
	}
	return w.library.same
}

func (w *Workspace) sameBuild() bool {
	own, ok := debug.ReadBuildInfo()
	if !ok || w.GoVersion() != runtime.Version() || len(w.settings.Flags) > 0 || w.needsGoBuild() || strings.Contains(w.toolchain["GOFLAGS"], "-tags") {
		return false
	}
	for _, setting := range own.Settings {
		if slices.Contains([]string{"GOARCH", "GOAMD64", "GOARM64", "GOEXPERIMENT"}, setting.Key) && w.toolchain[setting.Key] != setting.Value {
			return false
		}
	}
	for _, dep := range own.Deps {
		if version := w.module.versions[dep.Path]; version != "" && version != dep.Version || w.module.local[dep.Path] != "" {
			return false
		}
	}
	return w.toolchain["GOAMD64"] < "v3" // From there on, the compiler fuses multiply-adds across calls.
}

func (w *Workspace) sameLibrary() bool {
	dir := w.module.local[LibraryModule]
	if dir == "" || isExtracted(dir) {
		return dir != "" || w.module.versions[LibraryModule] == ""
	}
	linked, onDisk := map[string][]byte{}, map[string][]byte{}
	return w.Library != nil && readTree(linked, w.Library, "lib", "") == nil && readTree(onDisk, os.DirFS(dir), "lib", "") == nil &&
		maps.EqualFunc(linked, onDisk, bytes.Equal)
}
