package page

import (
	"html/template"
	"slices"

	"golang.org/x/net/html"

	"github.com/emnb/emnb/internal/export/document"
	"github.com/emnb/emnb/internal/export/dom"
)

// Slides writes the document as a deck, and uses up its nodes. Slides start where Jupyter's
// slide metadata says, or without any at each heading. The page's script continues a slide
// that is too long on further ones, since only the browser knows how large things are.
func Slides(doc *document.Document) ([]byte, error) {
	deck := dom.Element("div", "")
	newSlide := func() {
		if deck.LastChild == nil || deck.LastChild.FirstChild != nil {
			dom.Append(deck, dom.Element("section", "slide"))
		}
	}
	newSlide()
	byMetadata := slices.ContainsFunc(doc.Cells, startsSlide)
	for _, cell := range doc.Cells {
		nodes := blocks(cell, false)
		switch kind := slideType(cell); {
		case startsSlide(cell):
			newSlide()
		case kind == "skip":
			continue
		case kind == "notes":
			nodes = []*html.Node{dom.Element("aside", "notes", nodes...)}
		case kind == "fragment" && len(nodes) > 0:
			nodes = append([]*html.Node{dom.Element("span", "pause")}, nodes...)
		}
		for _, node := range nodes {
			// A heading right after another stays with it.
			if !byMetadata && isSlideHeading(node) && !isSlideHeading(deck.LastChild.LastChild) {
				newSlide()
			}
			// What comes before the first heading goes under the title.
			if !byMetadata && deck.FirstChild.FirstChild == nil && !isSlideHeading(node) {
				dom.Append(deck.FirstChild, dom.Element("h2", "", dom.Raw(string(withoutLinks(doc.Heading)))))
			}
			dom.Append(deck.LastChild, node)
		}
	}
	if deck.LastChild.FirstChild == nil {
		dom.Remove(deck.LastChild)
	}
	return execute("slides.html", struct {
		opening
		Body     template.HTML
		Paginate template.JS
		Present  template.JS
	}{newOpening(doc, "slides.css"), render(dom.Children(deck)...), template.JS(asset("paginate.js")), template.JS(asset("present.js"))})
}

func isSlideHeading(node *html.Node) bool { return dom.Is(node, "h1", "h2", "h3") }

func slideType(cell *document.Cell) string {
	slideshow, _ := cell.Metadata["slideshow"].(map[string]any)
	kind, _ := slideshow["slide_type"].(string)
	return kind
}

func startsSlide(cell *document.Cell) bool {
	return slideType(cell) == "slide" || slideType(cell) == "subslide"
}
