package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/emnb/emnb/internal/download"
	"github.com/emnb/emnb/lib/dataset"
)

func newCorpusGetCommand(a *app, sources []dataset.Source) *cobra.Command {
	var names []string
	var catalogue strings.Builder
	for _, s := range sources {
		names = append(names, s.Name)
		fmt.Fprintf(&catalogue, "\n  %-11s %s, %d documents", s.Name, s.Title, s.Documents)
	}
	return &cobra.Command{
		Use:   "get NAME...",
		Short: "Download public corpora",
		Long: `Get downloads corpora to your cache, verifies them, and prints their credit and terms.
An archive in the folder that EMNB_DATA names is verified and used as it is. NAME is "all" or one of
` + catalogue.String(),
		ValidArgs: append(names, "all"),
		RunE: func(command *cobra.Command, args []string) error {
			for i, name := range args {
				if args[i] = strings.ToLower(name); !slices.Contains(command.ValidArgs, args[i]) {
					return usagef("no public corpus is named %q; there are%s", name, &catalogue)
				}
			}
			if len(args) == 0 {
				return usagef(`name a corpus, or "all":%s`, &catalogue)
			}
			var failures []error
			for _, s := range sources {
				if slices.Contains(args, s.Name) || slices.Contains(args, "all") {
					failures = append(failures, a.getCorpus(command, s))
				}
				if err := command.Context().Err(); err != nil {
					return err
				}
			}
			return errors.Join(failures...)
		},
	}
}

func (a *app) getCorpus(command *cobra.Command, s dataset.Source) error {
	out := command.OutOrStdout()
	fmt.Fprintf(out, "%s\n  Credit: %s\n  Terms:  %s\n", s.Title, s.Credit, s.Terms)
	cached, noCache := s.CachePath()
	path, err := s.Path()
	switch {
	case err == nil && path != cached: // the user's own copy, which is never replaced
		_, err = s.Read(path)
	case noCache != nil:
		err = noCache
	default:
		path = cached
		err = download.Corpus(command.Context(), s, path, func(done, total int64) {
			status := fmt.Sprintf("downloading %s: %.1f MB", s.Name, float64(done)/1e6)
			if total > 0 {
				status += fmt.Sprintf(" of %.1f", float64(total)/1e6)
			}
			a.progress.Set(status)
		})
		a.progress.Set("")
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "  %d documents in %s\n", s.Documents, path)
	return err
}
