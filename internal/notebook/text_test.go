package notebook

import (
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func mustParse(t testing.TB, name, text string) *Notebook {
	t.Helper()
	nb, err := Parse(name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return nb
}

func mustMarshal(t testing.TB, nb *Notebook, name string) string {
	t.Helper()
	data, err := nb.Marshal(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// outline shows cells as "type:source|type:source".
func outline(nb *Notebook) string {
	var cells []string
	for _, cell := range nb.Cells {
		cells = append(cells, string(cell.Type)+":"+cell.Source)
	}
	return strings.Join(cells, "|")
}

func TestReadText(t *testing.T) {
	const byJupytext = "---\njupyter:\n  jupytext:\n    text_representation: {format_name: markdown}\n---\n"
	for _, test := range []struct{ name, text, want string }{
		{"prose and code.md", "# A\n\ntext\n\n```go\nx := 1\n```\nafter", "markdown:# A\n\ntext|code:x := 1|markdown:after"},
		{"two blank lines.md", "a\n\n\nb", "markdown:a|markdown:b"},
		{"spellings of Go.md", "``` Go\na\n```\n```golang\nb\n````  ", "code:a|code:b"},
		{"fences that do not run.md", "```go .noeval\na\n\n\nb\n```\n~~~go\nc\n~~~", "markdown:```go .noeval\na\n\n\nb\n```\n~~~go\nc\n~~~"},
		{"a quoted cell.md", "````markdown\n```go\na\n```\n````", "markdown:````markdown\n```go\na\n```\n````"},
		{"instructions.md", "```sh\nrm x\n```", "markdown:```sh\nrm x\n```"},
		{"a shell cell.md", byJupytext + "```bash magic_args=\"-e\"\nls\n```", "code:%%bash -e\nls"},
		{"inactive.md", "```go active=\"\"\na\n```", "raw:a"},
		{"a rule first.md", "---\n\nSome words.", "markdown:---\n\nSome words."},
		{"front matter.md", "\n---\ntitle: 題\njupyter:\n  a: 1\nauthor: B\n---\nx", "raw:---\ntitle: 題\nauthor: B\n---|markdown:x"},
		{"cells.go", "// %% [markdown]\n// # A\n//\n// b\n\n// %% Title\n// %env A 1\n//gonb:%% -n=1\nf()\n", "markdown:# A\n\nb|code:%env A 1\n%% -n=1\nf()"},
		{"after gofmt.go", "// %%\n// gonb:%%\nf()", "code:%%\nf()"},
		{"no marker.go", "\npackage main\n", "code:package main"},
		{"a title with an equals sign.go", "// %% alpha = two\nf()", "code:f()"},
		{"a shell cell.go", "// %% language=\"bash\"\n// ls", "code:%%bash\nls"},
	} {
		t.Run(test.name, func(t *testing.T) {
			utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(test.text)
			for _, text := range []string{test.text, "\ufeff" + strings.ReplaceAll(test.text, "\n", "\r\n"), utf16} {
				if got := outline(mustParse(t, test.name, text)); got != test.want {
					t.Errorf("%q\n got %q\nwant %q", text, got, test.want)
				}
			}
		})
	}
}

func TestCellsKnowTheirLine(t *testing.T) {
	nb := mustParse(t, "a.md", "---\ntitle: T\n---\n\nprose\n\n```go\nf()\n```\n")
	if line := nb.CodeCells()[0].Line; line != 8 {
		t.Errorf("line %d, want 8", line)
	}
}

func TestFrontMatter(t *testing.T) {
	nb := mustParse(t, "a.md", "---\nTitle: 単純ベイズ\nauthor: [A, B]\ndate: 2027-01-02\n---\nprose")
	want := FrontMatter{Title: "単純ベイズ", Author: "A, B", Date: "2027-01-02"}
	for _, name := range []string{"a.md", "a.go", "a.ipynb"} {
		nb = mustParse(t, name, mustMarshal(t, nb, name))
		if got := nb.FrontMatter(); got != want || len(nb.Body()) != 1 {
			t.Errorf("%s: %+v, and %d cells after it", name, got, len(nb.Body()))
		}
	}
}

// awkwardLines are those that could be mistaken for the formats' own syntax.
var awkwardLines = []string{
	"", "", "text", "x := `日本語`", "    indented", "\ttab", "```", "```go", "````", "```sh", "~~~", "---", "title: a",
	"%%", "%% -a", "%% a", "%%bash", "%env A 1", "// %env A 1", "//%env", "!ls", "!*go mod tidy", "% TeX", "//", "// comment",
	"<!-- #region -->", "<!-- #endregion -->", "gonb:%%", "$$",
}

func genCell(t *rapid.T) *Cell {
	cell := &Cell{
		Type:   rapid.SampledFrom([]CellType{Code, Markdown, Raw}).Draw(t, "type"),
		Source: strings.Join(rapid.SliceOfN(rapid.SampledFrom(awkwardLines), 0, 5).Draw(t, "lines"), "\n"),
		Metadata: rapid.SampledFrom([]map[string]any{
			nil, nil, {"tags": []any{"a b", "-->", "`"}}, {"鍵 =": json.Number("1.0"), "none": nil},
		}).Draw(t, "metadata"),
	}
	if cell.Type == Markdown && rapid.Bool().Draw(t, "attachment") {
		cell.Attachments = map[string]Bundle{"図.png": {"image/png": "AAAA"}}
	}
	return cell
}

func TestConversionsLoseNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		nb := &Notebook{
			Metadata: map[string]any{"n": json.Number("12345678901234567890"), "no": "no", "text": "a\n---\nb", "v": "1.3"},
			Cells:    rapid.SliceOfN(rapid.Custom(genCell), 0, 6).Draw(t, "cells"),
		}
		want, _ := nb.Marshal("a.ipynb")
		for _, name := range []string{"a.md", "a.go", "a.ipynb"} {
			text, err := nb.Marshal(name)
			if err != nil {
				t.Fatal(err)
			}
			read, err := Parse(name, text)
			if err != nil {
				t.Fatalf("%v in\n%s", err, text)
			}
			if got, _ := read.Marshal("a.ipynb"); string(got) != string(want) {
				t.Fatalf("%s changed the notebook:\n%s\ngot %s\nwant %s", name, text, got, want)
			}
		}
	})
}

func TestPercentFormatKeepsItsOwnMarkers(t *testing.T) {
	for _, source := range []string{"//gonb:%%\nf()", "// %% not a cell", "// %%"} {
		nb := &Notebook{Cells: []*Cell{{Type: Code, Source: source}}}
		if got := outline(mustParse(t, "a.go", mustMarshal(t, nb, "a.go"))); got != "code:"+source {
			t.Errorf("got %q, want %q", got, source)
		}
	}
	nb := &Notebook{Cells: []*Cell{{Type: Code, Source: "f()\n\t// %% indented"}}}
	if _, err := nb.Marshal("a.go"); err == nil || !strings.Contains(err.Error(), `"f()"`) {
		t.Errorf("a cell that would split in two gave %v", err)
	}
}
