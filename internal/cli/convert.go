package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"

	"github.com/emnb/emnb/internal/notebook"
	"github.com/emnb/emnb/internal/safefile"
)

func newConvertCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:   "convert IN OUT",
		Short: "Convert between .ipynb, Markdown and percent-format Go",
		Long: `Convert a notebook between .ipynb, jupytext's Markdown (.md) and its percent format (.go).
Cells, metadata and attachments are kept. Only .ipynb holds outputs: when OUT is an .ipynb
that exists, its outputs stay up to the first code cell that differs.`,
		Example:           "  emnb convert report.ipynb report.md",
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: completeNotebooks,
		RunE: func(_ *cobra.Command, args []string) error {
			in, out := args[0], args[1]
			nb, err := notebook.ReadFile(in)
			if err != nil {
				return err
			}
			if safefile.Same(in, out) {
				return fmt.Errorf("%s and %s are the same file", in, out)
			}
			return a.convert(nb, in, out)
		},
	}
	return command
}

func (a *app) convert(nb *notebook.Notebook, in, out string) error {
	if notebook.HoldsOutputs(out) && !notebook.HoldsOutputs(in) {
		old, err := notebook.ReadFile(out)
		if err == nil {
			nb.AdoptOutputs(old)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("not overwriting a file that cannot be read: %w", err)
		}
	}
	if err := nb.WriteFile(out); err != nil {
		return err
	}
	if !notebook.HoldsOutputs(out) && slices.ContainsFunc(nb.Cells, func(c *notebook.Cell) bool { return len(c.Outputs) > 0 }) {
		a.progress.Note(fmt.Sprintf("%s holds no outputs; they stay in %s", out, in))
	}
	return nil
}
