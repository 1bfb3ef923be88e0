// Package dom builds and inspects trees of HTML nodes. Pages are made as
// trees, so that text is escaped in one place and no cell can leave a tag open.
package dom

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Element returns a new element. The class may be empty.
func Element(tag, class string, children ...*html.Node) *html.Node {
	node := &html.Node{Type: html.ElementNode, Data: tag, DataAtom: atom.Lookup([]byte(tag))}
	if class != "" {
		Set(node, "class", class)
	}
	Append(node, children...)
	return node
}

// Text returns a node that is never read as markup.
func Text(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

// Raw returns markup that is written as it is.
func Raw(markup string) *html.Node { return &html.Node{Type: html.RawNode, Data: markup} }

// Parse returns a div that holds the fragment.
func Parse(fragment string) (*html.Node, error) {
	nodes, err := html.ParseFragment(strings.NewReader(fragment), Element("div", ""))
	return Element("div", "", nodes...), err
}

// Append moves the children to the end of parent.
func Append(parent *html.Node, children ...*html.Node) {
	for _, child := range children {
		Remove(child)
		parent.AppendChild(child)
	}
}

// Remove takes a node out of its tree, if it is in one.
func Remove(node *html.Node) {
	if node.Parent != nil {
		node.Parent.RemoveChild(node)
	}
}

// Replace puts other nodes in a node's place.
func Replace(node *html.Node, with ...*html.Node) {
	for _, other := range with {
		Remove(other)
		node.Parent.InsertBefore(other, node)
	}
	Remove(node)
}

// Children lists a node's children, so that they can be moved while the list is read.
func Children(node *html.Node) []*html.Node { return slices.Collect(node.ChildNodes()) }

// Descendants lists all below a node in reading order, likewise.
func Descendants(node *html.Node) []*html.Node { return slices.Collect(node.Descendants()) }

// Is reports whether the node is an element with one of the tags.
func Is(node *html.Node, tags ...string) bool {
	return node != nil && node.Type == html.ElementNode && slices.Contains(tags, node.Data)
}

// Inside reports whether an element with one of the tags encloses the node.
func Inside(node *html.Node, tags ...string) bool {
	for ancestor := range node.Ancestors() {
		if Is(ancestor, tags...) {
			return true
		}
	}
	return false
}

// IsBlank reports whether the node shows nothing: white space or a comment.
func IsBlank(node *html.Node) bool {
	return node.Type == html.CommentNode || node.Type == html.TextNode && strings.TrimSpace(node.Data) == ""
}

// Get returns an attribute's value, or "".
func Get(node *html.Node, key string) string {
	if i := slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == key }); i >= 0 {
		return node.Attr[i].Val
	}
	return ""
}

// Set gives an attribute a value, and returns the node.
func Set(node *html.Node, key, value string) *html.Node {
	Unset(node, key)
	node.Attr = append(node.Attr, html.Attribute{Key: key, Val: value})
	return node
}

// Unset removes an attribute.
func Unset(node *html.Node, key string) {
	node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return a.Key == key })
}

// HasClass reports whether the element is of the class.
func HasClass(node *html.Node, class string) bool {
	return slices.Contains(strings.Fields(Get(node, "class")), class)
}

// TextOf returns the text below a node. A picture counts as its aria-label.
func TextOf(node *html.Node) string {
	if node.Type == html.TextNode {
		return node.Data
	}
	if Get(node, "role") == "img" {
		return Get(node, "aria-label")
	}
	var b strings.Builder
	for child := range node.ChildNodes() {
		b.WriteString(TextOf(child))
	}
	return b.String()
}

// Render writes the nodes as HTML.
func Render(nodes ...*html.Node) string {
	var b strings.Builder
	for _, node := range nodes {
		// Render fails only for a tree that neither the parser nor this package makes.
		_ = html.Render(&b, node)
	}
	return b.String()
}

// Clone copies a node and all below it.
func Clone(node *html.Node) *html.Node {
	twin := &html.Node{Type: node.Type, DataAtom: node.DataAtom, Data: node.Data, Namespace: node.Namespace, Attr: slices.Clone(node.Attr)}
	for child := range node.ChildNodes() {
		twin.AppendChild(Clone(child))
	}
	return twin
}
