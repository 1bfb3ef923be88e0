package cli

import (
	"github.com/spf13/cobra"

	"github.com/emnb/emnb/lib/dataset"
)

func newCorpusCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:   "corpus",
		Short: "See how a corpus is read, or download a public one",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(newCorpusShowCommand(), newCorpusGetCommand(a, dataset.Sources()))
	return command
}
