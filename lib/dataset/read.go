package dataset

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/internal/archive"
)

// Read returns every document of the archive at file, and fails unless there are s.Documents of them.
func (s Source) Read(file string) ([]corpus.Document, error) {
	files, err := readArchive(file)
	if err != nil {
		return nil, err
	}
	var docs []corpus.Document
	switch s.Name {
	case "newsgroups":
		docs, err = parseNewsgroups(files)
	case "sms":
		docs, err = parseSMS(files)
	case "senseval":
		docs, err = parseSenseval(files, SensevalWords(), WholeContext)
	case "webkb":
		docs = parseWebKB(files)
	case "reuters":
		for _, story := range parseReuters(files) {
			docs = append(docs, story.Document)
		}
	case "livedoor":
		docs = parseLivedoor(files)
	default:
		var c *Collection
		c, err = parseCollection(s.Name, files)
		docs = c.Documents
	}
	if err := s.verify(file, len(docs), s.Documents, err); err != nil {
		return nil, err
	}
	return docs, nil
}

// verify turns a parser's error, or a wrong number of documents, into advice.
func (s Source) verify(file string, got, want int, err error) error {
	if err == nil && got != want {
		err = fmt.Errorf("it holds %d documents in place of %d", got, want)
	}
	if err != nil {
		return fmt.Errorf("%s is not an intact copy of %s: %w; remove it and run \"emnb corpus get %s\"", file, s.Title, err, s.Name)
	}
	return nil
}

func locate(name string) (Source, string, error) {
	s, err := SourceNamed(name)
	if err != nil {
		return s, "", err
	}
	file, err := s.Path()
	return s, file, err
}

// documents reads all of a public corpus.
func documents(name string) ([]corpus.Document, error) {
	s, file, err := locate(name)
	if err != nil {
		return nil, err
	}
	return s.Read(file)
}

// count is corpus.New for the result of a reader.
func count(docs []corpus.Document, err error, opts corpus.Options) (*corpus.Corpus, error) {
	if err != nil {
		return nil, err
	}
	return corpus.New(docs, opts)
}

// readArchive sorts the files, so that the order of documents does not depend on who packed them.
func readArchive(file string) ([]archive.File, error) {
	files, err := archive.Read(file, func(name string) bool { return !strings.HasPrefix(path.Base(name), ".") })
	slices.SortFunc(files, func(a, b archive.File) int { return strings.Compare(a.Name, b.Name) })
	return files, err
}

// member returns the data of the file with that base name.
func member(files []archive.File, base string) (string, error) {
	for _, f := range files {
		if path.Base(f.Name) == base {
			return f.Data, nil
		}
	}
	return "", fmt.Errorf("it lacks the file %s", base)
}

// fromLatin1 decodes the corpora of the 1990s, which are nearly all ASCII.
func fromLatin1(data string) string {
	if utf8.RuneCountInString(data) == len(data) && utf8.ValidString(data) {
		return data
	}
	runes := make([]rune, len(data))
	for i := range runes {
		runes[i] = rune(data[i])
	}
	return string(runes)
}

// between returns the text from the first open to the next end, or "" if either is missing.
func between(text, open, end string) string {
	_, text, _ = strings.Cut(text, open)
	if inner, _, found := strings.Cut(text, end); found {
		return inner
	}
	return ""
}
