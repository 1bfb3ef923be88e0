package vars_test

import (
	"io"
	"math"
	"os"
	"testing"

	"github.com/emnb/emnb/kernel/vars"
	"github.com/emnb/emnb/kernel/vars/carry"
)

// These tests load into the process that saved. Package exact crosses real programs.

type names = map[string]any

func program() (p carry.Program) {
	p.AddVariable("io.EOF", &io.EOF)
	p.AddVariable("os.Stdout", &os.Stdout)
	p.AddFunc("math.Sqrt", math.Sqrt)
	return p
}

type fataler interface {
	Helper()
	Fatal(...any)
}

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t fataler, store *vars.Store, variables names) carry.State {
	t.Helper()
	state, err := carry.Load(store.Dir(), program(), variables)
	must(t, err)
	return state
}

func save(t fataler, store *vars.Store, state carry.State, variables names) {
	t.Helper()
	must(t, state.Save(variables))
	must(t, store.Commit())
}

func storeOf(tb testing.TB, variables names) *vars.Store {
	tb.Helper()
	store := vars.NewStore(tb.TempDir())
	save(tb, store, load(tb, store, nil), variables)
	return store
}

// carried returns v after two cells have each saved it.
func carried[T any](t *testing.T, v T) T {
	t.Helper()
	store := storeOf(t, names{"v": &v})
	var second, third T
	save(t, store, load(t, store, names{"v": &second}), names{"v": &second})
	load(t, store, names{"v": &third})
	return third
}

func lookup(t *testing.T, store *vars.Store, name string) vars.Variable {
	t.Helper()
	v, ok := store.Lookup(name)
	if !ok {
		t.Fatalf("no variable %s", name)
	}
	return v
}
