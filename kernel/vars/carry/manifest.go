package carry

import (
	"errors"
	"io/fs"
	"os"
)

// The files of a snapshot's folder.
const (
	// Current is the manifest that programs load from.
	Current = "current"
	// Pending is the manifest of what a program saved, until the host adopts or discards it.
	Pending = "pending"
	// ValuePrefix begins the name of every file that holds values.
	ValuePrefix = "value-"
)

// Manifest lists saved variables.
type Manifest struct {
	Variables map[string]Variable
	// Replaces lists the groups that the saving program loaded, which are now out of date.
	Replaces []string
}

// Variable describes a saved variable.
type Variable struct {
	Name, Type string
	// Size is the number of bytes that it reaches.
	Size int64
	// Lost says what it held that could not be carried, such as "a channel".
	Lost string
	// Needs lists what a program must have to load it.
	Needs []Symbol
	// Group names the file that holds it and the variables that it shares memory with.
	Group string
	// Files names the group's large regions.
	Files []string
	// Key hashes the structure of its type.
	Key uint64
	// Address is its place in the group.
	Address uint64
}

// SymbolKind tells the things that are carried by name.
type SymbolKind int

// The kinds of symbol.
const (
	// TypeSymbol is the type of a value in an interface, such as "*math/big.Int".
	TypeSymbol SymbolKind = iota
	// FuncSymbol is a declared function, such as "math.Sqrt".
	FuncSymbol
	// VariableSymbol is what a package variable points to, "io.EOF", or the variable, "&io.EOF".
	VariableSymbol
)

// Symbol is a part of a program that a value refers to.
type Symbol struct {
	Kind SymbolKind
	// Name is Go source with import paths in place of package names.
	Name string
	// Short is a type as %T prints it, and Key hashes its structure.
	Short string
	Key   uint64
}

// ReadManifest reads a manifest in dir. One that does not exist is empty.
func ReadManifest(dir, name string) (Manifest, error) {
	m := Manifest{Variables: map[string]Variable{}}
	data, err := os.ReadFile(join(dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	} else if err != nil {
		return m, err
	}
	d := &decoder{data: data}
	m.Replaces = decodeList(d, d.text)
	for range d.count() {
		v := Variable{
			Name: d.text(), Type: d.text(), Size: int64(d.number()), Lost: d.text(), Needs: decodeList(d, d.symbol),
			Group: d.text(), Files: decodeList(d, d.text), Key: d.number(), Address: d.number(),
		}
		m.Variables[v.Name] = v
	}
	return m, d.err
}

// Write replaces a manifest in dir. If writing fails, the old one stays.
func (m Manifest) Write(dir, name string) error {
	var e encoder
	encodeList(&e, m.Replaces, e.text)
	e.number(uint64(len(m.Variables)))
	for _, v := range m.Variables {
		e.text(v.Name)
		e.text(v.Type)
		e.number(uint64(v.Size))
		e.text(v.Lost)
		encodeList(&e, v.Needs, e.symbol)
		e.text(v.Group)
		encodeList(&e, v.Files, e.text)
		e.number(v.Key)
		e.number(v.Address)
	}
	written, err := writeFile(dir, e.data)
	if err != nil {
		return err
	}
	_ = os.Remove(join(dir, name)) // renaming over a file makes ext4 wait for the disk
	return os.Rename(join(dir, written), join(dir, name))
}

func (e *encoder) symbol(s Symbol) {
	e.number(uint64(s.Kind))
	e.text(s.Name)
	e.text(s.Short)
	e.number(s.Key)
}

func (d *decoder) symbol() Symbol {
	return Symbol{SymbolKind(d.number()), d.text(), d.text(), d.number()}
}
