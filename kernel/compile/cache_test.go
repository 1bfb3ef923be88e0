package compile

import (
	"errors"
	"os"
	"slices"
	"testing"
	"time"
)

func useTemporaryCache(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
}

func entries(a area) (names []string) {
	dir, _ := a.path("")
	all, _ := os.ReadDir(dir)
	for _, entry := range all {
		names = append(names, entry.Name())
	}
	return names
}

func TestCacheKeepsTheRecentlyUsedWithinItsBounds(t *testing.T) {
	useTemporaryCache(t)
	a, clock, made := area{"test", 3, 100}, time.Now().Add(-time.Minute), 0
	use := func(name string, size int) {
		path, err := a.obtain(name, func(path string) error { made++; return os.WriteFile(path, make([]byte, size), 0o600) })
		clock = clock.Add(time.Second)
		if err := errors.Join(err, os.Chtimes(path, clock, clock)); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"a", "b", "c", "a", "d"} {
		use(name, 10)
	}
	if got := entries(a); !slices.Equal(got, []string{"a", "c", "d"}) || made != 4 {
		t.Errorf("the cache has %v, after making %d", got, made)
	}
	if use("huge", 200); !slices.Equal(entries(a), []string{"huge"}) {
		t.Errorf("the cache has %v", entries(a))
	}
}

func TestFailedWriteLeavesNoEntry(t *testing.T) {
	useTemporaryCache(t)
	a, full := area{"test", 3, 100}, errors.New("disk full")
	_, err := a.obtain("a", func(path string) error { return errors.Join(os.WriteFile(path, []byte("half"), 0o600), full) })
	if !errors.Is(err, full) || entries(a) != nil {
		t.Errorf("got %v, and the cache has %v", err, entries(a))
	}
}

func TestDamagedPackageListIsIgnored(t *testing.T) {
	useTemporaryCache(t)
	w := &Workspace{key: "key"}
	path, _ := packagesArea.path(w.key)
	for _, text := range []string{"", "null", `{"fmt": {"Export": `} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := w.cachedPackages(); got == nil || len(got) > 0 {
			t.Errorf("%q gave %v", text, got)
		}
	}
}
