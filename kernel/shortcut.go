package kernel

import (
	"context"

	"github.com/emnb/emnb/kernel/cell"
)

// runPlan chooses the engine and runs a cell. It reports whether the cell reached
// its end, in which case its variables are the store's pending snapshot.
func (x *execution) runPlan(ctx context.Context, plan *cell.Plan) (finished bool, err error) {
	return x.runCompiled(ctx, plan)
}
