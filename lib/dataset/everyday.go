package dataset

import (
	_ "embed"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

//go:embed everyday.csv
var everyday string

// EverydayFile returns the path of a small CSV file to practise on, which it writes to the user's cache.
// It has 90 English and Japanese sentences on cooking, weather and trains, six of them without a label.
// They were written for this project by a language model, and are model-labelled.
func EverydayFile() (string, error) {
	path, err := cachePath("everyday.csv")
	if err != nil {
		return "", err
	}
	if data, _ := os.ReadFile(path); string(data) == everyday {
		return path, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	return path, atomicwriter.WriteFile(path, []byte(everyday), 0o600)
}
