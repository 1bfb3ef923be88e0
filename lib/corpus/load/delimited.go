package load

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// noDelimiter reads a table of one column, whose texts may hold any of the others.
const noDelimiter = '\x1f'

var delimiterNames = map[rune]string{
	'\t': "tab-separated", ',': "comma-separated", ';': "semicolon-separated", '|': "bar-separated", noDelimiter: "one column",
}

func (r *reader) readDelimited(text string) error {
	delimiter, _ := r.findDelimiter(text)
	if strings.Count(text, string(delimiter)) > maxDelimiters {
		return fmt.Errorf("more than the limit of %d delimiters", maxDelimiters)
	}
	r.note("%s", delimiterNames[delimiter])
	rows, err := parseDelimited(text, delimiter)
	if err != nil {
		return err
	}
	return r.readTable(rows, "line")
}

// findDelimiter returns the delimiter under which the top of text has the best header, and the roles that header names.
// Between equals it takes the one under which most rows have the same number of fields.
func (r *reader) findDelimiter(text string) (delimiter rune, roles int) {
	top := text[:min(len(text), 256<<10)]
	delimiter = noDelimiter
	bestAgreement := 0
	for _, candidate := range "\t,;|" {
		rows, _ := splitQuoted(top, candidate, true, headerRows)
		header, n := r.findHeader(rows)
		if header >= 0 && rows[header].fields == 1 {
			continue
		}
		sizes, agreement := map[int]int{}, 0
		for _, w := range rows {
			if w.fields > 1 {
				sizes[w.fields]++
				agreement = max(agreement, sizes[w.fields])
			}
		}
		if n > roles || n == roles && agreement > bestAgreement {
			delimiter, roles, bestAgreement = candidate, n, agreement
		}
	}
	return delimiter, roles
}

// parseDelimited follows RFC 4180. It forgives stray quote marks only where they cannot have joined two rows.
func parseDelimited(text string, delimiter rune) ([]row, error) {
	rows, err := splitQuoted(text, delimiter, false, -1)
	if delimiter == '\t' {
		// Spreadsheets quote the fields of TSV; most other programs write them as they are.
		if err != nil || anyCell(rows, func(s string) bool { return strings.Contains(s, "\t") && strings.Contains(s, "\n") }) {
			return splitTabs(text)
		}
		return rows, nil
	}
	if errors.Is(err, csv.ErrBareQuote) {
		if rows, err := splitQuoted(text, delimiter, true, -1); err == nil && !anyCell(rows, func(s string) bool { return strings.Contains(s, "\n") }) {
			return rows, nil
		}
	}
	if fault, ok := errors.AsType[*csv.ParseError](err); ok {
		return nil, fmt.Errorf(`line %d: a quote mark is not closed or not doubled; write a " inside a text as "", and put the text in quotes`, fault.StartLine)
	}
	return rows, err
}

// splitQuoted returns up to limit rows, or all if it is negative.
func splitQuoted(text string, delimiter rune, lazy bool, limit int) (rows []row, err error) {
	in := csv.NewReader(strings.NewReader(text))
	in.Comma, in.LazyQuotes, in.FieldsPerRecord, in.ReuseRecord = delimiter, lazy, -1, true
	in.TrimLeadingSpace = delimiter != '\t'
	for len(rows) != limit {
		fields, err := in.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return rows, err
		}
		line, _ := in.FieldPos(0)
		if rows, err = appendRow(rows, line, fields); err != nil {
			return rows, err
		}
	}
	return rows, nil
}

func splitTabs(text string) (rows []row, err error) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if rows, err = appendRow(rows, number, strings.SplitN(line, "\t", maxColumns+1)); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

func appendRow(rows []row, line int, fields []string) ([]row, error) {
	if len(fields) > maxColumns {
		return rows, fmt.Errorf("line %d: more than the limit of %d columns", line, maxColumns)
	}
	w := row{line: line, fields: len(fields), cells: make([]cell, 0, min(len(fields), 8))}
	for column, field := range fields {
		// Files that were joined end to end have a byte-order mark in the middle.
		if field = strings.TrimSpace(strings.TrimPrefix(field, "\ufeff")); field != "" {
			w.cells = append(w.cells, cell{text: field, column: int32(column)})
		}
	}
	if len(w.cells) == 0 {
		return rows, nil
	}
	return append(rows, w), nil
}

func anyCell(rows []row, test func(text string) bool) bool {
	return slices.ContainsFunc(rows, func(w row) bool {
		return slices.ContainsFunc(w.cells, func(c cell) bool { return test(c.text) })
	})
}
