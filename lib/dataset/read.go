package dataset

import (
	"cmp"
	"errors"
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
	files, err := s.unpack(file)
	if err != nil {
		return nil, err
	}
	docs, err := s.parseDocuments(files)
	if err := s.verify(file, len(docs), s.Documents, err); err != nil {
		return nil, err
	}
	return docs, nil
}

func (s Source) parseDocuments(files []archive.File) (docs []corpus.Document, err error) {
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
	return docs, err
}

// verify turns a parser's error, or a wrong number of documents, into advice.
func (s Source) verify(file string, got, want int, err error) error {
	if err == nil && got != want {
		err = fmt.Errorf("it holds %d documents in place of %d", got, want)
	}
	if err != nil {
		return s.damaged(file, err)
	}
	return nil
}

func (s Source) damaged(file string, cause error) error {
	return fmt.Errorf("%s is not an intact copy of %s: %w; remove it and run \"emnb corpus get %s\"", file, s.Title, cause, s.Name)
}

// parse finds and unpacks a public corpus for a parser, which returns the number of documents that it found.
// If want is 0, that must be all of them.
func parse(name string, want int, parser func(s Source, files []archive.File) (int, error)) error {
	s, err := SourceNamed(name)
	if err != nil {
		return err
	}
	file, err := s.Path()
	if err != nil {
		return err
	}
	files, err := s.unpack(file)
	if err != nil {
		return err
	}
	got, err := parser(s, files)
	return s.verify(file, got, cmp.Or(want, s.Documents), err)
}

// documents reads all of a public corpus.
func documents(name string) (docs []corpus.Document, err error) {
	err = parse(name, 0, func(s Source, files []archive.File) (int, error) {
		docs, err = s.parseDocuments(files)
		return len(docs), err
	})
	if err != nil {
		return nil, err
	}
	return docs, nil
}

// count is corpus.New for the result of a reader.
func count(docs []corpus.Document, err error, opts corpus.Options) (*corpus.Corpus, error) {
	if err != nil {
		return nil, err
	}
	return corpus.New(docs, opts)
}

// unpack sorts the files, so that the order of documents does not depend on who packed them.
func (s Source) unpack(file string) ([]archive.File, error) {
	files, err := archive.Read(file, func(name string) bool { return !strings.HasPrefix(path.Base(name), ".") })
	if err != nil {
		return nil, s.damaged(file, cmp.Or(errors.Unwrap(err), err))
	}
	slices.SortFunc(files, func(a, b archive.File) int { return strings.Compare(a.Name, b.Name) })
	return files, nil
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
