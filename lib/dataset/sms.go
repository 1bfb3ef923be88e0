package dataset

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/internal/archive"
)

// SMSDocuments returns the 5,574 messages of the SMS Spam Collection, labelled ham or spam.
func SMSDocuments() ([]corpus.Document, error) { return documents("sms") }

// SMS counts [SMSDocuments] with the default tokeniser.
func SMS() (*corpus.Corpus, error) {
	docs, err := SMSDocuments()
	return count(docs, err, corpus.Options{})
}

// parseSMS reads lines of a label, a tab and a text. It is not CSV: a quote mark is only a character.
func parseSMS(files []archive.File) ([]corpus.Document, error) {
	data, err := member(files, "SMSSpamCollection")
	if err != nil {
		return nil, err
	}
	var docs []corpus.Document
	for line := range strings.Lines(data) {
		label, text, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		if label != "ham" && label != "spam" {
			return nil, fmt.Errorf("line %d starts with neither ham nor spam", len(docs)+1)
		}
		docs = append(docs, corpus.Document{ID: strconv.Itoa(len(docs) + 1), Label: label, Text: text})
	}
	return docs, nil
}
