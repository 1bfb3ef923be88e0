package notebook

import (
	"cmp"
	"fmt"
	"strings"
)

// FrontMatter is what a notebook says of itself. Any field may be empty.
type FrontMatter struct {
	Title, Author, Date, Language string
}

// FrontMatter reads title, author (or authors), date and lang from the YAML
// at the top of the notebook, and otherwise from its metadata.
func (nb *Notebook) FrontMatter() FrontMatter {
	keys, _ := nb.frontMatterKeys()
	lookUp := func(key string) string {
		for name, value := range keys {
			if strings.EqualFold(name, key) {
				return plainText(value)
			}
		}
		return plainText(nb.Metadata[key])
	}
	return FrontMatter{
		Title:    lookUp("title"),
		Author:   cmp.Or(lookUp("author"), lookUp("authors")),
		Date:     lookUp("date"),
		Language: lookUp("lang"),
	}
}

// Body returns the cells after the front matter.
func (nb *Notebook) Body() []*Cell {
	if _, ok := nb.frontMatterKeys(); ok {
		return nb.Cells[1:]
	}
	return nb.Cells
}

// frontMatterKeys decodes a raw first cell that is YAML between two "---" lines.
func (nb *Notebook) frontMatterKeys() (map[string]any, bool) {
	if len(nb.Cells) == 0 || nb.Cells[0].Type != Raw {
		return nil, false
	}
	source := strings.TrimSpace(unixLines(nb.Cells[0].Source))
	head, fault := readHeader(splitLines(source), "")
	if fault != nil || head.frontMatter == nil || head.frontMatter.Source != source {
		return nil, false
	}
	keys, err := decodeYAML(strings.TrimSuffix(source, "---"))
	return keys, err == nil
}

// plainText joins a list, and takes the name of a person as nbformat stores one.
func plainText(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case map[string]any:
		return plainText(value["name"])
	case []any:
		names := make([]string, len(value))
		for i, item := range value {
			names[i] = plainText(item)
		}
		return strings.Join(names, ", ")
	}
	return fmt.Sprint(value)
}
