// Package dictionary lets the packages that hold a word dictionary lend it to package corpus,
// which must not link them: each is tens of megabytes.
package dictionary

// A Cutter cuts text into words. It is safe for concurrent use.
type Cutter func(text string) []string

// Japanese and Chinese load a dictionary. They are nil unless the package of that name is linked in.
var Japanese, Chinese func() (Cutter, error)
