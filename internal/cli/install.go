package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/emnb/emnb/internal/kernelspec"
)

func newInstallCommand(a *app) *cobra.Command {
	var prefix string
	command := &cobra.Command{
		Use:   "install",
		Short: "Make the kernel known to Jupyter and VS Code",
		Long: `Write the kernelspec "emnb" for this user. When gonb is on PATH, also write "gonb-emnb",
a GoNB that finds lib/; the kernelspec "gonb" is left alone.`,
		Example: "  emnb install\n  emnb install --prefix /opt/jupyterhub",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return a.install(command, prefix) },
	}
	command.Flags().StringVar(&prefix, "prefix", "", "install into `DIR`/share/jupyter, for everyone who uses the Jupyter there")
	_ = command.MarkFlagDirname("prefix")
	return command
}

func (a *app) install(command *cobra.Command, prefix string) error {
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	specs, err := kernelspec.Install(command.Context(), kernelspec.Options{Prefix: prefix, Executable: executable, Library: a.source})
	if err != nil {
		return fmt.Errorf("installing the kernel: %w", err)
	}
	for _, spec := range specs {
		fmt.Fprintf(command.OutOrStdout(), "Installed the kernel %q in %s\n", spec.DisplayName, spec.Dir)
		if spec.Warning != "" {
			a.progress.Note(spec.Warning)
		}
	}
	return nil
}
