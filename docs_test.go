package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/emnb/emnb/internal/batch"
	"github.com/emnb/emnb/internal/need"
	"github.com/emnb/emnb/internal/notebook"
)

var (
	shellFence  = regexp.MustCompile("(?ms)^```sh\n(.*?)^```")
	emnbLine    = regexp.MustCompile(`(?m)^(?:emnb|go run \.) ([^#>|\n]+)`)
	onlyParsed  = regexp.MustCompile(`^(lab|kernel|corpus get)\b|--watch|--full|/reproduce|--prefix`)
	localLink   = regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
	anyFence    = regexp.MustCompile("(?ms)^````.*?^````|^```.*?^```|`[^`\n]*`")
	usesCorpora = regexp.MustCompile(`dataset\.(SMS|Newsgroups|WebKB|Reuters|Senseval|Retrieval|Livedoor)`)
)

// TestDocs runs each page's Go as a notebook, then its commands, in a scratch folder.
func TestDocs(t *testing.T) {
	test := func(t *testing.T, path string, page *notebook.Notebook) {
		text := read(t, path)
		for _, link := range localLink.FindAllStringSubmatch(anyFence.ReplaceAllString(text, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Error(err)
			}
		}
		if usesCorpora.MatchString(text) {
			need.Corpus(t, "smsspamcollection.tar.gz")
		}
		dir := scratchFolder(t)
		if err := batch.Run(t.Context(), path, page, batch.Options{Library: source, Dir: dir}).Err(); err != nil {
			t.Error(err)
		}
		for _, fence := range shellFence.FindAllStringSubmatch(text, -1) {
			for _, line := range emnbLine.FindAllStringSubmatch(fence[1], -1) {
				runDocumentedCommand(t, dir, line[1])
			}
		}
	}
	eachNotebook(t, "README.md", test)
	eachNotebook(t, "docs/*.md", test)
}

func scratchFolder(t *testing.T) string {
	report := read(t, "testdata/report.md")
	dir := folder(t, map[string]string{"report.md": report, "submissions/aoki.md": report})
	if err := os.CopyFS(filepath.Join(dir, "notebooks"), os.DirFS("notebooks")); err != nil {
		t.Fatal(err)
	}
	emnb(t, 0, dir, "convert", "report.md", "report.ipynb")
	return dir
}

var shellWord = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)

func runDocumentedCommand(t *testing.T, dir, line string) {
	args := shellWord.FindAllString(line, -1)
	for i, arg := range args {
		args[i] = strings.Trim(arg, `"'`)
	}
	if onlyParsed.MatchString(line) {
		args = append(args, "--help")
	} else if slices.Contains(args, "pdf") {
		need.Program(t, "chromium", "google-chrome")
	}
	command := emnbCommand(t, dir, args...)
	command.Env = append(os.Environ(), "JUPYTER_DATA_DIR="+filepath.Join(dir, "jupyter"))
	if got := outcomeOf(t, command); got.status != 0 {
		t.Errorf("emnb %s: status %d\n%s", line, got.status, got.stderr)
	}
}
