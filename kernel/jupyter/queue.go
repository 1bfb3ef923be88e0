package jupyter

import (
	"context"
	"sync"
	"time"
)

// settleTime is the pause that ends a burst of cells, such as "Run All" sends.
const settleTime = 40 * time.Millisecond

// queue decides which of the cells that were sent are still wanted.
type queue struct {
	mu          sync.Mutex
	lastArrival time.Time
	// Cells are numbered as they arrive and as they start, which is the same order.
	arrived, started, abortedUpTo int
	cancel                        context.CancelFunc // of the running cell
}

func (q *queue) arrive(request message) {
	if request.kind == "execute_request" {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.arrived++
		q.lastArrival = time.Now()
	}
}

// next starts the oldest cell. Its context has already ended if it is no longer wanted.
func (q *queue) next(ctx context.Context) (context.Context, context.CancelFunc) {
	q.mu.Lock()
	defer q.mu.Unlock()
	ctx, q.cancel = context.WithCancel(ctx)
	if q.started++; q.started <= q.abortedUpTo {
		q.cancel()
	}
	return ctx, q.cancel
}

// interrupt ends the running cell and aborts those that wait.
func (q *queue) interrupt() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.abortedUpTo = q.arrived
	if q.cancel != nil {
		q.cancel()
	}
}

// abortAfterError aborts the cells that were sent along with one that failed.
// A cell can fail before its followers are even off the wire, so this waits for
// the burst to end. The client has had no reply yet, and so cannot have sent
// any of them in answer to the failure.
func (q *queue) abortAfterError() {
	for {
		q.mu.Lock()
		q.abortedUpTo = q.arrived
		wait := settleTime - time.Since(q.lastArrival)
		q.mu.Unlock()
		if wait <= 0 {
			return
		}
		time.Sleep(wait)
	}
}
