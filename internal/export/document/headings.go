package document

import (
	"iter"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/emnb/emnb/internal/export/dom"
	"github.com/emnb/emnb/internal/notebook"
)

// Section is a heading, for a table of contents.
type Section struct {
	// Level is 1 to 3.
	Level int
	ID    string
	Node  *html.Node
}

// Nodes yields every node of every part.
func (d *Document) Nodes() iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		for _, cell := range d.Cells {
			for _, part := range cell.Parts {
				for _, node := range dom.Descendants(part.Node) {
					if !yield(node) {
						return
					}
				}
			}
		}
	}
}

// linkHeadings gives headings GitHub's ids. Links may also use JupyterLab's, which keep case and punctuation.
func (b *builder) linkHeadings() {
	uses := map[string]int{}
	identify := func(heading *html.Node) {
		if dom.Get(heading, "id") != "" {
			return
		}
		base := Slug(dom.TextOf(heading))
		id := base
		for uses[id] > 0 {
			id = base + "-" + strconv.Itoa(uses[base])
			uses[base]++
		}
		uses[id]++
		dom.Set(heading, "id", id)
	}
	identify(b.Heading)
	for _, cell := range b.Cells {
		for _, part := range cell.Parts {
			for node := range part.Node.Descendants() {
				if part.Kind != Prose || !dom.Is(node, "h1", "h2", "h3", "h4", "h5", "h6") {
					continue
				}
				identify(node)
				if level := int(node.Data[1] - '0'); level <= 3 && !part.Solution && cell.Type == notebook.Markdown {
					b.Sections = append(b.Sections, Section{level, dom.Get(node, "id"), node})
				}
			}
		}
	}
	targets, links := map[string]bool{}, map[*html.Node]string{}
	for node := range b.Nodes() {
		targets[dom.Get(node, "id")], targets[dom.Get(node, "name")] = true, true
		if fragment, ok := strings.CutPrefix(dom.Get(node, "href"), "#"); ok && dom.Is(node, "a") {
			links[node], _ = url.PathUnescape(fragment)
		}
	}
	for link, fragment := range links {
		if !targets[fragment] && uses[Slug(fragment)] > 0 {
			dom.Set(link, "href", "#"+Slug(fragment))
		}
	}
}

// Slug returns the id of a heading with this text.
func Slug(text string) string {
	id := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return '-'
		case r == '-' || r == '_' || unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.TrimSpace(text))
	if id == "" {
		return "section"
	}
	return id
}
