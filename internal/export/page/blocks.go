package page

import (
	"slices"

	"golang.org/x/net/html"

	"github.com/emnb/emnb/internal/export/document"
	"github.com/emnb/emnb/internal/export/dom"
	"github.com/emnb/emnb/internal/notebook"
)

// blocks lays a cell out as siblings: paragraphs and the like, or a listing and its outputs.
// Pages and slides break between them.
func blocks(cell *document.Cell, folded bool) []*html.Node {
	root, listing := dom.Element("div", ""), dom.Element("div", "code")
	for _, part := range cell.Parts {
		parent, nodes := root, slices.DeleteFunc(dom.Children(part.Node), isSpaceBetweenBlocks)
		switch {
		case part.Kind == document.Code:
			if parent = listing; listing.Parent == nil {
				dom.Append(root, listing)
			}
		case cell.Type != notebook.Markdown && part.Kind != document.Prose:
			nodes = []*html.Node{dom.Set(part.Node, "class", "output")}
		}
		if part.Solution {
			parent = solutionIn(parent, folded)
		}
		dom.Append(parent, nodes...)
	}
	return dom.Children(root)
}

func isSpaceBetweenBlocks(node *html.Node) bool {
	return dom.IsBlank(node) && (node.PrevSibling == nil || node.NextSibling == nil ||
		dom.Is(node.PrevSibling, "p", "ul", "ol", "pre", "div", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6"))
}

// solutionIn returns the solution that parent ends with, adding one if need be.
func solutionIn(parent *html.Node, folded bool) *html.Node {
	if last := parent.LastChild; dom.Is(last, "details") && dom.HasClass(last, "solution") {
		return last
	}
	details := dom.Element("details", "solution", dom.Element("summary", "", dom.Text("Solution")))
	if !folded {
		dom.Set(details, "open", "")
	}
	dom.Append(parent, details)
	return details
}
