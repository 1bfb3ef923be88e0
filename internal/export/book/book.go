// Package book runs the shipped notebooks and writes them as a site.
package book

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/emnb/emnb/internal/batch"
	"github.com/emnb/emnb/internal/export"
	"github.com/emnb/emnb/internal/export/document"
	"github.com/emnb/emnb/internal/export/mathjax"
	"github.com/emnb/emnb/internal/export/page"
	"github.com/emnb/emnb/internal/notebook"
)

const (
	title = "Naive Bayes and EM"
	// IndexName is the book's front page.
	IndexName = "index.html"
	// maxAtOnce bounds the notebooks that run side by side.
	maxAtOnce = 4
)

// Options say what to build and where.
type Options struct {
	// Root holds notebooks/. If it is empty, the notebooks are those of Batch.Library.
	Root string
	// Output is the folder to write.
	Output string
	// Full adds the reproductions, which need the public corpora.
	Full  bool
	Batch batch.Options
}

type chapter struct {
	// source is such as notebooks/02-bernoulli.md. A reproduction has no number.
	source, number string
	notebook       *notebook.Notebook
	document       *document.Document
	err            error
}

func (c *chapter) file(extension string) string {
	return strings.TrimSuffix(path.Base(c.source), ".md") + extension
}

// Build writes the book, or nothing if a cell, check or formula fails. It returns the number of checks.
func Build(ctx context.Context, opts Options) (checks int, err error) {
	if opts.Root == "" {
		// Cells read the data that lies beside their notebooks.
		if opts.Root, err = os.MkdirTemp("", "emnb-book-"); err != nil {
			return 0, err
		}
		defer os.RemoveAll(opts.Root)
		shipped, err := fs.Sub(opts.Batch.Library, "notebooks")
		if err != nil {
			return 0, err
		}
		if err := os.CopyFS(filepath.Join(opts.Root, "notebooks"), shipped); err != nil {
			return 0, err
		}
	}
	chapters, err := list(opts)
	if err != nil {
		return 0, err
	}
	names := []string{IndexName}
	for _, c := range chapters {
		names = append(names, c.file(".html"), c.file(".ipynb"))
	}
	site := openFolder(opts.Output)
	if err := site.mayWrite(names); err != nil {
		return 0, err
	}
	if err := runAll(ctx, chapters, opts); err != nil {
		return 0, err
	}
	files, err := write(chapters)
	if err != nil {
		return 0, err
	}
	for _, c := range chapters {
		checks += c.document.Passed
	}
	return checks, site.replace(files)
}

func list(opts Options) ([]*chapter, error) {
	patterns := []string{"notebooks/[0-9][0-9]-*.md"}
	if opts.Full {
		patterns = append(patterns, "notebooks/reproduce/*-*.md")
	}
	var chapters []*chapter
	for _, pattern := range patterns {
		sources, err := fs.Glob(os.DirFS(opts.Root), pattern)
		if err != nil {
			return nil, err
		}
		for _, source := range sources {
			c := &chapter{source: source}
			if number, err := strconv.Atoi(path.Base(source)[:2]); err == nil {
				c.number = strconv.Itoa(number)
			}
			chapters = append(chapters, c)
		}
	}
	if len(chapters) == 0 {
		return nil, fmt.Errorf("%s holds no notebook named NN-name.md", filepath.Join(opts.Root, "notebooks"))
	}
	return chapters, nil
}

// runAll runs the chapters side by side, and then the reproductions in turn, as each uses every core.
func runAll(ctx context.Context, chapters []*chapter, opts Options) error {
	maths := mathjax.NewRenderer()
	var running errgroup.Group
	running.SetLimit(min(runtime.GOMAXPROCS(0), maxAtOnce))
	for _, c := range chapters {
		if c.number == "" {
			_ = running.Wait()
			if slices.ContainsFunc(chapters, func(c *chapter) bool { return c.err != nil }) {
				break // the book is lost, and a reproduction takes minutes
			}
		}
		running.Go(func() error {
			if ctx.Err() == nil {
				c.err = c.run(ctx, opts, maths)
			}
			return nil
		})
	}
	_ = running.Wait()
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	var failures []error
	for _, c := range chapters {
		if c.err != nil {
			failures = append(failures, c.err)
		}
	}
	if len(failures) > 0 {
		return fmt.Errorf("the book was not written:\n%w", errors.Join(failures...))
	}
	return nil
}

func (c *chapter) run(ctx context.Context, opts Options, maths *mathjax.Renderer) error {
	file := filepath.Join(opts.Root, c.source)
	var err error
	if c.notebook, err = notebook.ReadFile(file); err != nil {
		return err
	}
	opts.Batch.Dir = filepath.Dir(file)
	doc, report, err := export.RunAndRead(ctx, c.notebook, opts.Batch, document.Options{Path: c.source, Dir: opts.Batch.Dir, Maths: maths})
	if err != nil {
		return err
	}
	for _, fault := range doc.Faults {
		report.Fail(fault)
	}
	c.document = doc
	opts.Batch.Progress.Note(report.Summary())
	return report.Err()
}

// write returns the site's files by name.
func write(chapters []*chapter) (map[string][]byte, error) {
	var listings []page.Listing
	for _, c := range chapters {
		relink(c.document, chapters)
		curlQuotes(c.document)
		listings = append(listings, page.Listing{Number: c.number, Address: c.file(".html"), Document: c.document})
	}
	index, err := page.Index(title, listings)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{IndexName: index}
	link := func(i int) *page.Link {
		if i < 0 || i >= len(chapters) {
			return nil
		}
		return &page.Link{Address: chapters[i].file(".html"), Text: chapters[i].document.Title}
	}
	for i, c := range chapters {
		place := &page.Chapter{
			Label: "Chapter " + c.number, Index: page.Link{Address: IndexName, Text: title},
			Previous: link(i - 1), Next: link(i + 1), Download: c.file(".ipynb"),
		}
		if c.number == "" {
			place.Label = "Reproduction"
		}
		if files[c.file(".html")], err = page.Article(c.document, place); err != nil {
			return nil, err
		}
		if files[place.Download], err = c.notebook.Marshal(place.Download); err != nil {
			return nil, err
		}
	}
	return files, nil
}
