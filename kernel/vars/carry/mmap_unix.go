//go:build unix

package carry

import (
	"os"
	"syscall"
)

// mapFile returns a private copy of a file, whose pages are read when first used.
func mapFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	return syscall.Mmap(int(f.Fd()), 0, int(info.Size()), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE)
}

func unmapFile(data []byte) {
	_ = syscall.Munmap(data) // fails only for memory that mapFile did not return
}
