package book

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/emnb/emnb/internal/export/document"
	"github.com/emnb/emnb/internal/export/dom"
)

// relink points links to other notebooks at their pages. A link to a file that the book lacks becomes text.
func relink(doc *document.Document, chapters []*chapter) {
	for node := range doc.Nodes() {
		address, err := url.Parse(dom.Get(node, "href"))
		if !dom.Is(node, "a") || err != nil || address.Scheme != "" || address.Host != "" || address.Path == "" {
			continue
		}
		address.Path = strings.TrimSuffix(path.Base(address.Path), path.Ext(address.Path)) + ".html"
		if !slices.ContainsFunc(chapters, func(c *chapter) bool { return c.file(".html") == address.Path }) {
			dom.Replace(node, dom.Children(node)...)
			continue
		}
		if address.Fragment != "" {
			address.Fragment = document.Slug(address.Fragment)
		}
		dom.Set(node, "href", address.String())
	}
}
