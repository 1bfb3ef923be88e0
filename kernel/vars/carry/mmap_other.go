//go:build !unix

package carry

import "os"

// mapFile reads a file, because Windows cannot delete one that is mapped.
func mapFile(path string) ([]byte, error) { return os.ReadFile(path) }

func unmapFile([]byte) {}
