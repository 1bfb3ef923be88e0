// Package vars keeps a notebook's variables between cells.
//
// Each cell is a program that loads and saves variables with package [carry].
// This package is the kernel's side: a [Store] says what the snapshot holds, writes
// the source that lets the next program load it, and adopts or discards what a cell saved.
package vars

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/emnb/emnb/kernel/vars/carry"
)

//go:embed carry/*.go
var source embed.FS

// Source returns the files of package carry, so that it can be compiled in any module.
func Source() fs.FS {
	files, _ := fs.Sub(source, "carry") // fails only for a malformed name
	return files
}

// Variable describes a saved variable.
type Variable struct {
	carry.Variable
	// Declared names the notebook's types and functions that it holds in interfaces and function values.
	Declared []string
}

// Err returns the error for a cell that uses a variable that was not carried, or nil.
func (v Variable) Err() error {
	if v.Lost == "" {
		return nil
	}
	return fmt.Errorf("variable %s held %s, which cannot be kept from one cell to the next; "+
		"declare %[1]s again in the cell that uses it, or make it in a function that each cell calls", v.Name, v.Lost)
}

// Store is a snapshot of variables in a folder. It is not safe for concurrent use.
type Store struct {
	dir       string
	variables map[string]carry.Variable
}

// NewStore returns an empty store in dir, which must exist.
func NewStore(dir string) *Store {
	return &Store{dir: dir, variables: map[string]carry.Variable{}}
}

// Dir returns the folder to pass to [carry.Load].
func (s *Store) Dir() string { return s.dir }

// Lookup describes a variable.
func (s *Store) Lookup(name string) (Variable, bool) {
	stored, ok := s.variables[name]
	v := Variable{Variable: stored}
	for _, need := range stored.Needs {
		for _, q := range qualifiedNames(need.Name) {
			if q.path == "main" && !slices.Contains(v.Declared, q.name) {
				v.Declared = append(v.Declared, q.name)
			}
		}
	}
	return v, ok
}

// Names returns the names of all variables, sorted.
func (s *Store) Names() []string { return slices.Sorted(maps.Keys(s.variables)) }

// Variables describes all variables, in order of name.
func (s *Store) Variables() []Variable {
	var all []Variable
	for _, name := range s.Names() {
		v, _ := s.Lookup(name)
		all = append(all, v)
	}
	return all
}

// Sharing returns the names, and those of all variables that share memory with them, sorted.
// A program that loads one of these must load and save them all.
func (s *Store) Sharing(names []string) []string {
	groups := map[string]bool{}
	for _, name := range names {
		groups[s.variables[name].Group] = true
	}
	all := slices.Clone(names)
	for name, v := range s.variables {
		if v.Group != "" && groups[v.Group] {
			all = append(all, name)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Commit adopts what the last program saved, if anything. A variable that shared
// memory with a loaded one and was not saved is dropped, since it may be out of date.
func (s *Store) Commit() error {
	pending, err := carry.ReadManifest(s.dir, carry.Pending)
	if err != nil {
		return err
	}
	next := maps.Clone(s.variables)
	maps.DeleteFunc(next, func(_ string, v carry.Variable) bool { return slices.Contains(pending.Replaces, v.Group) })
	maps.Copy(next, pending.Variables)
	return errors.Join(s.adopt(next), s.Rollback())
}

// Rollback discards what the last program saved, and every file that no variable needs.
func (s *Store) Rollback() error {
	needed := map[string]bool{}
	for _, v := range s.variables {
		needed[v.Group] = true
		for _, file := range v.Files {
			needed[file] = true
		}
	}
	entries, err := os.ReadDir(s.dir)
	for _, entry := range entries {
		if name := entry.Name(); name == carry.Pending || strings.HasPrefix(name, carry.ValuePrefix) && !needed[name] {
			err = errors.Join(err, os.Remove(filepath.Join(s.dir, name)))
		}
	}
	return err
}

// Drop forgets variables. Their files go at the next Commit or Rollback.
func (s *Store) Drop(names ...string) error {
	if len(names) == 0 {
		return nil
	}
	next := maps.Clone(s.variables)
	for _, name := range names {
		delete(next, name)
	}
	return s.adopt(next)
}

func (s *Store) adopt(variables map[string]carry.Variable) error {
	err := carry.Manifest{Variables: variables}.Write(s.dir, carry.Current)
	if err == nil {
		s.variables = variables
	}
	return err
}
