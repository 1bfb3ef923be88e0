package load

import (
	"encoding/xml"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/emnb/emnb/lib/internal/archive"
)

// A workbook is an xlsx file (ECMA-376): a zip of XML parts. Only the cells' values are read.
// A spreadsheet library would more than double the time to link each cell that reads a file.
type workbook struct {
	parts   map[string]string
	sheets  []sheet
	strings []string // shared between cells
}

type sheet struct {
	Name     string `xml:"name,attr"`
	State    string `xml:"state,attr"`
	Relation string `xml:"id,attr"`
	part     string
}

// readWorkbook reads the named sheet, or the only visible one that holds a table of documents.
func (r *reader) readWorkbook(data string) error {
	book, err := openWorkbook(data)
	if err != nil {
		return fmt.Errorf("not a readable xlsx workbook (%w); save it again as xlsx, without a password", err)
	}
	var all, best []string
	var rows []row
	bestRoles := 0
	for _, s := range book.sheets {
		all = append(all, s.Name)
		if r.Sheet == "" && s.State != "" && s.State != "visible" || r.Sheet != "" && fold(s.Name) != fold(r.Sheet) {
			continue
		}
		found, err := book.rows(s)
		if err != nil {
			return fmt.Errorf("sheet %q: %w", s.Name, err)
		}
		_, roles := r.findHeader(found)
		switch {
		case len(found) == 0 && r.Sheet == "", roles < bestRoles:
		case roles > bestRoles || best == nil:
			best, rows, bestRoles = []string{s.Name}, found, roles
		default:
			best = append(best, s.Name)
		}
	}
	switch {
	case len(best) > 1:
		return fmt.Errorf("the sheets %s could each hold the documents; choose with %s", list(best), option("Sheet", "sheet"))
	case best == nil && r.Sheet != "":
		return fmt.Errorf("there is no sheet %q; the sheets are %s", r.Sheet, list(all))
	case best == nil:
		return nil
	}
	r.note("sheet %q of %s", best[0], list(all))
	if err := r.readTable(rows, "row"); err != nil {
		return fmt.Errorf("sheet %q: %w", best[0], err)
	}
	return nil
}

func openWorkbook(data string) (*workbook, error) {
	files, err := archive.Unzip(data, func(name string) bool { return slices.Contains([]string{".xml", ".rels"}, path.Ext(name)) })
	if err != nil {
		return nil, err
	}
	book := &workbook{parts: map[string]string{}}
	for _, f := range files {
		book.parts[strings.ToLower(f.Name)] = f.Data
	}
	var index struct {
		Sheets []sheet `xml:"sheets>sheet"`
	}
	var relations struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		}
	}
	if xml.Unmarshal([]byte(book.parts["xl/workbook.xml"]), &index) != nil ||
		xml.Unmarshal([]byte(book.parts["xl/_rels/workbook.xml.rels"]), &relations) != nil {
		return nil, errors.New("its list of sheets is missing or damaged")
	}
	targets := map[string]string{}
	var shared string
	for _, relation := range relations.Relationship {
		part, absolute := strings.CutPrefix(strings.ToLower(relation.Target), "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		targets[relation.ID] = part
		if path.Base(relation.Type) == "sharedStrings" {
			shared = book.parts[part]
		}
	}
	used := map[string]bool{}
	for _, s := range index.Sheets {
		s.part = targets[s.Relation]
		if book.parts[s.part] == "" || used[s.part] {
			return nil, fmt.Errorf("sheet %q has no part of its own", s.Name)
		}
		used[s.part], book.sheets = true, append(book.sheets, s)
	}
	book.strings, err = sharedStrings(shared)
	return book, err
}
