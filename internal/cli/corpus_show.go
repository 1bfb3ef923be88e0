package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/spf13/cobra"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/corpus/load"
	"github.com/emnb/emnb/lib/dataset"
	"github.com/emnb/emnb/lib/show"
)

func newCorpusShowCommand() *cobra.Command {
	var (
		opts  load.Options
		split string
		stop  bool
		rows  int
	)
	splitters := map[string]corpus.Splitter{"words": corpus.Words, "alphabetic": corpus.Alphabetic, "spaces": corpus.Spaces}
	command := &cobra.Command{
		Use:   "show PATH",
		Short: "Print what is read from a file, folder or archive",
		Long: `Show reads PATH as load.Corpus does in a notebook, and prints how it was understood:
the documents, classes and vocabulary, and the first rows.

PATH is a folder with a folder for each class, CSV, TSV, JSON Lines, xlsx, or text with one
document a line; any of them also inside a zip or tar.gz. It may also name a public corpus.`,
		Example: `  emnb corpus show reviews.csv
  emnb corpus show survey.xlsx --text title,answer --label mood
  emnb corpus show mail.zip --encoding shift_jis`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			var known bool
			if opts.Corpus.Tokenizer.Split, known = splitters[split]; !known {
				return usagef("--split is words, alphabetic or spaces, not %q", split)
			}
			if stop {
				opts.Corpus.Tokenizer.Stop = corpus.EnglishStopWords()
			}
			read, err := readCorpus(args[0], opts)
			if err != nil {
				return err
			}
			c, err := corpus.New(read.Documents, opts.Corpus)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			return printCorpus(command.OutOrStdout(), read, c, rows)
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&opts.Text, "text", nil, "the text `columns`, by header or by number from 1")
	flags.StringVar(&opts.Label, "label", "", "the label `column`, or - for none")
	flags.StringVar(&opts.ID, "id", "", "the `column` that names each document")
	flags.StringArrayVar(&opts.Unlabelled, "unlabelled", nil, "a `label` that stands for no label, such as NA (may be repeated)")
	flags.StringVar(&opts.Encoding, "encoding", "", "shift_jis, euc-jp, gbk, latin1, … (default UTF-8)")
	flags.StringVar(&opts.NameEncoding, "name-encoding", "", "the encoding of file names, if not that of the text")
	flags.StringVar(&opts.Format, "format", "", "csv, tsv, jsonl, xlsx or lines (default: by the extension)")
	flags.StringVar(&opts.Sheet, "sheet", "", "the sheet of a workbook")
	flags.StringVar(&opts.Member, "member", "", "the file or folder to read inside an archive")
	flags.StringVar(&split, "split", "words", "how text is cut: words, alphabetic or spaces")
	flags.BoolVar(&stop, "stop", false, "drop English stop words")
	flags.BoolVar(&opts.Corpus.Tokenizer.Stem, "stem", false, "stem English words")
	flags.IntVar(&opts.Corpus.MinCount, "min-count", 1, "keep the words that occur at least this often")
	flags.IntVar(&rows, "rows", 5, "how many documents to print")
	return command
}

// readCorpus takes the name of a public corpus where there is no such file.
func readCorpus(path string, opts load.Options) (load.Result, error) {
	read, err := load.Read(path, opts)
	source, unknown := dataset.SourceNamed(path)
	if !errors.Is(err, fs.ErrNotExist) || unknown != nil {
		return read, err
	}
	file, err := source.Path()
	if err != nil {
		return read, err
	}
	docs, err := source.Read(file)
	return load.Result{Documents: docs, Notes: []string{source.Title + ", by " + source.Credit, "from " + file}}, err
}

func printCorpus(out io.Writer, read load.Result, c *corpus.Corpus, rows int) error {
	first := show.NewTable("First documents", "document", "class", "tokens", "text")
	for d, doc := range read.Documents[:max(0, min(rows, c.Docs()))] {
		words := doc.Tokens
		if words == nil {
			words = strings.Fields(doc.Text)
		}
		first.Add(c.IDs[d], doc.Label, c.Counts.Length(d), runewidth.Truncate(strings.Join(words, " "), 60, "…"))
	}
	commonest := show.NewTable("Commonest words", "word", "tokens", "documents")
	totals, frequencies := c.Counts.WordTotals(), c.Counts.DocumentFrequencies()
	for range min(5, len(totals)) {
		w := slices.Index(totals, slices.Max(totals))
		commonest.Add(runewidth.Truncate(c.Vocabulary.Word(w), 60, "…"), totals[w], frequencies[w])
		totals[w] = 0
	}
	_, err := fmt.Fprintf(out, "Read as: %s.\n\n%v\n", strings.Join(read.Notes, "; "), show.Stack(c.Summary(), commonest, first))
	return err
}
