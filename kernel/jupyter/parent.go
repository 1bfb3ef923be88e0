package jupyter

import (
	"context"
	"os"
	"strconv"
)

// WhileParentLives returns a context that ends when the Jupyter that started
// this process does. A kernel started as independent has no such parent.
func WhileParentLives(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	if parent, err := strconv.Atoi(os.Getenv("JPY_PARENT_PID")); err == nil {
		watchParent(ctx, parent, cancel)
	}
	return ctx, cancel
}
