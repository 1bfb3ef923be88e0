package book

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/emnb/emnb/internal/export/document"
	"github.com/emnb/emnb/internal/export/dom"
)

// curlQuotes sets the prose's quotation marks as a printer would. An export leaves its author's as typed.
func curlQuotes(doc *document.Document) {
	previous := ' '
	curl := func(r rune) rune {
		opens := unicode.IsSpace(previous) || previous == '('
		previous = r
		if i := strings.IndexRune(`"'`, r); i >= 0 && opens {
			return []rune("“‘")[i]
		} else if i >= 0 {
			return []rune("”’")[i]
		}
		return r
	}
	for node := range doc.Nodes() {
		switch {
		case dom.Is(node, "p", "li"):
			previous = ' '
		case dom.Is(node, "svg", "code"):
			previous = 'x'
		case node.Type == html.TextNode && dom.Inside(node, "p", "li", "h2", "h3") && !dom.Inside(node, "code"):
			node.Data = strings.Map(curl, node.Data)
		}
	}
}
