// Package guest is linked into every cell's program, and speaks for it to the kernel.
//
// It imports only what package fmt does, since each package adds to every cell's link.
// A message is one write to standard output: the byte 0x1e, the token in
// EMNB_DISPLAY, a JSON object and a newline.
package guest

import (
	"fmt"
	"os"
	"reflect"
)

// The environment variables through which the kernel directs a program.
const (
	DisplayEnv = "EMNB_DISPLAY"
	EntryEnv   = "EMNB_ENTRY"
	StoreEnv   = "EMNB_STORE"
	// SlotsEnv names a file with two lines: the variables to load, and those to save.
	// Each is followed by its slot, and each word by a space. The program removes it
	// at the end of the cell, which says so even if standard output has been closed.
	SlotsEnv = "EMNB_SLOTS"
	// InputEnv, if set, has the program ask for standard input when it reads.
	InputEnv = "EMNB_INPUT"
)

// These are read before a cell can change them.
var (
	stdout    = os.Stdout
	slotsFile = os.Getenv(SlotsEnv)
	token     = os.Getenv(DisplayEnv)
)

var (
	toSave   string
	atFinish func()
)

func send(fields string) {
	_, _ = stdout.WriteString("\x1e" + token + "{" + fields + "}\n") // A cell that closes its output is not heard.
}

// quote writes a JSON string.
func quote(s string) string {
	const digits = "0123456789abcdef"
	out := append(make([]byte, 0, len(s)+2), '"')
	for _, b := range []byte(s) {
		if b < ' ' || b == '"' || b == '\\' {
			out = append(out, '\\', 'u', '0', '0', digits[b>>4], digits[b&15])
		} else {
			out = append(out, b)
		}
	}
	return string(append(out, '"'))
}

func fail(message, more string) {
	send(`"name":"VariableError","fail":` + quote(message) + more)
	os.Exit(1)
}

// Entry names the cell to run, among those that the program holds.
func Entry() string { return os.Getenv(EntryEnv) }

// Store returns the folder of the saved variables.
func Store() string { return os.Getenv(StoreEnv) }

// Loaded ends the program if its variables could not be loaded. None of the cell has run.
func Loaded(err error) {
	if err != nil {
		fail(err.Error(), `,"unloaded":true`)
	}
}

// Saved ends the program if its variables could not be saved.
func Saved(err error) {
	if err != nil {
		fail(fmt.Sprint("the variables could not be saved, and are as they were: ", err), "")
	}
}

// AtFinish has Finish call a function, which may exit.
func AtFinish(f func()) { atFinish = f }

// Finish tells the kernel that the cell reached its end, and did not call os.Exit.
func Finish() {
	Saved(os.Remove(slotsFile))
	if atFinish != nil {
		atFinish()
	}
}

// Slots holds the addresses of the pointers through which a program reaches its variables.
type Slots map[string]any

// ToLoad makes the variables that the kernel wants loaded, and returns pointers to them by name.
func (s Slots) ToLoad() map[string]any {
	lists, err := os.ReadFile(slotsFile)
	Loaded(err)
	var toLoad string
	toLoad, toSave = cut(string(lists), '\n')
	return chosen(s, toLoad, true)
}

// ToSave returns pointers to the variables that the kernel wants saved, but for those that were never made.
func (s Slots) ToSave() map[string]any { return chosen(s, toSave, false) }

// chosen keeps package reflect out of sight of the compiler, which would otherwise take twice as long on each cell.
//
//go:noinline
func chosen(s Slots, list string, create bool) map[string]any {
	variables := map[string]any{}
	for list != "" {
		var name, slotName string
		name, list = cut(list, ' ')
		slotName, list = cut(list, ' ')
		slot := reflect.ValueOf(s[slotName]).Elem()
		if create {
			slot.Set(reflect.New(slot.Type().Elem()))
		}
		if !slot.IsNil() {
			variables[name] = slot.Interface()
		}
	}
	return variables
}

func cut(s string, separator byte) (before, after string) {
	for i := range len(s) {
		if s[i] == separator {
			return s[:i], s[i+1:]
		}
	}
	return s, ""
}

// Make points a slot at a new variable, and returns it.
func Make[T any](slot **T) *T {
	*slot = new(T)
	return *slot
}

// Need returns a variable, or fails the cell if it has no value.
func Need[T any](variable *T, message string) *T {
	if variable == nil {
		fail(message, "")
	}
	return variable
}

// Setter returns the function that assigns to a variable that may have no value yet.
func Setter[T any](slot **T) func(T) {
	return func(value T) {
		if *slot == nil {
			Make(slot)
		}
		**slot = value
	}
}
