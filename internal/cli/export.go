package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/emnb/emnb/internal/batch"
	"github.com/emnb/emnb/internal/export"
	"github.com/emnb/emnb/internal/export/mathjax"
	"github.com/emnb/emnb/internal/export/pdf"
)

type exportCommand struct {
	*app
	job   export.Job
	to    string
	watch bool
}

func newExportCommand(a *app) *cobra.Command {
	e := exportCommand{app: a, job: export.Job{Batch: batch.Options{Library: a.source, Progress: a.progress}}}
	command := &cobra.Command{
		Use:   "export FILE",
		Short: "Run a notebook and write it as HTML, PDF, slides or Markdown",
		Long: `Run a notebook from a clean state and write it as one offline HTML page, a PDF, a deck
of slides, Markdown for GitHub, or an .ipynb. If a cell, check, formula or image fails,
nothing is written.

A PDF is printed by an installed Chrome, Chromium or Edge; ` + pdf.BrowserVariable + ` can name it.`,
		Example: `  emnb export report.md --to pdf --author "Hanako Yamada"
  emnb export talk.ipynb --to slides --watch
  emnb export week1.md --to ipynb --student -o handouts/`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeNotebooks,
		RunE:              e.run,
	}
	flags := command.Flags()
	flags.StringVar(&e.to, "to", "", "the `format`: "+strings.Join(export.Formats, ", ")+" (default: as -o ends, or html)")
	flags.StringVarP(&e.job.Output, "output", "o", "", "the file or folder to write to (default: beside the notebook)")
	flags.BoolVar(&e.job.Student, "student", false, "remove the solutions and their outputs, and keep the checks")
	flags.BoolVar(&e.job.Unfinished, "unfinished", false, "export despite failures, and mark each of them")
	flags.BoolVar(&e.watch, "watch", false, "export again on each save, until Ctrl-C")
	flags.StringVar(&e.job.FrontMatter.Title, "title", "", "the title (default: the front matter's, or the first heading)")
	flags.StringVar(&e.job.FrontMatter.Author, "author", "", "the author (default: the front matter's)")
	flags.StringVar(&e.job.FrontMatter.Date, "date", "", "the date, as it should read (default: the front matter's)")
	flags.StringVar(&e.job.Paper, "paper", "a4", "a PDF's paper `size`: a4 or letter")
	flags.DurationVar(&e.job.Batch.TimeLimit, "timeout", 0, "time limit for the run, such as 90s (default: none)")
	_ = command.RegisterFlagCompletionFunc("to", cobra.FixedCompletions(export.Formats, cobra.ShellCompDirectiveNoFileComp))
	_ = command.RegisterFlagCompletionFunc("paper", cobra.FixedCompletions(slices.Sorted(maps.Keys(pdf.Papers)), cobra.ShellCompDirectiveNoFileComp))
	return command
}

func (e *exportCommand) run(command *cobra.Command, args []string) error {
	job := e.job
	job.Source, job.Paper, job.Maths = args[0], strings.ToLower(job.Paper), mathjax.NewRenderer()
	job.Format = cmp.Or(export.Format(strings.ToLower(e.to)), export.FormatOf(job.Output), export.HTML)
	switch _, isPaper := pdf.Papers[job.Paper]; {
	case !slices.Contains(export.Formats, string(job.Format)):
		return usagef("the formats are %s, not %q", strings.Join(export.Formats, ", "), job.Format)
	case job.Output == "-":
		return usagef("-o takes a file or a folder; an export does not go to stdout")
	case !job.SuitsOutput():
		return usagef("%s is no name for the format %s; the formats are %s", job.Output, job.Format, strings.Join(export.Formats, ", "))
	case !isPaper:
		return usagef("--paper is a4 or letter, not %q", e.job.Paper)
	case job.Batch.TimeLimit < 0:
		return usagef("--timeout cannot be negative")
	}
	if !e.watch {
		result, err := job.Run(command.Context())
		if err != nil && command.Context().Err() != nil {
			return errors.New("interrupted")
		}
		return e.report(result, err)
	}
	return job.Watch(command.Context(), func(result export.Result, err error) {
		if err := e.report(result, err); err != nil {
			e.progress.Note(err.Error())
		}
		e.progress.Note("watching " + job.Source + "; Ctrl-C stops")
	})
}

func (e *exportCommand) report(result export.Result, err error) error {
	if _, refused := errors.AsType[*export.FailedError](err); refused {
		return fmt.Errorf("%w\nNothing was written. --unfinished exports the notebook with its failures marked", err)
	} else if err != nil {
		return err
	}
	for _, failure := range result.Failures {
		e.progress.Note("marked as failed: " + failure.Error())
	}
	e.progress.Note("wrote " + result.Path)
	return nil
}
