package interp

import "reflect"

// addGuards adds functions that fail as a compiled operation does, with the runtime's
// own message. yaegi would fail in package reflect, with another.
func addGuards(table map[string]any) {
	table["pointer"] = func(p any) { _ = *(*byte)(reflect.ValueOf(p).UnsafePointer()) }
	table["divisor"] = func(n int64) { _ = 1 / n }
	table["index"] = func(i, length int) { _ = make([]struct{}, length)[i] }
	table["subslice"] = func(capacity, low, high int) { _ = make([]struct{}, capacity)[low:high] }
	table["substring"] = func(s string, low, high int) { _ = s[low:high] }
	table["sizes"] = func(slice any, length, capacity int) {
		const addressSpace = 1 << 48
		most := addressSpace / max(1, int(reflect.TypeOf(slice).Elem().Size()))
		if length > most {
			length = -1
		} else if capacity > most {
			capacity = -1
		}
		_ = make([]struct{}, length, capacity)
	}
}
