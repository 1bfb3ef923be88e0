package dataset

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/emnb/emnb/lib/corpus"
	"github.com/emnb/emnb/lib/internal/archive"
	"github.com/emnb/emnb/lib/internal/need"
)

func equal[T comparable](t *testing.T, what string, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSMS(t *testing.T) {
	need.Corpus(t, "smsspamcollection.tar.gz")
	docs, err := SMSDocuments()
	succeed(t, err)
	quoted := slices.DeleteFunc(docs, func(d corpus.Document) bool { return !strings.HasPrefix(d.Text, `"`) })
	c, err := SMS()
	succeed(t, err)
	equal(t, "ham, spam and texts that open with a quote", append(c.ClassSizes(), len(quoted)), 4827, 747, 54)
}

func TestNewsgroups(t *testing.T) {
	need.Corpus(t, "20news-19997.tar.gz")
	s, err := NewsgroupsByDate()
	succeed(t, err)
	equal(t, "test sizes", s.Test.ClassSizes(), slices.Repeat([]int{200}, 20)...)
	equal(t, "training size", []int{s.Train.Docs()}, 15997)
	if least := slices.Min(s.Train.Counts.WordTotals()); least != 2 {
		t.Errorf("the rarest word occurs %v times", least)
	}
	// Every message has a Newsgroups header; few quote one.
	w, _ := s.Train.Vocabulary.Index("newsgroups")
	if n := s.Train.Counts.DocumentFrequencies()[w]; n > 500 {
		t.Errorf("%d messages have the word newsgroups", n)
	}
}

func TestNewsgroupsAreOrderedByDate(t *testing.T) {
	docs, err := parseNewsgroups([]archive.File{
		{Name: "n/g/1", Data: "Date: 5 Apr 93 20:00 PDT\nSubject: s\n\nlast caf\xe9\n\nmore"},
		{Name: "n/g/2", Data: "Posted-Date: 1 Jan 99 00:00\nDate: Tuesday, 6 April 1993 01:00:00 GMT\n\nsecond"},
		{Name: "n/g/3", Data: "Date: Tue, 6 APR 1993 9:00:00 +1200 (NZST)\n\nfirst"},
	})
	succeed(t, err)
	equal(t, "bodies", []string{docs[0].Text, docs[1].Text, docs[2].Text}, "first", "second", "last café\n\nmore")
	if date, _ := parseDate("1 May 93 10:30:15 -0330"); !date.Equal(time.Date(1993, 5, 1, 14, 0, 15, 0, time.UTC)) {
		t.Errorf("got %v", date)
	}
}

func TestWebKB(t *testing.T) {
	equal(t, "tokens", webTokens("CS414 at 10:30, call (607) 255-9199 or 555-1234 in 1996-1997", numberPattern()),
		"cs", "<3-digit>", "at", "<time>", "call", "<phone>", "or", "<phone>", "in", "<4-digit>", "<4-digit>")
	need.Corpus(t, "webkb.tar.gz")
	c, err := WebKB()
	succeed(t, err)
	equal(t, "class sizes", c.ClassSizes(), 930, 1124, 504, 1641)
	for _, word := range []string{"gmt", "href"} {
		if w, _ := c.Vocabulary.Index(word); c.Counts.DocumentFrequencies()[w] > 200 {
			t.Errorf("headers or tags remain: %d pages have %q", c.Counts.DocumentFrequencies()[w], word)
		}
	}
	s, err := LeaveUniversityOut(c, "cornell")
	succeed(t, err)
	equal(t, "Cornell's pages", s.Test.ClassSizes(), 44, 34, 20, 128)
	if _, err := LeaveUniversityOut(c, "oxford"); err == nil {
		t.Error("an unknown university is accepted")
	}
}

func TestReuters(t *testing.T) {
	need.Corpus(t, "reuters21578.tar.gz")
	m, err := Reuters()
	succeed(t, err)
	equal(t, "sizes", []int{m.Split.Train.Docs(), m.Split.Test.Docs()}, 9603, 3299)
	var train, test []int
	for _, topic := range ReutersTopics() {
		s, err := m.Task(topic)
		succeed(t, err)
		train, test = append(train, s.Train.ClassSizes()[0]), append(test, s.Test.ClassSizes()[0])
	}
	equal(t, "training stories", train, 1650, 181, 389, 2877, 433, 347, 538, 197, 369, 212)
	equal(t, "test stories", test, 719, 56, 189, 1087, 149, 131, 179, 89, 117, 71)
	if _, err := m.Task("weather"); err == nil {
		t.Error("an unknown topic is accepted")
	}
}

func TestSenseval(t *testing.T) {
	need.Corpus(t, "senseval.tar.gz")
	docs, err := SensevalDocuments("line", 2)
	succeed(t, err)
	if len(docs[0].Tokens) != 4 || docs[0].Label != "cord" {
		t.Errorf("the first context is %+v", docs[0])
	}
	c, err := Senseval("interest", WholeContext)
	succeed(t, err)
	equal(t, "senses", slices.Sorted(slices.Values(c.ClassSizes())), 11, 66, 178, 361, 500, 1252)
}

func TestRetrieval(t *testing.T) {
	for name, want := range map[string][]int{
		"MED": {1033, 30, 696}, "CRAN": {1400, 225, 1612}, "CACM": {3204, 52, 796}, "CISI": {1460, 76, 3114},
	} {
		need.Corpus(t, strings.ToLower(name)+".tar.gz")
		c, err := Retrieval(name)
		succeed(t, err)
		equal(t, name+" documents, queries and judgements", []int{len(c.Documents), len(c.Queries), len(slices.Concat(c.Relevant...))}, want...)
		if slices.ContainsFunc(c.Queries, func(q corpus.Document) bool { return q.Text == "" || strings.Contains(q.Text, "\r") }) {
			t.Errorf("%s has an empty query or a carriage return", name)
		}
	}
}

func TestLivedoor(t *testing.T) {
	need.Corpus(t, "livedoor.tar.gz")
	docs, err := LivedoorDocuments()
	succeed(t, err)
	if slices.ContainsFunc(docs, func(d corpus.Document) bool {
		return d.ID == "LICENSE" || strings.HasPrefix(d.Text, "http://news.livedoor")
	}) {
		t.Error("a licence or an address is read as text")
	}
}

func emptyHome(t *testing.T) string {
	dir := t.TempDir()
	for _, name := range []string{"EMNB_DATA", "HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, dir)
	}
	return dir
}

func TestMissingOrWrongArchive(t *testing.T) {
	cran := need.Corpus(t, "cran.tar.gz")
	dir := emptyHome(t)
	if _, err := SMS(); !errors.Is(err, ErrMissing) || !strings.Contains(err.Error(), `"emnb corpus get sms"`) {
		t.Errorf("missing: %v", err)
	}
	data, err := os.ReadFile(cran)
	succeed(t, err)
	succeed(t, os.WriteFile(filepath.Join(dir, "livedoor.tar.gz"), data, 0o600))
	if _, err := Livedoor(); err == nil || !strings.Contains(err.Error(), "0 documents in place of 7367") {
		t.Errorf("wrong archive: %v", err)
	}
	succeed(t, os.WriteFile(filepath.Join(dir, "cran.tar.gz"), data[:len(data)/2], 0o600))
	if _, err := Retrieval("cran"); err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("half an archive: %v", err)
	}
}

func FuzzPublicFormats(f *testing.F) {
	for _, seed := range []string{
		"ham\t\"hi\nspam\tWin",
		"Date: Mon, 5 Apr 93 10:00 +01\n\nbody",
		"Server: x\n\n<b>Call 555-1234 &amp; 10:30",
		`<REUTERS TOPICS="YES" LEWISSPLIT="TEST" NEWID="1"><TOPICS><D>a</D></TOPICS><TEXT><TITLE>t</TITLE></TEXT>`,
		`<instance id="a"><answer senseid="s"/><context><wf pos="X">a</wf><head>line</head> b</context>`,
		".I 1\n.W\ntext\n", "1 1 1\n",
	} {
		f.Add(seed)
	}
	number := numberPattern()
	f.Fuzz(func(t *testing.T, data string) {
		var files []archive.File
		for _, name := range []string{"a/b/b-1.sgm", "SMSSpamCollection", "line.pos", "MED.ALL", "MED.QRY", "MED.REL"} {
			files = append(files, archive.File{Name: name, Data: data})
		}
		_, _ = parseSMS(files)
		_, _ = parseNewsgroups(files)
		_, _ = parseSenseval(files, []string{"line"}, 3)
		_, _ = parseCollection("med", files)
		_, _ = parseJudgements("cran", data, 2, 2)
		parseReuters(files)
		parseLivedoor(files)
		webTokens(parseWebKB(files)[0].Text, number)
	})
}

func TestEverydayFileIsRestored(t *testing.T) {
	emptyHome(t)
	path, err := EverydayFile()
	succeed(t, err)
	succeed(t, os.WriteFile(path, []byte("damaged"), 0o600))
	_, err = EverydayFile()
	succeed(t, err)
	data, err := os.ReadFile(path)
	succeed(t, err)
	equal(t, "lines and unlabelled lines", []int{strings.Count(string(data), "\n"), strings.Count(string(data), "\n,")}, 91, 6)
}
