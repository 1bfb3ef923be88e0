package notebook

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/emnb/emnb/internal/need"
)

func jupytext(t *testing.T, from, to, input string) string {
	t.Helper()
	command := exec.Command(need.Program(t, "jupytext"), "--quiet", "--from", from, "--to", to, "--output", "-")
	var stderr strings.Builder
	command.Stdin, command.Stderr = strings.NewReader(input), &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("jupytext: %v\n%s", err, &stderr)
	}
	return string(out)
}

func TestJupytextAgrees(t *testing.T) {
	nb := &Notebook{Metadata: defaultMetadata(), Cells: []*Cell{
		{Type: Raw, Source: "---\ntitle: 報告\n---"},
		{Type: Markdown, Source: "# 見出し\n\n$$\n% a TeX comment\nx\n$$"},
		{Type: Markdown, Source: "Install:\n\n```sh\ngo install .\n```\n\n\n```go\nnot := run\n```"},
		{Type: Code, Source: "import \"fmt\"\n\n\n%env A 1\n!ls\n// %not a command\n%% -n=1\nfmt.Println(`\n```\n`)"},
		{Type: Markdown, Source: "A slide", Metadata: map[string]any{"slideshow": map[string]any{"slide_type": "slide"}}},
		{Type: Code, Source: "%%\nf()", Metadata: map[string]any{"tags": []any{"a", "b c"}}},
		{Type: Code, Source: "%%bash\necho hello"},
		{Type: Code},
		{Type: Raw, Source: "raw text"},
	}}
	for name, format := range map[string]string{"a.md": "md", "a.go": "go:percent"} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			theyRead := mustParse(t, "a.ipynb", jupytext(t, format, "ipynb", mustMarshal(t, nb, name)))
			for _, cell := range theyRead.Cells {
				delete(cell.Metadata, "lines_to_next_cell")
			}
			weRead := mustParse(t, name, jupytext(t, "ipynb", format, mustMarshal(t, nb, "a.ipynb")))
			for who, read := range map[string]*Notebook{"jupytext": theyRead, "emnb": weRead} {
				if !nb.SameCells(read) || read.Kernel() != "emnb" {
					t.Errorf("%s read\n%s", who, mustMarshal(t, read, "a.md"))
				}
			}
		})
	}
}
