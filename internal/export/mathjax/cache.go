package mathjax

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// cacheLimit is room for some 8,000 formulas.
const cacheLimit = 64 << 20

// cache keeps one JSON file a formula. It is only a shortcut, so its failures
// are misses. A file that is cut short or still being written does not parse,
// which makes locks and a sync for each formula needless.
type cache struct {
	dir   string // empty when the user has no cache folder
	limit int64
}

func userCache() cache {
	base, err := os.UserCacheDir()
	if err != nil {
		return cache{}
	}
	return cache{dir: filepath.Join(base, "emnb", "maths"), limit: cacheLimit}
}

// scriptsHash makes a change to our scripts, or another bundle, start afresh.
var scriptsHash = sync.OnceValue(func() [sha256.Size]byte {
	return sha256.Sum256(fmt.Append(nil, len(bundle), tuningJS, extensionsJS, drawJS))
})

func (c cache) path(f Formula) string {
	key := sha256.Sum256(fmt.Appendf(nil, "%x %t %s", scriptsHash(), f.Display, f.TeX))
	return filepath.Join(c.dir, fmt.Sprintf("%x.json", key[:16]))
}

func (c cache) get(f Formula) (Drawing, bool) {
	var drawing Drawing
	if c.dir == "" {
		return drawing, false
	}
	data, err := os.ReadFile(c.path(f))
	return drawing, err == nil && json.Unmarshal(data, &drawing) == nil
}

func (c cache) put(f Formula, drawing Drawing) {
	if data, err := json.Marshal(drawing); err == nil && os.MkdirAll(c.dir, 0o700) == nil {
		_ = os.WriteFile(c.path(f), data, 0o600)
	}
}

// trim removes the oldest drawings that do not fit the limit.
func (c cache) trim() {
	entries, _ := os.ReadDir(c.dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size int64
	for _, file := range files {
		if size += file.Size(); size > c.limit {
			_ = os.Remove(filepath.Join(c.dir, file.Name()))
		}
	}
}
