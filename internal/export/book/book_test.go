package book

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// build makes a book of prose, which needs no compiler, from notebooks inside the command.
func build(t *testing.T, output string, full bool, notebooks map[string]string) error {
	t.Helper()
	library := fstest.MapFS{}
	for name, source := range notebooks {
		library["notebooks/"+name] = &fstest.MapFile{Data: []byte(source)}
	}
	options := Options{Output: output, Full: full}
	options.Batch.Library = library
	_, err := Build(t.Context(), options)
	return err
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, _ := os.ReadDir(dir)
	files := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			t.Fatal(err)
		}
		files[entry.Name()] = string(content)
	}
	return files
}

var notebooks = map[string]string{
	"01-one.md":            "# One\n\n## Start\n\nIt's \"[next](02-two.ipynb#The-End)\", [gone](../docs/a.md)\n\n<!-- BEGIN SOLUTION -->\nanswer\n<!-- END SOLUTION -->\n",
	"02-two.md":            "# Two\n\n## The End\n",
	"reproduce/a-paper.md": "# Paper\n",
}

func TestPages(t *testing.T) {
	dir := t.TempDir()
	if err := build(t, dir, true, notebooks); err != nil {
		t.Fatal(err)
	}
	files := contents(t, dir)
	for name, wants := range map[string][]string{
		"index.html":   {`href="01-one.html">One<`, `<p>It’s “next”, gone</p>`, `href="a-paper.html">Paper<`},
		"01-one.html":  {`rel="next" href="02-two.html"`, `<a href="02-two.html#the-end">next</a>”, gone`, `<details class="solution"><summary>`, `href="01-one.ipynb" download`},
		"02-two.html":  {`rel="prev" href="01-one.html"`, `rel="next" href="a-paper.html"`, "Chapter 2"},
		"01-one.ipynb": {`"nbformat": 4`},
	} {
		for _, want := range wants {
			if !strings.Contains(files[name], want) {
				t.Errorf("%s lacks %s", name, want)
			}
		}
	}
}

func TestOnlyItsOwnFilesChange(t *testing.T) {
	dir := t.TempDir()
	put := func(name, content string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	put("notes.html", "mine")
	if err := build(t, dir, false, notebooks); err != nil {
		t.Fatal(err)
	}
	first := contents(t, dir)
	for _, full := range []bool{true, false} {
		if err := build(t, dir, full, notebooks); err != nil {
			t.Fatal(err)
		}
	}
	if again := contents(t, dir); !maps.Equal(first, again) || again["notes.html"] != "mine" {
		t.Error("a second build gave other files")
	}

	broken := maps.Clone(notebooks)
	broken["01-one.md"], broken["02-two.md"] = "# Changed", `$\nosuch$`
	if err := build(t, dir, false, broken); err == nil || !strings.Contains(err.Error(), "notebooks/02-two.md:1: text cell 1") {
		t.Errorf("got %v", err)
	}
	put("01-one.ipynb", "my answers")
	first["01-one.ipynb"] = "my answers"
	if err := build(t, dir, false, notebooks); err == nil || !strings.Contains(err.Error(), "01-one.ipynb would be replaced") {
		t.Errorf("got %v", err)
	}
	if !maps.Equal(first, contents(t, dir)) {
		t.Error("a failed build changed the folder")
	}
}
