package dataset

import (
	"path"
	"strings"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/internal/archive"
)

// LivedoorDocuments returns the titles and bodies of the 7,367 Japanese articles of the livedoor news corpus,
// labelled with their nine sites.
func LivedoorDocuments() ([]corpus.Document, error) { return documents("livedoor") }

// Livedoor counts the tokens of [LivedoorDocuments] that occur more than once, with the default tokeniser.
func Livedoor() (*corpus.Corpus, error) {
	docs, err := LivedoorDocuments()
	return count(docs, err, corpus.Options{MinCount: 2})
}

// parseLivedoor reads text/SITE/SITE-NUMBER.txt, whose first two lines are an address and a date.
// The other files are licences and notes.
func parseLivedoor(files []archive.File) []corpus.Document {
	var docs []corpus.Document
	for _, f := range files {
		site, name := path.Base(path.Dir(f.Name)), path.Base(f.Name)
		if lines := strings.SplitN(f.Data, "\n", 3); strings.HasPrefix(name, site+"-") && len(lines) == 3 {
			docs = append(docs, corpus.Document{ID: strings.TrimSuffix(name, ".txt"), Label: site, Text: lines[2]})
		}
	}
	return docs
}
