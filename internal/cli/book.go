package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/emnb/emnb/internal/batch"
	"github.com/emnb/emnb/internal/export/book"
	"github.com/emnb/emnb/internal/lab"
)

func newBookCommand(a *app) *cobra.Command {
	options := book.Options{Batch: batch.Options{Library: a.source, Progress: a.progress}}
	command := &cobra.Command{
		Use:   "book",
		Short: "Run and check the shipped notebooks, and write them as a site",
		Long: `Run the shipped notebooks, check every derivation, and write a site that needs no network.
In a checkout the notebooks on disk are used, and elsewhere those inside emnb.
If a cell, check or formula fails, nothing is written. Other files in the folder are left alone.`,
		Example: `  emnb book
  emnb book --full -o site`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			here, err := os.Getwd()
			if err != nil {
				return err
			}
			if root, ok := lab.FindCheckout(here, a.source); ok {
				options.Root = root
			}
			checks, err := book.Build(command.Context(), options)
			if err != nil {
				return err
			}
			a.progress.Note(fmt.Sprintf("all %d checks passed; open %s", checks, filepath.Join(options.Output, book.IndexName)))
			return nil
		},
	}
	command.Flags().StringVarP(&options.Output, "output", "o", "book", "the `folder` to write")
	command.Flags().BoolVar(&options.Full, "full", false, "add the reproductions of papers, which need the public corpora (see emnb corpus get)")
	_ = command.MarkFlagDirname("output")
	return command
}
