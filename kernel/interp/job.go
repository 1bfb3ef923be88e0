package interp

import (
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	yaegi "github.com/traefik/yaegi/interp"

	"github.com/emnb/emnb/kernel/vars/carry"
)

// job is a translated cell, as the child process receives it.
type job struct {
	// Source is the body of a function of s, a pointer to a struct with the Fields.
	Source string
	Fields []field
	// Types are those that the source names, in package env.
	Types []typeTree
	// Loaded and Saved give the fields of the carried variables, and Dir their snapshot.
	Loaded, Saved map[string]int
	Dir           string
}

// field holds a variable, an intermediate value, a constant or a function.
type field struct {
	Type     typeTree
	Constant any
	Symbol   string // it holds this symbol, and has no Type
	Method   string // it holds this method of Type
}

func fieldName(index int) string { return "F" + strconv.Itoa(index) }
func typeName(index int) string  { return "T" + strconv.Itoa(index) }

func (f field) value() reflect.Value {
	switch {
	case strings.HasPrefix(f.Symbol, "&"):
		return reflect.ValueOf(symbols()[f.Symbol]).Elem()
	case f.Symbol != "":
		return reflect.ValueOf(symbols()[f.Symbol])
	case f.Method != "":
		method, _ := f.Type.resolve().MethodByName(f.Method)
		return method.Func
	case f.Constant != nil:
		return reflect.ValueOf(f.Constant).Convert(f.Type.resolve())
	}
	return reflect.Zero(f.Type.resolve())
}

// machine is a job that is ready to run.
type machine struct {
	state   reflect.Value // the struct
	yaegi   *yaegi.Interpreter
	program *yaegi.Program
	values  carry.State
}

// prepare does all that can fail for a reason other than the cell's own. It runs none of the cell.
// The cell will call advance as it reaches each line.
func (j *job) prepare(advance func()) (m *machine, err error) {
	defer func() {
		if problem := recover(); problem != nil { // yaegi panics at some source that it cannot compile
			err = fmt.Errorf("%v", problem)
		}
	}()
	m = &machine{state: j.newState(), yaegi: yaegi.New(yaegi.Options{Stderr: io.Discard})}
	env := map[string]reflect.Value{
		"State":   reflect.Zero(reflect.PointerTo(m.state.Type())),
		"Advance": reflect.ValueOf(advance),
		"Get":     reflect.ValueOf(func() any { return m.state.Addr().Interface() }),
	}
	for i, t := range j.Types {
		env[typeName(i)] = reflect.Zero(reflect.PointerTo(t.resolve()))
	}
	if err := m.yaegi.Use(yaegi.Exports{"env/env": env}); err != nil {
		return nil, err
	}
	m.program, err = m.yaegi.Compile("package main\nimport \"env\"\nfunc main() {\n\ts := env.Get().(*env.State)\n" + j.Source + "}\n")
	if err != nil {
		return nil, err
	}
	m.values, err = carry.Load(j.Dir, anchors(), m.pointers(j.Loaded))
	return m, err
}

func (j *job) newState() reflect.Value {
	var fields []reflect.StructField
	var values []reflect.Value
	for i, f := range j.Fields {
		values = append(values, f.value())
		fields = append(fields, reflect.StructField{Name: fieldName(i), Type: values[i].Type()})
	}
	state := reflect.New(reflect.StructOf(fields)).Elem()
	for i, v := range values {
		state.Field(i).Set(v)
	}
	return state
}

func (m *machine) pointers(fields map[string]int) map[string]any {
	pointers := map[string]any{}
	for name, index := range fields {
		pointers[name] = m.state.Field(index).Addr().Interface()
	}
	return pointers
}
