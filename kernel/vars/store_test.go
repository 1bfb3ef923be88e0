package vars_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/emnb/emnb/kernel/vars/carry"
)

func TestLargeRegionsKeepTheirFilesUntilChanged(t *testing.T) {
	type data struct {
		numbers []float64
		text    string
	}
	v := data{make([]float64, 1<<17), strings.Repeat("text", 1<<17)}
	store := storeOf(t, names{"v": &v})
	run := func(change func(*data)) []string {
		var v data
		state := load(t, store, names{"v": &v})
		defer state.Close()
		change(&v)
		save(t, store, state, names{"v": &v})
		return lookup(t, store, "v").Files
	}
	first := lookup(t, store, "v").Files
	if got := run(func(v *data) { v.numbers, v.text = v.numbers[8:], v.text[1:] }); len(first) != 2 || !slices.Equal(got, first) {
		t.Errorf("files %v became %v", first, got)
	}
	if got := run(func(v *data) { v.numbers[1000] = 1 }); got[0] == first[0] || got[1] != first[1] {
		t.Errorf("files %v became %v", first, got)
	}
	run(func(v *data) {
		if v.numbers[1000] != 1 || !strings.HasPrefix(v.text, "exttext") {
			t.Error("a change was lost")
		}
		*v = data{}
	})
	if entries, _ := os.ReadDir(store.Dir()); len(entries) != 2 {
		t.Errorf("want only a manifest and a group, got %v", entries)
	}
}

func TestRollbackKeepsTheOldSnapshot(t *testing.T) {
	large, small := make([]int, 1<<17), map[string]int{"a": 1}
	variables := names{"large": &large, "small": &small}
	store := storeOf(t, variables)
	state := load(t, store, variables)
	large[0], small["a"] = 9, 9
	must(t, state.Save(variables))
	must(t, store.Rollback())
	must(t, store.Commit())
	load(t, store, variables)
	if large[0] != 0 || small["a"] != 1 {
		t.Errorf("got %d and %v", large[0], small)
	}
}

func TestRedefinedTypeIsRefused(t *testing.T) {
	type point struct{ x, y int }
	old := point{1, 2}
	store := storeOf(t, names{"p": &old})
	{
		type point struct{ x, y float64 }
		redefined := point{0, 0}
		_, err := carry.Load(store.Dir(), program(), names{"p": &redefined})
		if problem, ok := errors.AsType[*carry.LoadError](err); !ok || problem.Name != "p" {
			t.Errorf("got %v", err)
		}
	}
}

func TestSymbolThatTheProgramLacksIsMissing(t *testing.T) {
	f := strings.ToUpper
	_, err := carry.Load(storeOf(t, names{"f": &f}).Dir(), program(), names{"f": &f})
	if problem, ok := errors.AsType[*carry.LoadError](err); !ok || !problem.Missing || !strings.Contains(err.Error(), "strings.ToUpper") {
		t.Errorf("got %v", err)
	}
}

func TestTruncatedFileIsAnError(t *testing.T) {
	v := map[string][]any{"key": {1, "two", &cell{}}}
	store := storeOf(t, names{"v": &v})
	path := filepath.Join(store.Dir(), lookup(t, store, "v").Group)
	whole, err := os.ReadFile(path)
	must(t, err)
	for size := range len(whole) {
		must(t, os.WriteFile(path, whole[:size], 0o600))
		if _, err := carry.Load(store.Dir(), program(), names{"v": &v}); err == nil {
			t.Fatalf("%d of %d bytes loaded", size, len(whole))
		}
	}
}

func TestSizeCountsSharedMemoryOnce(t *testing.T) {
	numbers := make([]float64, 1000)
	v := [][]float64{numbers, numbers[500:]}
	if got, want := lookup(t, storeOf(t, names{"v": &v}), "v").Size, int64(24+2*24+8000); got != want {
		t.Errorf("got %d bytes, want %d", got, want)
	}
}

// BenchmarkCorpus loads and saves a value of the size and shape of 20 Newsgroups' counts.
func BenchmarkCorpus(b *testing.B) {
	type corpus struct {
		word  []int32
		value []float64
		words []string
		index map[string]int
	}
	v := corpus{word: make([]int32, 2e6), value: make([]float64, 2e6), index: map[string]int{}}
	for i := range 60_000 {
		v.words = append(v.words, "word"+strconv.Itoa(i))
		v.index[v.words[i]] = i
	}
	store := storeOf(b, names{"v": &v})
	for b.Loop() {
		state := load(b, store, names{"v": &v})
		save(b, store, state, names{"v": &v})
		state.Close()
	}
}

func FuzzManifest(f *testing.F) {
	var v any = []error{io.EOF}
	dir := storeOf(f, names{"v": &v}).Dir()
	path := filepath.Join(dir, carry.Current)
	seed, err := os.ReadFile(path)
	must(f, err)
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		must(t, errors.Join(os.Remove(path), os.WriteFile(path, data, 0o600)))
		first, err := carry.ReadManifest(dir, carry.Current)
		if err != nil {
			return
		}
		must(t, first.Write(dir, carry.Current))
		if second, err := carry.ReadManifest(dir, carry.Current); err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%v became %v, %v", first, second, err)
		}
	})
}
