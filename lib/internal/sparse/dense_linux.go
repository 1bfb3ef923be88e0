package sparse

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// NewDense returns n zeros. A large table asks for huge pages, as NumPy's do:
// with small ones, nearly every row that a kernel visits misses the TLB.
func NewDense(n int) []float64 {
	const large = 4 << 20 // bytes
	dense := make([]float64, n)
	if size := 8 * n; size >= large {
		// This is only advice, so a refusal does not matter.
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&dense[0])), size), unix.MADV_HUGEPAGE)
	}
	return dense
}
