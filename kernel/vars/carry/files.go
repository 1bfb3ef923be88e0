package carry

import (
	"errors"
	"os"
	"strings"
)

// largeRegion is the size from which a region without pointers gets a file of its own.
const largeRegion = 256 << 10

// mapping is a file in memory. Writing to it does not change the file.
type mapping struct {
	file string
	data []byte
	text bool
}

func join(dir, name string) string { return dir + string(os.PathSeparator) + name }

// writeFile writes a new file in dir and returns its name.
func writeFile(dir string, parts ...[]byte) (string, error) {
	f, err := os.CreateTemp(dir, ValuePrefix)
	if err != nil {
		return "", err
	}
	for _, part := range parts {
		if err == nil {
			_, err = f.Write(part)
		}
	}
	return f.Name()[strings.LastIndex(f.Name(), ValuePrefix):], errors.Join(err, f.Close())
}

func (s *state) mappingOf(e extent) *mapping {
	for _, m := range s.mappings {
		if extentOf(m.data).contains(e) {
			return m
		}
	}
	return nil
}

// storeLarge returns a file, and an offset in it, that holds the bytes of e.
// Memory that was loaded from a file and has not changed is not written again.
func (s *state) storeLarge(e extent) (file string, offset uint64, err error) {
	if m := s.mappingOf(e); m != nil && !m.text {
		original, err := mapFile(join(s.dir, m.file))
		if err != nil {
			return "", 0, err
		}
		defer unmapFile(original)
		if start := e.start() - extentOf(m.data).start(); string(original[start:start+e.size]) == string(e.bytes()) {
			return m.file, uint64(start), nil
		}
	}
	file, err = writeFile(s.dir, e.bytes())
	return file, 0, err
}
