package export_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/emnb/emnb/internal/export/book"
	"github.com/emnb/emnb/internal/export/document"
	"github.com/emnb/emnb/internal/export/page"
	"github.com/emnb/emnb/internal/need"
	"github.com/emnb/emnb/internal/notebook"
)

func TestShippedPagesAndDecks(t *testing.T) {
	tab, dir := newTab(t), t.TempDir()
	if _, err := book.Build(t.Context(), book.Options{Root: need.Root(), Output: dir, Batch: library}); err != nil {
		t.Fatal(err)
	}
	tab.inspect(filepath.Join(dir, book.IndexName))
	downloads, _ := filepath.Glob(filepath.Join(dir, "*.ipynb"))
	for _, download := range downloads {
		name := strings.TrimSuffix(download, ".ipynb")
		tab.inspect(name + ".html")
		if dollars := tab.text(strayDollars); dollars != "" {
			t.Errorf("%s has a formula that was not found: %s", filepath.Base(name), dollars)
		}
		nb, err := notebook.ReadFile(download)
		if err != nil {
			t.Fatal(err)
		}
		doc, err := document.New(t.Context(), nb, document.Options{Dir: filepath.Join(need.Root(), "notebooks"), Maths: maths})
		if err != nil {
			t.Fatal(err)
		}
		deck, err := page.Slides(doc)
		if err != nil {
			t.Fatal(err)
		}
		tab.inspect(write(t, name+".slides.html", string(deck)))
	}
}

const strayDollars = `[...document.querySelectorAll("main :is(p, li, td, h2, h3):not(.output *, :has(code))")]
	.map((node) => node.textContent).filter((text) => /\$|\\[a-z]{2}/.test(text)).join("\n")`
