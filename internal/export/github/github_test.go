package github

import (
	"strings"
	"testing"

	"github.com/emnb/emnb/internal/export/document"
	"github.com/emnb/emnb/internal/export/mathjax"
	"github.com/emnb/emnb/internal/notebook"
	"github.com/emnb/emnb/lib/show"
)

var maths = mathjax.NewRenderer()

func convert(t *testing.T, cell *notebook.Cell) (string, map[string][]byte) {
	t.Helper()
	doc, err := document.New(t.Context(), &notebook.Notebook{Cells: []*notebook.Cell{cell}}, document.Options{Path: "n.md", Maths: maths})
	if err != nil {
		t.Fatal(err)
	}
	text, files := Markdown(doc, "my files")
	return strings.TrimSpace(strings.TrimPrefix(string(text), "# n\n")), files
}

func TestProse(t *testing.T) {
	for source, want := range map[string]string{
		"# On $x$\n*a* $5 and $10":             "# On $x$\n\n*a* $5 and $10",
		`$ x^2 $ and $\{a\}$ と$b$`:             "$x^2$ and $`\\{a\\}`$ と$`b`$",
		`$\newcommand{\R}{\mathbb R}$ in $\R$`: `in $\mathbb R$`,
		"so $$a\\label{a}$$ by \\eqref{a}":     "so \n```math\na\\tag{1}\n```\nby (1)",
		"1. so\n   $$\n   a\n\n   = b\n   $$":  "1. so\n   ```math\n   a\n   = b\n   ```",
		"> $$a$$":                              "> ```math\n> a\n> ```",
		"| a |\n|-|\n| $p(w|c)$ |":             "| a |\n|-|\n| $p(w\\vert c)$ |",
		`$\nosuch$`:                            "<span>$</span>\\\\nosuch<span>$</span>\n\n> ✗ formula \\\\nosuch: Undefined control sequence \\\\nosuch",
	} {
		if got, _ := convert(t, &notebook.Cell{Type: notebook.Markdown, Source: source}); !strings.HasSuffix(got, want) {
			t.Errorf("%q\n got %q\nwant %q", source, got, want)
		}
	}
}

func TestOutputs(t *testing.T) {
	slider := show.NewSlider("S").Add("a", "one").Add("b", "two")
	slider.Print = []int{1}
	for want, data := range map[string]notebook.Bundle{
		"````text\n```\n<b>\n````": {"text/plain": "```\n<b>"},
		"**T**\n\n| word | n |\n| --- | --: |\n| a\\|\\*b\\* &lt;i&gt; | 2 |": show.NewTable("T", "word", "n").Add("a|*b* <i>", 2).MIMEBundle(),
		"> **✓ PASS name**\n>\n> 1\\. is right":                               show.Verdict(true, "name", "1. is right").MIMEBundle(),
		"**S**\n\nb\n\ntwo": slider.MIMEBundle(),
		"```math\nx\n```":   show.TeX("x").MIMEBundle(),
	} {
		if got, _ := convert(t, &notebook.Cell{Type: notebook.Code, Outputs: []notebook.Output{{Data: data}}}); got != want {
			t.Errorf(" got %q\nwant %q", got, want)
		}
	}
}

func TestFiguresBecomeFiles(t *testing.T) {
	const svg = `<svg xmlns="http://www.w3.org/2000/svg"><text>100% #1 猫</text></svg>`
	for _, cell := range []*notebook.Cell{
		{Type: notebook.Code, Outputs: []notebook.Output{{Data: show.Picture(svg, "alt", "text")}}},
		{Type: notebook.Markdown, Source: "![alt](attachment:図.svg)", Attachments: map[string]notebook.Bundle{"図.svg": {"image/svg+xml": svg}}},
	} {
		text, files := convert(t, cell)
		name := strings.TrimSuffix(strings.TrimPrefix(text, "![alt](my%20files/"), ")")
		if string(files[name]) != svg || len(files) != 1 {
			t.Errorf("got %q and %q", text, files)
		}
	}
}
