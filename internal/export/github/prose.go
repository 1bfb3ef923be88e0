package github

import (
	"regexp"
	"strings"

	"github.com/emnb/emnb/internal/export/document"
	"github.com/emnb/emnb/internal/export/prose"
	"github.com/emnb/emnb/internal/export/tex"
)

// prose keeps the author's Markdown, with formulas in the forms that GitHub leaves whole and images moved.
func (w writer) prose(part *document.Part) string {
	between := func(text string) string { return text }
	if part.IsLaTeX {
		between = escape
	}
	var b strings.Builder
	at := 0
	for _, f := range part.Formulas {
		b.WriteString(between(part.Text[at:f.Start]))
		at = f.End
		line := part.Text[strings.LastIndexByte(part.Text[:f.Start], '\n')+1 : f.Start]
		rest, _, _ := strings.Cut(part.Text[f.End:], "\n")
		source := tex.ForGitHub(f.TeX)
		switch inTable := strings.HasPrefix(strings.TrimSpace(line), "|") || strings.HasSuffix(strings.TrimSpace(rest), "|"); {
		case f.Err != nil:
			b.WriteString(escape(part.Text[f.Start:f.End]))
		case f.Target != "":
			b.WriteString(f.Text)
		case source == "":
		case f.Display && !inTable:
			b.WriteString(displayed(source, line, rest))
			at += len(rest) - len(strings.TrimLeft(rest, " "))
		default:
			b.WriteString(inline(source, line, rest, inTable))
		}
	}
	b.WriteString(between(part.Text[at:]))
	text := b.String()
	for _, image := range part.Images {
		text = image.Move(text, w.figure(image.Data))
	}
	return text
}

var (
	notIndent = regexp.MustCompile(`[^\t>]`)
	lineBreak = regexp.MustCompile(`\s*\n\s*`)
	// markdownInTeX matches what GitHub would read as Markdown between plain dollar signs.
	markdownInTeX = regexp.MustCompile(`\\[^a-zA-Z]|[*<>\[~$&]|[^a-zA-Z0-9]_|_[^a-zA-Z0-9]`)
	bars          = strings.NewReplacer(`\\`, `\\`, `\|`, `\Vert `, "|", `\vert `)
)

// displayed returns a math fence, on lines of its own inside the list or quotation that the line is in.
func displayed(source, line, rest string) string {
	margin := prose.Margin(line)
	newline := "\n" + notIndent.ReplaceAllString(margin, " ")
	block := strings.ReplaceAll(fenced("math", lineBreak.ReplaceAllString(source, "\n")), "\n", newline)
	if line != margin {
		block = newline + block
	}
	if strings.TrimSpace(rest) != "" {
		block += newline
	}
	return block
}

// inline uses plain dollar signs where GitHub finds them, and otherwise its form with backticks.
func inline(source, line, rest string, inTable bool) string {
	if source = lineBreak.ReplaceAllString(source, " "); inTable {
		source = strings.TrimSpace(bars.Replace(source))
	}
	apart := (line == "" || strings.HasSuffix(line, " ")) && (rest == "" || strings.ContainsRune(" .,;:", rune(rest[0])))
	if apart && !markdownInTeX.MatchString(source) {
		return "$" + source + "$"
	}
	return "$`" + source + "`$"
}
