package kernel

import (
	"context"

	"github.com/emnb/emnb/kernel/cell"
)

// Outlines type-checks cells in order, as if each had run, and runs none.
// A cell that cannot be understood gets an empty outline.
func Outlines(ctx context.Context, options Options, cells []Cell) ([]cell.Outline, error) {
	s, env, err := dryRun(ctx, options)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	state, outlines := s.state.Load(), make([]cell.Outline, len(cells))
	for i, c := range cells {
		parsed, err := cell.Parse(c.Number, c.Source)
		if err != nil {
			continue
		}
		outlines[i], _ = state.Outline(parsed, env)
		if plan, err := state.Plan(parsed, env); err == nil {
			state = plan.Next
		}
	}
	return outlines, ctx.Err()
}
