package load

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/emnb/emnb/lib/corpus"
)

// readJSON reads objects one after another, or one array of them. A text that is an array of strings is ready-made tokens.
func (r *reader) readJSON(text string) error {
	header, rows, err := parseObjects(text)
	if err != nil || len(rows) == 0 {
		return err
	}
	r.note("JSON objects")
	l, err := r.chooseColumns(header)
	if err != nil {
		return err
	}
	r.Documents = make([]corpus.Document, len(rows))
	for d, w := range rows {
		if r.Documents[d], err = r.jsonDocument(w, l, header); err != nil {
			return fmt.Errorf("line %d: %w", w.line, err)
		}
	}
	return nil
}

// parseObjects returns the keys as a header, and rows whose cells are still JSON.
func parseObjects(text string) (header []string, rows []row, err error) {
	in := json.NewDecoder(strings.NewReader(text))
	inArray := strings.HasPrefix(strings.TrimSpace(text), "[")
	if inArray {
		_, _ = in.Token() // the bracket
	}
	line, counted := 1, 0
	nextLine := func() int {
		start := len(text) - len(strings.TrimLeft(text[max(counted, int(in.InputOffset())):], " \t\n,"))
		line, counted = line+strings.Count(text[counted:start], "\n"), start
		return line
	}
	byKey, bySpelling := map[string]int32{}, map[string]int32{}
	object := map[string]json.RawMessage{}
	for in.More() {
		w := row{line: nextLine()}
		clear(object)
		if err := in.Decode(&object); err != nil || len(object) == 0 {
			if _, wrongType := errors.AsType[*json.UnmarshalTypeError](err); wrongType || err == nil {
				err = errors.New(`want an object such as {"label": "…", "text": "…"}`)
			}
			return nil, nil, fmt.Errorf("line %d: %w", w.line, err)
		}
		for _, name := range slices.Sorted(maps.Keys(object)) {
			column, seen := bySpelling[name]
			if !seen {
				if column, seen = byKey[fold(name)]; !seen {
					column, header = int32(len(header)), append(header, name)
				}
				byKey[fold(name)], bySpelling[name] = column, column
			}
			w.cells = append(w.cells, cell{text: string(object[name]), column: column})
		}
		if len(header) > maxColumns {
			return nil, nil, fmt.Errorf("line %d: more than the limit of %d keys", w.line, maxColumns)
		}
		slices.SortFunc(w.cells, func(a, b cell) int { return cmp.Compare(a.column, b.column) })
		rows = append(rows, w)
	}
	if inArray {
		if _, err := in.Token(); err != nil {
			return nil, nil, fmt.Errorf("line %d: the array is not closed", nextLine())
		}
	}
	last := nextLine()
	if _, err := in.Token(); err != io.EOF {
		return nil, nil, fmt.Errorf("line %d: want an object or the end of the file", last)
	}
	return header, rows, nil
}

func (r *reader) jsonDocument(w row, l layout, header []string) (doc corpus.Document, err error) {
	value := func(column int) string {
		text, ok := scalar(w.at(column).text)
		if !ok {
			err = fmt.Errorf("%q is %.40s; want one string or number", header[column], w.at(column).text)
		}
		return text
	}
	doc.ID, doc.Label = value(l.id), value(l.label)
	for _, column := range l.text {
		raw := w.at(column).text
		if raw == "" {
			return doc, fmt.Errorf("the key %q is missing", header[column])
		}
		if len(l.text) > 1 || raw[0] != '[' || json.Unmarshal([]byte(raw), &doc.Tokens) != nil {
			doc.Text = strings.TrimSpace(doc.Text + "\n" + value(column))
		}
	}
	if err != nil {
		return doc, err
	}
	doc.Label, err = r.class(doc.Label)
	return doc, err
}

// scalar returns valid JSON as text, unless it is an array or an object. null and "" give "".
func scalar(raw string) (text string, ok bool) {
	switch {
	case raw == "" || raw == "null":
		return "", true
	case raw[0] == '[' || raw[0] == '{':
		return "", false
	case raw[0] != '"':
		return plainNumber(raw), true
	case !strings.Contains(raw, `\`):
		return strings.TrimSpace(raw[1 : len(raw)-1]), true
	}
	err := json.Unmarshal([]byte(raw), &text)
	return strings.TrimSpace(text), err == nil
}

// plainNumber spells 1.0 and 1E0 as 1, so that they are one label.
func plainNumber(number string) string {
	if x, err := strconv.ParseFloat(number, 64); err == nil && strings.ContainsAny(number, ".eE") {
		return strconv.FormatFloat(x, 'g', 15, 64)
	}
	return number
}
