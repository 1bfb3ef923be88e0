package interp

import (
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/emnb/emnb/kernel/guest"
	"github.com/emnb/emnb/kernel/vars"
	"github.com/emnb/emnb/kernel/vars/carry"
)

//go:generate go run ./symgen symbols_generated.go

// symbols has all that a cell may name: "math.Sqrt" is the function,
// "*math/big.Int" a nil pointer to the type, and "&io.EOF" a pointer to the variable.
var symbols = sync.OnceValue(func() map[string]any {
	table := map[string]any{"error.Error": error.Error, "*error": (*error)(nil), "*any": (*any)(nil)}
	for _, zero := range []any{false, "", 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0), 0.0} {
		t := reflect.TypeOf(zero)
		table["*"+t.Name()] = reflect.Zero(reflect.PointerTo(t)).Interface()
	}
	table["Show"], table["ShowResult"], table["ShowError"] = guest.Show, guest.ShowResult, guest.ShowError
	addGuards(table)
	addGenerated(table)
	return table
})

// listed declines a package's object unless it is among the symbols with that prefix.
func listed(object types.Object, prefix string) string {
	name := object.Pkg().Path() + "." + object.Name()
	require(symbols()[prefix+name] != nil, name)
	return name
}

// CanLoad reports whether the interpreter has all that a saved variable refers to. A type that
// is in this program by chance will not do, since the linker may have dropped its methods.
func CanLoad(v vars.Variable) bool {
	for _, need := range v.Needs {
		for _, name := range vars.Names(need) {
			switch {
			case need.Kind == carry.VariableSymbol && (symbols()["&"+name] != nil || name == "time.Local" || name == "time.UTC"):
			case need.Kind == carry.TypeSymbol && (symbols()["*"+name] != nil || slices.Contains(hiddenTypes, name)):
			default:
				return false
			}
		}
	}
	return true
}

// hiddenTypes lists unexported types that the listed functions return in interfaces.
var hiddenTypes = []string{"context.backgroundCtx", "errors.errorString", "errors.joinError", "fmt.wrapError", "fmt.wrapErrors"}

// anchors names the package variables that values may point to.
func anchors() (program carry.Program) {
	for key, pointer := range symbols() {
		if name, ok := strings.CutPrefix(key, "&"); ok {
			program.AddVariable(name, pointer)
		}
	}
	return program
}
