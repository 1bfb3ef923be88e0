// Package tex makes each of a document's formulas stand alone: it expands the
// macros defined before it, numbers its equations and resolves its references.
//
// An equation gets a number when it has a \label or is an equation
// environment. Numbers skip those that a \tag has taken.
package tex

import "fmt"

// Limits on one formula, which hold again once its macros are expanded.
const (
	MaxBytes      = 20_000
	MaxDepth      = 50
	MaxExpansions = 5_000
)

var (
	errTooLong = fmt.Errorf("over the limit of %d bytes", MaxBytes)
	errTooDeep = fmt.Errorf("nested over the limit of %d levels", MaxDepth)
	errEndless = fmt.Errorf("over the limit of %d macro expansions; does a macro use itself?", MaxExpansions)
)

// Formula is TeX without its delimiters, and what [Resolve] makes of it.
type Formula struct {
	Source  string
	Display bool

	// TeX needs no other formula. It is empty when Source only defines macros.
	TeX string
	// Anchor is set when the formula has a label, and is unique in the document.
	Anchor string
	// Target and Text are set when the formula is only a reference: to which anchor, and how it reads.
	Target, Text string
	Err          error
}

// Resolve fills in the formulas of one document, which are given in order.
func Resolve(formulas []*Formula) {
	macros, numbers := newMacros(), newNumbering()
	for _, f := range formulas {
		if f.TeX, f.Err = macros.expand(f.Source); f.Err == nil {
			f.TeX = stackLines(f.TeX, f.Display)
			numbers.reserve(f.TeX)
		}
	}
	for _, step := range []func(*Formula) error{numbers.assign, numbers.refer} {
		for _, f := range formulas {
			if f.Err == nil {
				f.Err = step(f)
			}
		}
	}
}
