package compile

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// area is a folder of the user's cache. Entries are named by their content and
// appear by rename, so any number of processes may share it.
type area struct {
	name       string
	maxEntries int64
	maxBytes   int64
}

var (
	modulesArea  = area{"modules", 16, 1 << 20}
	packagesArea = area{"packages", 100, 64 << 20}
	programsArea = area{"programs", 400, 512 << 20}
)

func (a area) path(entry string) (string, error) {
	root, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(root, "emnb", a.name)
	return filepath.Join(dir, entry), os.MkdirAll(dir, 0o700)
}

// obtain returns the path of an entry. If there is none, it has create write one to a temporary path.
func (a area) obtain(entry string, create func(path string) error) (string, error) {
	final, err := a.path(entry)
	if err != nil || touch(final) {
		return final, err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(final), "partial-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	made := filepath.Join(scratch, entry)
	if err := create(made); err != nil {
		return "", err
	}
	if err := os.Rename(made, final); err != nil && !exists(final) { // Another process may have been first.
		return "", err
	}
	a.trim(final)
	return final, nil
}

// touch marks an entry as used, and reports whether it exists.
func touch(path string) bool { return os.Chtimes(path, time.Time{}, time.Now()) == nil }

// trim removes the entries least recently used, but for one, until the area is within its bounds.
// What cannot be removed now is left for the next time.
func (a area) trim(keep string) {
	dir := filepath.Dir(keep)
	entries, _ := os.ReadDir(dir)
	var infos []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var count, size int64
	for _, info := range infos {
		excess := time.Since(info.ModTime()) > time.Hour // What a killed process left.
		if !strings.HasPrefix(info.Name(), "partial-") {
			count, size = count+1, size+info.Size()
			excess = count > a.maxEntries || size > a.maxBytes
		}
		// The rename keeps a folder from being seen half removed.
		path, doomed := filepath.Join(dir, info.Name()), filepath.Join(dir, "partial-"+digest(info.Name()))
		if excess && path != keep && os.Rename(path, doomed) == nil {
			_ = os.RemoveAll(doomed)
		}
	}
}

// readTree adds the files below root, but for tests, under a prefix.
func readTree(files map[string][]byte, from fs.FS, root, prefix string) error {
	return fs.WalkDir(from, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.Name() == "testdata":
			err = fs.SkipDir
		case !entry.IsDir() && !strings.HasSuffix(name, "_test.go"):
			files[path.Join(prefix, name)], err = fs.ReadFile(from, name)
		}
		return err
	})
}

// extract returns a folder that holds the files. The same files always have
// the same folder, so that Go's build cache knows them from one run to the next.
func extract(files map[string][]byte) (string, error) {
	return modulesArea.obtain(digestFiles(files), func(dir string) error {
		for name, content := range files {
			file := filepath.Join(dir, filepath.FromSlash(name))
			if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
				return err
			}
			if err := os.WriteFile(file, content, 0o600); err != nil {
				return err
			}
		}
		return nil
	})
}

func digestFiles(files map[string][]byte) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		parts = append(parts, name, string(files[name]))
	}
	return digest(parts...)
}

func digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprint(hash, len(part), ":", part)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// fileStamp changes when a file does. It is empty if there is none.
func fileStamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(path, " ", info.Size(), " ", info.ModTime().UnixNano())
}
