package show

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Width returns the number of terminal columns that s takes: two for a CJK
// character and none for a combining mark, whatever the locale.
func Width(s string) int {
	columns := 0
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
	}
	return columns
}

// oneLine spells out control characters, so that data cannot break a row or drive a terminal.
func oneLine(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsControl(r) {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// escape makes text safe in HTML content and in a quoted attribute.
// Package html is not used, because its table of entities slows every cell's link.
func escape(s string) string { return htmlEscaper.Replace(s) }

var htmlEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

// openDiv starts an output. JupyterLab looks for $…$ inside HTML unless it has MathJax's class.
func openDiv(class, style string) string {
	if style != "" {
		style = ` style="` + style + `"`
	}
	return `<div class="` + class + ` mathjax_ignore"` + style + ">"
}
