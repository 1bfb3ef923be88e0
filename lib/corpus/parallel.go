package corpus

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// workersFor returns how many threads to give a number of jobs. Each keeps its own table of tokens,
// so beyond a few, merging the tables costs more than the threads save.
func workersFor(jobs int) int { return max(1, min(jobs, runtime.GOMAXPROCS(0), 8)) }

// inParallel runs the jobs 0 to jobs-1. The caller's goroutine is worker 0.
func inParallel(workers, jobs int, run func(worker, job int)) {
	var next atomic.Int64
	work := func(worker int) {
		for job := int(next.Add(1)) - 1; job < jobs; job = int(next.Add(1)) - 1 {
			run(worker, job)
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < min(workers, jobs); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
}
