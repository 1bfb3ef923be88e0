package document

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"strings"

	"github.com/emnb/emnb/internal/export/dom"
	"github.com/emnb/emnb/internal/export/prose"
	"github.com/emnb/emnb/internal/notebook"
)

// output returns nil for an output with nothing to show.
func (b *builder) output(at place, output notebook.Output) *Part {
	switch output.Type {
	case notebook.Stream:
		return plain(output.Text, output.Name)
	case notebook.Error:
		text := terminalText(cmp.Or(strings.Join(output.Traceback, "\n"), output.ErrorValue))
		headline := "✗ " + strings.ToUpper(at.name[:1]) + at.name[1:] + " failed"
		node := dom.Element("div", "", dom.Element("div", "failure",
			dom.Element("strong", "", dom.Text(headline)), dom.Element("pre", "", dom.Text(text))))
		return &Part{Kind: Failure, Node: node, Text: headline + "\n" + text}
	}
	// The order is JupyterLab's.
	data := output.Data
	if text, ok := data["text/html"]; ok {
		return b.markup(at, text)
	}
	if text, ok := data["text/markdown"]; ok {
		return b.prose(at, text, prose.Markdown)
	}
	if text, ok := data["text/latex"]; ok {
		part := b.prose(at, text, prose.LaTeX)
		part.IsLaTeX = true
		return part
	}
	if address := bundleImage(data); address != "" {
		image := dom.Set(dom.Set(dom.Element("img", ""), "alt", excerpt(data["text/plain"])), "src", address)
		return &Part{Kind: Rich, Node: dom.Element("div", "", dom.Element("div", "emnb-figure", image))}
	}
	return plain(cmp.Or(data["text/plain"], data["application/json"]), "")
}

// markup reads HTML that a program wrote. It is not searched for formulas.
func (b *builder) markup(at place, source string) *Part {
	root, err := dom.Parse(source)
	if err != nil {
		return b.failedPart(at, err)
	}
	part := &Part{Kind: Rich, Node: root}
	b.clean(at, part)
	return part
}

// plain returns nil for blank text.
func plain(text, class string) *Part {
	text = strings.TrimRight(terminalText(text), "\n")
	if strings.TrimSpace(text) == "" {
		return nil
	}
	return &Part{Kind: Plain, Node: dom.Element("div", "", dom.Element("pre", class, dom.Text(text))), Text: text}
}

var terminalCodes = regexp.MustCompile("\x1b\\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b\x0c\x0e-\x1f]")

// terminalText drops colours and other control codes, and lets a carriage return overwrite its line.
func terminalText(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' }) {
		return text
	}
	lines := strings.Split(terminalCodes.ReplaceAllString(text, ""), "\n")
	for i, line := range lines {
		var shown []rune
		for pass := range strings.SplitSeq(line, "\r") {
			runes := []rune(pass)
			shown = append(shown, runes[copy(shown, runes):]...)
		}
		lines[i] = string(shown)
	}
	return strings.Join(lines, "\n")
}

// bundleImage returns the bundle's image as a data: address, or "".
func bundleImage(data notebook.Bundle) string {
	// An attached SVG is in base64, and one that a program shows is text.
	if svg := data[svgType]; strings.Contains(svg, "<") {
		return SVGAddress(svg)
	}
	for _, kind := range []string{svgType, "image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp"} {
		if content, ok := data[kind]; ok {
			return "data:" + kind + ";base64," + strings.Join(strings.Fields(content), "")
		}
	}
	return ""
}

func dataAddress(kind string, content []byte) string {
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(content)
}

// SVGAddress returns the data: address of an SVG, with the namespace that it needs to stand alone.
func SVGAddress(svg string) string {
	if !strings.Contains(svg, "xmlns=") {
		svg = strings.Replace(svg, "<svg", `<svg xmlns="http://www.w3.org/2000/svg"`, 1)
	}
	return dataAddress(svgType, []byte(svg))
}
