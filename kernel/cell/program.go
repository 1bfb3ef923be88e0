package cell

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// Program is the source of one or more cells, with all that they need.
//
// Its units are keyed by the top-level name that each declares. Two programs
// can be linked as one if they agree on every name that both use.
type Program struct {
	units map[string]string
	blank []string
	// saved holds the types of the variables that its cells save.
	saved []types.Type
}

// ambientUnit holds what affects every cell of a program, whether it is used or not.
const ambientUnit = "(ambient)"

// Covers reports whether a build of p can run the cells of q.
func (p *Program) Covers(q *Program) bool {
	for name, source := range q.units {
		if own, ok := p.units[name]; !ok || own != source {
			return false
		}
	}
	return true
}

// Merge returns a program with the cells of both, or nil if they disagree.
func (p *Program) Merge(q *Program) *Program {
	merged := &Program{maps.Clone(q.units), p.blank, slices.Concat(p.saved, q.saved)}
	maps.Copy(merged.units, p.units)
	if !merged.Covers(q) {
		return nil
	}
	return merged
}

// Declares reports whether the program has a top-level type or function of this name.
func (p *Program) Declares(name string) bool { return p.units[name] != "" }

// Carries reports whether the program has variables. If so, it needs a second
// file that declares emnbProgram_ for package carry.
func (p *Program) Carries() bool { return len(p.named(slotPrefix)) > 0 }

// SavedTypes returns the types of the variables that the program saves.
func (p *Program) SavedTypes() []types.Type { return p.saved }

func (p *Program) named(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.units)), func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

// Source returns the program's file, and the paths that it imports.
func (p *Program) Source() (source string, imports []string) {
	var body strings.Builder
	p.writeMain(&body)
	written := map[string]bool{}
	for _, name := range p.named("") {
		if unit := p.units[name]; !written[unit] { // A group of constants is under each of its names.
			written[unit] = true
			body.WriteString(unit + "\n")
		}
	}
	header, imports := new(State).header(nil, body.String())
	for _, path := range p.blank {
		header += fmt.Sprintf("import _ %q\n", path)
	}
	return header + body.String(), append(imports, p.blank...)
}

func (p *Program) writeMain(out *strings.Builder) {
	out.WriteString("func main() {\n")
	if p.Carries() {
		fmt.Fprintf(out, "emnb_slots := %s.Slots{\n", guest)
		for _, slot := range p.named(slotPrefix) {
			fmt.Fprintf(out, "%q: &%s,\n", slot, slot)
		}
		fmt.Fprintf(out, "}\nemnb_state, emnb_err := %s.Load(%s.Store(), emnbProgram_(), emnb_slots.ToLoad())\n", alias(CarryPath), guest)
		fmt.Fprintf(out, "%s.Loaded(emnb_err)\n", guest)
	}
	fmt.Fprintf(out, "switch %s.Entry() {\n", guest)
	for _, entry := range p.named(entryPrefix) {
		fmt.Fprintf(out, "case %q:\n%s()\n", entry, entry)
	}
	out.WriteString("}\n")
	if p.Carries() {
		fmt.Fprintf(out, "%s.Saved(emnb_state.Save(emnb_slots.ToSave()))\n", guest)
	}
	fmt.Fprintf(out, "%s.Finish()\n}\n", guest)
}
