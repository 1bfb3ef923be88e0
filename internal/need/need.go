// Package need finds the programs and corpora that tests depend on.
// When one is absent the test is skipped, or fails under CI=true.
package need

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Absent stops a test that lacks the thing described.
func Absent(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatalf("needs %s", what)
	}
	tb.Skipf("needs %s", what)
}

// Program returns the path of the first of the names that is on PATH.
func Program(tb testing.TB, names ...string) string {
	tb.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Absent(tb, strings.Join(names, " or ")+" on PATH")
	return ""
}

// Corpus returns the path of an archive in EMNB_DATA.
func Corpus(tb testing.TB, archive string) string {
	tb.Helper()
	path := filepath.Join(os.Getenv("EMNB_DATA"), archive)
	if _, err := os.Stat(path); err != nil {
		Absent(tb, archive+" in the folder that EMNB_DATA names")
	}
	return path
}

// GoNB returns the path of gonb. It is an optional peer, so its absence is a skip in CI too.
func GoNB(tb testing.TB) string {
	tb.Helper()
	path, err := exec.LookPath("gonb")
	if err != nil {
		tb.Skip("needs gonb on PATH")
	}
	return path
}

// Root returns the folder that holds the module's go.mod.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Dir(filepath.Dir(filepath.Dir(file)))
}
