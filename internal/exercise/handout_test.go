package exercise

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/emnb/emnb/internal/batch"
	"github.com/emnb/emnb/internal/notebook"
)

func handoutOf(t *testing.T, source string) (*notebook.Notebook, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "teacher.md")
	nb, err := notebook.Parse(path, []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	opts := batch.Options{Library: os.DirFS("../..")}
	if err := batch.Run(t.Context(), path, nb, opts).Err(); err != nil {
		t.Fatal(err)
	}
	return Handout(t.Context(), path, nb, opts)
}

func TestHandout(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/handout.txtar")
	if err != nil {
		t.Fatal(err)
	}
	handout, err := handoutOf(t, string(archive.Files[0].Data))
	if err != nil {
		t.Fatal(err)
	}
	text, err := handout.Marshal("handout.md")
	if _, got, _ := strings.Cut(string(text), "---\n\n"); err != nil || got != string(archive.Files[1].Data) {
		t.Errorf("%v\n%s", err, got)
	}
	stored, _ := handout.Marshal("handout.ipynb")
	if strings.Contains(string(stored), "4242") || !strings.Contains(string(stored), `"given 7\n"`) {
		t.Errorf("an output that depends on a solution stayed, or another went:\n%s", stored)
	}
}

func TestHandoutThatCannotCompileIsRefused(t *testing.T) {
	_, err := handoutOf(t, "```go\n// BEGIN SOLUTION\ntype answer int\n// END SOLUTION\n```\n```go\nvar a answer\n```")
	if err == nil || !strings.Contains(err.Error(), "would not compile") || !strings.Contains(err.Error(), "cell 2") {
		t.Errorf("got %v", err)
	}
}

func TestMarkers(t *testing.T) {
	for _, pair := range [][2]string{
		{"// BEGIN SOLUTION", "// END SOLUTION"},
		{"\t//begin solution\r", "\t//End  Solution\r"},
		{"### BEGIN SOLUTION", "### END SOLUTION"},
		{"// ### BEGIN SOLUTION (2 points)", "/* END SOLUTION */"},
		{"=== BEGIN MARK SCHEME ===", "=== END MARK SCHEME ==="},
		{"<!--\u3000BEGIN SOLUTION -->", "<!-- END_SOLUTION -->"},
	} {
		parts, err := split(&notebook.Cell{Source: "a\n" + pair[0] + "\nsecret\n" + pair[1] + "\nb"})
		if err != nil || len(parts) != 3 || parts[1].Text != "secret\n" || !parts[1].Solution || parts[2].Solution {
			t.Errorf("%q: %+v, %v", pair, parts, err)
		}
	}
	for _, prose := range []string{"Begin solutions with a sketch.", "Write `// BEGIN SOLUTION` above it."} {
		if Has(&notebook.Cell{Source: prose}) {
			t.Errorf("%q was taken for a marker", prose)
		}
	}
}

func TestUnpairedMarkersAreErrors(t *testing.T) {
	for source, want := range map[string]string{
		"a\n// BEGIN SOLUTION\nsecret":                     "line 2: this BEGIN has no END",
		"secret\n// END SOLUTION":                          "line 2: END SOLUTION has no BEGIN",
		"// BEGIN SOLUTION\n// BEGIN SOLUTION":             "line 2: a second BEGIN, while that of line 1",
		"// BEGIN SOLUTION\n// END HIDDEN TESTS":           "line 2: END HIDDEN TESTS has no BEGIN",
		"x := 1 // BEGIN SOLUTION\ny := 2 // END SOLUTION": "line 1: a solution marker needs a line of its own",
		"<!-- BEGIN SOLUTION --> 3 <!-- END SOLUTION -->":  "line 1: each solution marker needs",
	} {
		cell := &notebook.Cell{Source: source}
		if _, err := split(cell); err == nil || !strings.Contains(err.Error(), want) || !Has(cell) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}
