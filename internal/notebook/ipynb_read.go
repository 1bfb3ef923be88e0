package notebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// parseIPYNB reads nbformat 4 (https://nbformat.readthedocs.io/en/latest/format_description.html).
// Keys, cell types and output types that it does not know are kept for writing.
func parseIPYNB(text []byte) (*Notebook, *ParseError) {
	if !json.Valid(text) {
		return nil, syntaxError(text)
	}
	value, _, err := decodeValue(string(text))
	if err != nil {
		return nil, &ParseError{Err: err}
	}
	top := fieldsOf(value)
	top.require("nbformat")
	if major := top.int("nbformat"); major != 4 {
		top.fail(fmt.Errorf("this is nbformat %d, and emnb reads 4; open it in Jupyter and save it again", major))
	}
	top.require("cells")
	nb := &Notebook{minorVersion: top.int("nbformat_minor"), Metadata: top.object("metadata"), unknown: top.rest}
	cells := top.list("cells")
	if len(cells) > MaxCells {
		top.fail(errTooMany)
	}
	if top.err != nil {
		return nil, errorAtLine(1, top.err)
	}
	for i, value := range cells {
		cell, err := parseCell(value)
		if err != nil {
			return nil, errorAtOffset(text, cellOffset(text, i), fmt.Errorf("entry %d of \"cells\": %w", i+1, err))
		}
		nb.Cells = append(nb.Cells, cell)
	}
	return nb, nil
}

func parseCell(value any) (*Cell, error) {
	f := fieldsOf(value)
	f.require("cell_type")
	f.require("source")
	cell := &Cell{
		Type:           CellType(f.string("cell_type")),
		ID:             f.string("id"),
		Source:         f.text("source"),
		Metadata:       f.object("metadata"),
		Attachments:    f.attachments(),
		ExecutionCount: f.int("execution_count"),
		unknown:        f.rest,
	}
	// A misspelt "code" would otherwise be a cell that silently never runs.
	if cell.Type != Code && (f.rest["outputs"] != nil || strings.EqualFold(string(cell.Type), string(Code))) {
		if len(f.list("outputs")) > 0 || cell.Type != Markdown && cell.Type != Raw {
			f.fail(fmt.Errorf("a cell of type %q cannot run or have outputs", cell.Type))
		}
	}
	for i, value := range f.list("outputs") {
		output, err := parseOutput(value)
		if err != nil {
			return nil, fmt.Errorf("output %d: %w", i+1, err)
		}
		cell.Outputs = append(cell.Outputs, output)
	}
	return cell, f.err
}

func parseOutput(value any) (Output, error) {
	f := fieldsOf(value)
	f.require("output_type")
	out := Output{Type: OutputType(f.string("output_type")), unknown: f.rest}
	switch out.Type {
	case Stream:
		out.Name, out.Text = f.string("name"), f.text("text")
	case ExecuteResult:
		out.ExecutionCount = f.int("execution_count")
		fallthrough
	case DisplayData:
		out.Data, out.Metadata = f.bundle("data"), f.object("metadata")
	case Error:
		out.ErrorName, out.ErrorValue, out.Traceback = f.string("ename"), f.string("evalue"), f.strings("traceback")
	}
	return out, f.err
}

func syntaxError(text []byte) *ParseError {
	err := json.Unmarshal(text, new(json.RawMessage))
	offset := 0
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = int(syntax.Offset) - 1
	}
	if strings.Contains(err.Error(), "max depth") {
		return errorAtOffset(text, offset, errTooDeep)
	}
	return errorAtOffset(text, offset, fmt.Errorf("damaged JSON: %w", err))
}

// cellOffset finds where a cell starts in a valid JSON object that has a list of cells.
func cellOffset(text []byte, index int) int {
	decoder := json.NewDecoder(bytes.NewReader(text))
	var skipped json.RawMessage
	_, _ = decoder.Token()
	for decoder.More() {
		if key, _ := decoder.Token(); key == "cells" {
			break
		}
		_ = decoder.Decode(&skipped)
	}
	_, _ = decoder.Token()
	for range index + 1 {
		_ = decoder.Decode(&skipped)
	}
	return int(decoder.InputOffset()) - len(skipped)
}
