package notebook

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A cell's options follow its opening marker: an optional title, then either
// key=JSON pairs and bare keys, or one JSON object. They are the cell's metadata.
// Attachments travel among them, since jupytext's formats have no place for these.

var optionKey = regexp.MustCompile(`^[\w.@/-]+`)

func optionsOf(cell *Cell) map[string]any {
	options := copyOf(cell.Metadata)
	if len(cell.Attachments) > 0 {
		options["attachments"] = attachmentsToJSON(cell.Attachments)
	}
	return options
}

// newTextCell builds the cell that starts on the given line, after its marker.
func newTextCell(cellType CellType, lines []string, line int, options map[string]any) (*Cell, *ParseError) {
	f := fields{rest: options}
	cell := &Cell{Type: cellType, Source: strings.Join(lines, "\n"), Line: line, Attachments: f.attachments(), Metadata: options}
	if f.err != nil {
		return nil, errorAtLine(line-1, f.err)
	}
	return cell, nil
}

// asCellMagic undoes jupytext's way of storing a cell that starts with %%bash or the like.
func (c *Cell) asCellMagic(language string) {
	arguments, _ := c.Metadata["magic_args"].(string)
	delete(c.Metadata, "magic_args")
	delete(c.Metadata, "language")
	c.Source = strings.TrimSpace("%%"+language+" "+arguments) + "\n" + c.Source
	c.Line--
}

// applyActive applies jupytext's option for code that a notebook does not run.
func (c *Cell) applyActive() {
	active, ok := c.Metadata["active"].(string)
	if ok && c.Type == Code && !strings.Contains(active, "ipynb") {
		c.Type = Raw
		if active == "" {
			delete(c.Metadata, "active")
		}
	}
}

// cutTitle splits off the words before the first option.
func cutTitle(text string) (title, options string) {
	at := strings.IndexAny(text, "={")
	if at < 0 {
		return strings.TrimSpace(text), ""
	}
	if text[at] == '=' {
		at = strings.LastIndex(strings.TrimRight(text[:at], " "), " ") + 1
	}
	return strings.TrimSpace(text[:at]), text[at:]
}

func parseOptions(text string) (map[string]any, error) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "{") {
		value, rest, err := decodeValue(text)
		if err != nil || rest != "" {
			return nil, fmt.Errorf("the cell's options %q are not one JSON object", firstWords(text))
		}
		return value.(map[string]any), nil
	}
	options := map[string]any{}
	for text != "" {
		key := optionKey.FindString(text)
		if key == "" {
			return nil, fmt.Errorf("expected an option such as tags=[\"a\"] at %q", firstWords(text))
		}
		rest, hasValue := strings.CutPrefix(strings.TrimSpace(text[len(key):]), "=")
		options[key] = nil
		if hasValue {
			var err error
			if options[key], rest, err = decodeValue(rest); err != nil {
				return nil, fmt.Errorf("the value of option %q is not JSON: %w", key, err)
			}
		}
		text = strings.TrimSpace(rest)
	}
	return options, nil
}

// optionSpellings returns the options as pairs and as one object, each after a space.
func optionSpellings(options map[string]any) []string {
	if len(options) == 0 {
		return []string{""}
	}
	var pairs strings.Builder
	for _, key := range slices.Sorted(maps.Keys(options)) {
		value, _ := encodeValue(options[key], "")
		fmt.Fprintf(&pairs, " %s=%s", key, value)
	}
	object, _ := encodeValue(options, "")
	// An HTML comment must not end inside a value.
	escape := strings.NewReplacer("-->", `--\u003e`, "`", `\u0060`).Replace
	return []string{escape(pairs.String()), escape(" " + string(object))}
}
