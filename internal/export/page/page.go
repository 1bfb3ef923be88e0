// Package page writes documents as HTML files that need nothing else: an article,
// a deck of slides, or a book's index.
package page

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/emnb/emnb/internal/export/document"
	"github.com/emnb/emnb/internal/export/dom"
	"github.com/emnb/emnb/internal/export/mathjax"
)

//go:embed assets
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(assets, "assets/*.html"))
})

// Link is a file and its name.
type Link struct{ Address, Text string }

// Chapter places an article in a book.
type Chapter struct {
	// Label is such as "Chapter 2".
	Label          string
	Index          Link
	Previous, Next *Link
	// Download is the notebook's address.
	Download string
}

// frame is what every kind of page has.
type frame struct {
	Title, Author, Date, Language, Script string

	Style  template.CSS
	Glyphs template.HTML
}

func newFrame(doc *document.Document, sheets ...string) frame {
	var style strings.Builder
	for _, sheet := range append([]string{"content.css"}, sheets...) {
		style.WriteString(asset(sheet))
	}
	return frame{
		Title: doc.Title, Author: doc.Author, Date: doc.Date, Language: doc.Language, Script: doc.Script,
		Style: template.CSS(style.String()), Glyphs: glyphs(doc.Glyphs),
	}
}

func asset(name string) string {
	content, err := assets.ReadFile("assets/" + name)
	if err != nil {
		panic(err) // the names are constants
	}
	return string(content)
}

// glyphs defines each outline once for all of a page's formulas.
func glyphs(paths map[string]string) template.HTML {
	if len(paths) == 0 {
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, "<!-- %s -->\n"+`<svg class="glyphs" aria-hidden="true"><defs>`, mathjax.Notice)
	for _, id := range slices.Sorted(maps.Keys(paths)) {
		fmt.Fprintf(&b, `<path id="%s" d="%s"/>`, html.EscapeString(id), html.EscapeString(paths[id]))
	}
	return template.HTML(b.String() + "</defs></svg>")
}

func execute(name string, data any) ([]byte, error) {
	var page bytes.Buffer
	err := templates().ExecuteTemplate(&page, name, data)
	return page.Bytes(), err
}

func render(nodes ...*html.Node) template.HTML { return template.HTML(dom.Render(nodes...)) }

// opening is the top of an article, or a deck's first slide.
type opening struct {
	frame
	Heading        template.HTML
	Passed, Checks int
	// Failures counts the failed cells and the faults of unfinished work.
	Failures int
}

func newOpening(doc *document.Document, sheets ...string) opening {
	return opening{newFrame(doc, sheets...), render(doc.Heading), doc.Passed, doc.Checks, doc.Failures()}
}

// Article writes the document as one page, and uses up its nodes. In a book,
// solutions are folded away. Outside one, chapter is nil.
func Article(doc *document.Document, chapter *Chapter) ([]byte, error) {
	data := struct {
		opening
		Chapter  *Chapter
		Contents []entry
		Body     template.HTML
	}{opening: newOpening(doc, "article.css", "print.css"), Chapter: chapter, Contents: contents(doc)}
	var body []*html.Node
	for _, cell := range doc.Cells {
		body = append(body, blocks(cell, chapter != nil)...)
	}
	data.Body = render(body...)
	return execute("article.html", data)
}

// entry is a line of a table of contents.
type entry struct {
	ID     string
	Nested bool
	Text   template.HTML
}

// contents lists the two highest levels of heading.
func contents(doc *document.Document) []entry {
	top := topLevel(doc)
	var entries []entry
	for _, section := range doc.Sections {
		if section.Level <= top+1 {
			entries = append(entries, entry{section.ID, section.Level > top, withoutLinks(section.Node)})
		}
	}
	return entries
}

func topLevel(doc *document.Document) int {
	top := 3
	for _, section := range doc.Sections {
		top = min(top, section.Level)
	}
	return top
}

// withoutLinks renders a node's content for use inside a link.
func withoutLinks(node *html.Node) template.HTML {
	twin := dom.Clone(node)
	for _, inner := range dom.Descendants(twin) {
		if dom.Unset(inner, "id"); dom.Is(inner, "a") {
			dom.Replace(inner, dom.Children(inner)...)
		}
	}
	return render(dom.Children(twin)...)
}
