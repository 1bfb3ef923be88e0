// Package interp runs straight-line cells in yaegi, which spares them a compile and a link.
//
// yaegi gets ordinary Go wrong, so it is trusted with little. [Translate] takes a cell that go/types
// has accepted, and only if every node is on the allow-list that its switches spell out. yaegi
// is then shown no name, constant or type to work out: each is a ready, typed field of one struct.
// A [Process] runs the result in a warm child, on the same snapshots as compiled cells.
//
// When yaegi differs from the compiler, narrow the list.
package interp

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"runtime"
	"strings"

	"github.com/emnb/emnb/kernel/cell"
)

// maxFields bounds the size of a cell, because yaegi finds fields by linear search.
const maxFields = 1000

// Program is a cell that the interpreter can run.
type Program struct {
	job job
	// frames has the cell's own frame in a stack trace, for each time that the source moves to another line.
	frames []string
}

// Declined is the error for a cell that is left to the compiler. None of it has run.
type Declined struct{ Reason string }

func (d *Declined) Error() string { return "not for the interpreter: " + d.Reason }

// translator writes a cell as statements with at most one call each.
// It declines by panicking with a *Declined.
type translator struct {
	cell.Block
	Program
	source    strings.Builder
	variables map[types.Object]int
	// kept gives the fields that now stand for the notebook's variables.
	kept map[string]int
	// pending counts the values read so far whose use comes after any further call.
	pending int
	// conditional is set on the right of && and ||, where nothing can be moved ahead.
	conditional      bool
	multiplies, adds bool
}

// Translate checks a cell against the allow-list. Its only error is a *Declined.
func Translate(plan *cell.Plan) (program *Program, err error) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case *Declined:
			err = problem
		default:
			panic(problem)
		}
	}()
	require(plan.Typed != nil, "a program that does more than the cell says")
	t := &translator{variables: map[types.Object]int{}, kept: map[string]int{}}
	t.job.Loaded, t.job.Saved = map[string]int{}, map[string]int{}
	for _, t.Block = range plan.Typed.Blocks {
		t.bind(plan.Load)
		t.block()
	}
	for name := range plan.Save {
		index, ok := t.kept[name]
		require(ok, "a variable that only a function uses")
		t.job.Saved[name] = index
	}
	require(len(t.job.Loaded) == len(plan.Load), "a variable that only a function uses")
	require(!t.multiplies || !t.adds, "a multiply-add, which some processors fuse")
	t.job.Source = t.source.String()
	return &t.Program, nil
}

// fusesAcrossCalls is set where the compiler may fuse an inlined function's arithmetic with the cell's.
const fusesAcrossCalls = runtime.GOARCH != "amd64"

func require(allowed bool, what string) {
	if !allowed {
		panic(&Declined{what})
	}
}

// bind gives fields to the variables that exist when the block begins.
func (t *translator) bind(load map[string]string) {
	for _, variable := range t.Zeroed {
		t.declare(variable)
	}
	for variable := range t.Variables {
		name := variable.Name()
		if variable.Parent() != variable.Pkg().Scope() {
			continue
		}
		if index, ok := t.kept[name]; ok {
			t.variables[variable] = index
		} else if load[name] != "" {
			t.job.Loaded[name] = t.declare(variable)
		}
	}
}

func (t *translator) declare(variable types.Object) int {
	index, ok := t.variables[variable]
	if !ok {
		t.field(field{Type: describe(variable.Type())})
		index = len(t.job.Fields) - 1
		t.variables[variable] = index
		if t.Variables[variable] {
			t.kept[variable.Name()] = index
		}
	}
	return index
}

// field adds a field to the struct and returns the source that selects it.
func (t *translator) field(f field) string {
	require(len(t.job.Fields) < maxFields, "a long cell")
	t.job.Fields = append(t.job.Fields, f)
	return selectField(len(t.job.Fields) - 1)
}

func selectField(index int) string { return "s." + fieldName(index) }

func (t *translator) zero(typ types.Type) string { return t.field(field{Type: describe(typ)}) }

// typeName returns the source for a type.
func (t *translator) typeName(typ types.Type) string {
	t.job.Types = append(t.job.Types, describe(typ))
	return "env." + typeName(len(t.job.Types)-1)
}

// emit writes one statement.
func (t *translator) emit(pos token.Pos, format string, args ...any) {
	require(!t.conditional, "a call or a check after && or ||")
	at := t.Fset.Position(pos)
	if frame := fmt.Sprintf("main.%s()\n\t%s:%d\n", t.Function, at.Filename, at.Line); len(t.frames) == 0 || t.frames[len(t.frames)-1] != frame {
		t.frames = append(t.frames, frame)
		t.source.WriteString("\tenv.Advance()\n")
	}
	fmt.Fprintf(&t.source, "\t"+format+"\n", args...)
}

// hold evaluates source now, and returns the field that has its value.
func (t *translator) hold(pos token.Pos, typ types.Type, source string) string {
	held := t.zero(typ)
	t.emit(pos, "%s = %s", held, source)
	return held
}

// guard emits a call of one of the guards, which panic as the compiled operation would.
func (t *translator) guard(pos token.Pos, name string, args ...string) {
	t.emit(pos, "%s(%s)", t.field(field{Symbol: name}), strings.Join(args, ", "))
}

func (t *translator) typeOf(e ast.Expr) types.Type { return types.Default(t.Info.TypeOf(e)) }

// is reports whether a type is basic and has one of the properties.
func is(typ types.Type, properties types.BasicInfo) bool {
	basic, ok := typ.Underlying().(*types.Basic)
	return ok && basic.Info()&properties != 0
}

func underlyingIs[T types.Type](typ types.Type) bool {
	_, ok := typ.Underlying().(T)
	return ok
}
