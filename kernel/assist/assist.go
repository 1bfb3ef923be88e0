// Package assist completes and explains the names in a cell that is being typed.
//
// It closes what the user has left open, and type-checks the cell along with
// the notebook's declarations. Packages are read from their source, so nothing
// has to be compiled or run first. Cursors and spans are byte offsets.
package assist

import (
	"context"
	"os/exec"
)

// Notebook is what the assistant needs to know of the cells that have run.
type Notebook interface {
	// Declarations returns a Go file that declares what the notebook remembers.
	Declarations() string
	// GoCommand returns a go command that resolves imports as cells do.
	GoCommand(ctx context.Context, args ...string) *exec.Cmd
	// Packages maps the names that cells may use without an import to their paths.
	Packages(ctx context.Context) (map[string]string, error)
}

// Assistant answers one question at a time about the cells of a notebook.
type Assistant struct {
	notebook Notebook
	commands map[string]string
	loader   *loader
}

// New returns an assistant, which does no work until it is asked.
// commands maps the name of each command, such as "%env", to its help.
func New(notebook Notebook, commands map[string]string) *Assistant {
	return &Assistant{notebook: notebook, commands: commands, loader: newLoader(notebook)}
}
