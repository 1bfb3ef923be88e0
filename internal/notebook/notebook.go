// Package notebook holds a notebook in memory, and reads and writes its three
// file formats: nbformat 4, and jupytext's Markdown and percent-format Go.
package notebook

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strconv"
)

// Notebook is a list of cells and their shared metadata.
type Notebook struct {
	// Metadata is decoded JSON, with numbers as json.Number.
	Metadata map[string]any
	Cells    []*Cell

	minorVersion int
	unknown      map[string]any
}

// CellType says how a cell's source is read.
type CellType string

// The cell types of nbformat 4.
const (
	Code     CellType = "code"
	Markdown CellType = "markdown"
	Raw      CellType = "raw"
)

// Cell is prose or code, with what the code showed when it last ran.
type Cell struct {
	Type     CellType
	ID       string
	Source   string
	Metadata map[string]any
	// Attachments are the files that prose refers to as attachment:NAME.
	Attachments map[string]Bundle
	Outputs     []Output
	// ExecutionCount is 0 for a cell that has not run.
	ExecutionCount int
	// Line is where Source starts in a text file, and 0 in an .ipynb.
	Line int
	// Unmarked is set for code that stands before a percent-format file's first marker.
	Unmarked bool

	unknown map[string]any
}

// Bundle maps MIME types to content: base64 for binary types, JSON text for JSON types.
type Bundle map[string]string

// OutputType says which fields of an [Output] are set.
type OutputType string

// The output types of nbformat 4.
const (
	Stream        OutputType = "stream"
	DisplayData   OutputType = "display_data"
	ExecuteResult OutputType = "execute_result"
	Error         OutputType = "error"
)

// Output is one thing that a cell showed.
type Output struct {
	Type OutputType

	// Name ("stdout" or "stderr") and Text belong to a Stream.
	Name, Text string

	// Data and Metadata belong to DisplayData and ExecuteResult.
	Data           Bundle
	Metadata       map[string]any
	ExecutionCount int

	// ErrorName, ErrorValue and Traceback belong to an Error.
	ErrorName, ErrorValue string
	Traceback             []string

	unknown map[string]any
}

// Kernel returns the name of the notebook's kernelspec, or "".
func (nb *Notebook) Kernel() string { return nb.kernelspec("name") }

// Language returns the language of the notebook's kernelspec, or "".
func (nb *Notebook) Language() string { return nb.kernelspec("language") }

func (nb *Notebook) kernelspec(key string) string {
	spec, _ := nb.Metadata["kernelspec"].(map[string]any)
	value, _ := spec[key].(string)
	return value
}

// CodeCells returns the code cells. Messages number them from 1 in this order.
func (nb *Notebook) CodeCells() []*Cell {
	return slices.DeleteFunc(slices.Clone(nb.Cells), func(c *Cell) bool { return c.Type != Code })
}

// Clone copies the notebook and its cells. Nested metadata and outputs are shared.
func (nb *Notebook) Clone() *Notebook {
	clone := *nb
	clone.Metadata = maps.Clone(nb.Metadata)
	clone.Cells = make([]*Cell, len(nb.Cells))
	for i, c := range nb.Cells {
		cell := *c
		cell.Metadata = maps.Clone(c.Metadata)
		clone.Cells[i] = &cell
	}
	return &clone
}

// HasTag reports whether the cell's metadata lists the tag.
func (c *Cell) HasTag(tag string) bool {
	tags, _ := c.Metadata["tags"].([]any)
	return slices.Contains(tags, any(tag))
}

// ClearOutputs makes the cell one that has not run.
func (c *Cell) ClearOutputs() { c.Outputs, c.ExecutionCount = nil, 0 }

// contentID depends on the cell alone, so an edit elsewhere leaves it as it is.
func (c *Cell) contentID() string {
	sum := sha256.Sum256([]byte(string(c.Type) + "\n" + c.Source))
	return hex.EncodeToString(sum[:4])
}

// AssignIDs gives an id to each cell that lacks one or repeats an earlier cell's.
func (nb *Notebook) AssignIDs() {
	taken := map[string]bool{}
	for _, c := range nb.Cells {
		if taken[c.ID] {
			c.ID = ""
		} else if c.ID != "" {
			taken[c.ID] = true
		}
	}
	repeats := map[string]int{}
	for _, c := range nb.Cells {
		if c.ID != "" {
			continue
		}
		base := c.contentID()
		for c.ID = base; taken[c.ID]; {
			repeats[base]++
			c.ID = base + "-" + strconv.Itoa(repeats[base])
		}
		taken[c.ID] = true
	}
}
