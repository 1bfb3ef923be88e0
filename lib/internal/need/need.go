// Package need finds the corpora that the library's tests read.
package need

import (
	"os"
	"path/filepath"
	"testing"
)

// Corpus returns the path of an archive in EMNB_DATA.
// Without it the test is skipped, or fails under CI=true.
func Corpus(tb testing.TB, archive string) string {
	tb.Helper()
	path := filepath.Join(os.Getenv("EMNB_DATA"), archive)
	if _, err := os.Stat(path); err != nil {
		stop := tb.Skipf
		if os.Getenv("CI") == "true" {
			stop = tb.Fatalf
		}
		stop("needs %s in the folder that EMNB_DATA names", archive)
	}
	return path
}
