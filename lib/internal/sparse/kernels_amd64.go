package sparse

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// panel describes a product for a range of rows and as many columns as fit the registers.
type panel struct {
	start      *int // of the first row
	rows       int
	index      *int32
	entries    int
	value      *float64
	valueStep  int // bytes; 0 repeats one value
	dense      *float64
	denseRows  int
	base, dst  *float64 // a nil base adds to dst
	stride     int      // bytes from one row to the next
	lastVector int      // bytes; it overlaps its neighbour when the width is no multiple of the vector's
}

// Each of these handles a panel of that many vectors, and reports whether every index was in range.
// gatherNarrow uses two vectors of two numbers; the others use vectors of four.
func gatherNarrow(p *panel) bool
func gather1(p *panel) bool
func gather2(p *panel) bool
func gather3(p *panel) bool
func gather4(p *panel) bool
func gather5(p *panel) bool
func gather6(p *panel) bool
func gather7(p *panel) bool
func gather8(p *panel) bool

var gathers = [...]func(*panel) bool{gather1, gather2, gather3, gather4, gather5, gather6, gather7, gather8}

func (m Matrix) multiplyRows(dst, dense, base []float64, k, lo, hi int) {
	if !hasAVX2 || k < 2 || len(m.Index) == 0 || !m.gatherRows(dst, dense, base, k, lo, hi) {
		m.multiplyRowsPortable(dst, dense, base, k, lo, hi)
	}
}

// gatherRows reports false on a malformed matrix, which the portable form's bounds checks then expose.
func (m Matrix) gatherRows(dst, dense, base []float64, k, lo, hi int) bool {
	const lanes, size = 4, 8
	one := 1.0
	p := panel{
		start: &m.Start[:hi+1][lo], rows: hi - lo, index: &m.Index[0], entries: len(m.Index),
		value: &one, denseRows: m.Cols, stride: k * size,
	}
	if m.Value != nil {
		p.value, p.valueStep = &m.Value[:len(m.Index)][0], size
	}
	for col := 0; col < k; {
		width := min(k-col, lanes*len(gathers))
		if rest := k - col - width; rest > 0 && rest < lanes {
			width -= lanes // leaves the last panel a whole vector
		}
		gather, last := gatherNarrow, width-2
		if width >= lanes {
			gather, last = gathers[(width-1)/lanes], width-lanes
		}
		p.dense, p.dst, p.lastVector = &dense[col], &dst[lo*k+col], last*size
		if base != nil {
			p.base = &base[col]
		}
		if !gather(&p) {
			return false
		}
		col += width
	}
	return true
}

//go:noescape
func logAVX2(x []float64)

//go:noescape
func softmaxAVX2(x []float64, beta float64) (top, sum float64)

func logInPlace(x []float64) {
	if !hasAVX2 {
		logPortable(x)
		return
	}
	logAVX2(x)
}

func softmax(x []float64, beta float64) (top, sum float64) {
	if !hasAVX2 {
		return softmaxPortable(x, beta)
	}
	return softmaxAVX2(x, beta)
}
