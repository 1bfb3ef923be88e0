// Package parallel spreads a loop over the cores. It cuts the loop into blocks that depend
// on its size alone, so results have the same bits whatever the number of cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	blockWork = 1 << 17 // below this many operations a goroutine costs more than it saves
	maxBlocks = 256
)

// For calls body on consecutive blocks [lo, hi) that cover [0, n).
// work is the rough number of arithmetic operations in the whole loop; a small loop starts no goroutine.
func For(n, work int, body func(lo, hi int)) {
	Map(n, work, func(lo, hi int) struct{} {
		body(lo, hi)
		return struct{}{}
	})
}

// Sum is For with the blocks' results added in order.
func Sum(n, work int, body func(lo, hi int) float64) float64 {
	sum := 0.0
	for _, part := range Map(n, work, body) {
		sum += part
	}
	return sum
}

// Map is For with the blocks' results returned in order.
func Map[T any](n, work int, body func(lo, hi int) T) []T {
	blocks := min(max(work/blockWork, 1), maxBlocks, n)
	results := make([]T, blocks)
	Each(blocks, func(b int) { results[b] = body(b*n/blocks, (b+1)*n/blocks) })
	return results
}

// Each calls task for every number in [0, n), on as many cores as there are.
func Each(n int, task func(i int)) {
	if n == 1 {
		task(0)
		return
	}
	var next atomic.Int64
	drain := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			task(i)
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n) - 1 {
		helpers.Go(drain)
	}
	drain()
	helpers.Wait()
}
