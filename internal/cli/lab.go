package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/emnb/emnb/internal/lab"
)

func newLabCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "lab [DIR] [-- JUPYTER_FLAGS]",
		Short: "Open JupyterLab on the notebooks, with the kernel ready",
		Long: `Install the kernel, copy the notebooks to DIR and start JupyterLab there. A file that you
have changed is never replaced. DIR defaults to ` + lab.DefaultDir + `, or to notebooks/ in the checkout.

Without JupyterLab, uvx or micromamba provides it if either is on PATH.`,
		Example:           "  emnb lab\n  emnb lab seminar -- --port 8890 --no-browser",
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(command *cobra.Command, args []string) error {
			var jupyterArgs []string
			if dash := command.ArgsLenAtDash(); dash >= 0 {
				args, jupyterArgs = args[:dash], args[dash:]
			}
			switch len(args) {
			case 0:
				return a.openLab(command, "", jupyterArgs)
			case 1:
				return a.openLab(command, args[0], jupyterArgs)
			}
			return usagef("lab takes one folder, not %d; Jupyter's arguments go after --", len(args))
		},
	}
}

func (a *app) openLab(command *cobra.Command, dir string, jupyterArgs []string) error {
	if err := a.install(command, ""); err != nil {
		return err
	}
	folder, err := lab.Prepare(dir, a.source)
	if err != nil {
		return err
	}
	if folder.Copied > 0 {
		a.progress.Note(fmt.Sprintf("Copied %d files to %s", folder.Copied, folder.Dir))
	}
	if len(folder.Edited) > 0 {
		a.progress.Note("Kept your changes to " + strings.Join(folder.Edited, ", ") + "; delete a file to get it afresh")
	}
	jupyter, err := lab.Find(command.Context(), command.ErrOrStderr())
	if err != nil {
		return err
	}
	if err := jupyter.Trust(command.Context(), folder.Pristine); command.Context().Err() != nil {
		return command.Context().Err()
	} else if err != nil {
		a.progress.Note("Stored figures will show only once their cells have run, since jupyter trust failed: " + err.Error())
	}
	return jupyter.Open(folder.Dir, jupyterArgs)
}
