package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/dataset"
)

// The sizes of corpora. Each work says up to which it runs.
const (
	tiny = iota
	medium
	large
)

type testCorpus struct {
	name      string
	size      int
	documents func() ([]corpus.Document, error)
}

var corpora = []testCorpus{
	{"P/N", tiny, func() ([]corpus.Document, error) { return dataset.PNDocuments(), nil }},
	{"SMS", medium, dataset.SMSDocuments},
	{"livedoor", medium, dataset.LivedoorDocuments},
	{"20NG", large, dataset.NewsgroupsDocuments},
	{"20NG × 10", large, func() ([]corpus.Document, error) {
		docs, err := dataset.NewsgroupsDocuments()
		return slices.Repeat(docs, 10), err
	}},
}

// write stores the corpus as a user would have it, in data.csv and data.jsonl.
func (c testCorpus) write(dir string) error {
	docs, err := c.documents()
	if err != nil {
		return err
	}
	var table, lines bytes.Buffer
	records := [][]string{{"label", "text"}}
	for _, doc := range docs {
		records = append(records, []string{doc.Label, doc.Text})
		err = errors.Join(err, json.NewEncoder(&lines).Encode(map[string]string{"label": doc.Label, "text": doc.Text}))
	}
	return errors.Join(err, csv.NewWriter(&table).WriteAll(records),
		os.WriteFile(filepath.Join(dir, "data.csv"), table.Bytes(), 0o600),
		os.WriteFile(filepath.Join(dir, "data.jsonl"), lines.Bytes(), 0o600))
}
