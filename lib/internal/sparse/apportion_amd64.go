package sparse

// apportionJob describes one row to apportionAVX2.
type apportionJob struct {
	dst, own, other, sum, totals *float64
	index                        *int32
	value                        *float64
	last                         int // the row's last entry, counted from its first
	lastAhead                    int // the matrix's last entry, which bounds prefetching
	otherRows                    int
	stride                       int // bytes
	floor                        float64
}

// apportionAVX2 reports false, with dst untouched, if an index is out of range.
//
//go:noescape
func apportionAVX2(job *apportionJob) bool

func (m Matrix) apportionRow(r int, dst, own, other, sum, totals []float64) {
	if hasAVX2 && len(totals) > 0 && len(own) == Width(len(own)) {
		first := m.Start[r]
		job := apportionJob{
			dst: &dst[0], own: &own[0], other: &other[:m.Cols*len(own)][0], sum: &sum[0],
			totals: &totals[:Width(len(totals))][0],
			index:  &m.Index[first:m.Start[r+1]][0], value: &m.Value[first],
			last: len(totals) - 1, lastAhead: len(m.Index) - 1 - first,
			otherRows: m.Cols, stride: 8 * len(own), floor: Floor,
		}
		if apportionAVX2(&job) {
			return
		}
	}
	m.apportionRowPortable(r, dst, own, other, sum, totals)
}
