package notebook

import (
	"maps"
	"slices"
	"strings"
)

// minorWithIDs is the first minor version of nbformat 4 that has cell ids.
const minorWithIDs = 5

// marshalIPYNB lays the file out as Jupyter does, so that saving it there changes little.
func marshalIPYNB(nb *Notebook) ([]byte, error) {
	nb = nb.Clone()
	nb.AssignIDs()
	cells := make([]any, len(nb.Cells))
	for i, cell := range nb.Cells {
		cells[i] = cell.toJSON()
	}
	top := copyOf(nb.unknown)
	top["cells"], top["metadata"] = cells, copyOf(nb.Metadata)
	top["nbformat"], top["nbformat_minor"] = 4, max(nb.minorVersion, minorWithIDs)
	data, err := encodeValue(top, " ")
	return append(data, '\n'), err
}

func (c *Cell) toJSON() map[string]any {
	object := copyOf(c.unknown)
	object["cell_type"], object["id"] = c.Type, c.ID
	object["metadata"], object["source"] = copyOf(c.Metadata), multiline(c.Source)
	if c.Attachments != nil {
		object["attachments"] = attachmentsToJSON(c.Attachments)
	}
	if c.Type == Code {
		outputs := make([]any, len(c.Outputs))
		for i, out := range c.Outputs {
			outputs[i] = out.toJSON()
		}
		object["outputs"], object["execution_count"] = outputs, countOrNull(c.ExecutionCount)
	}
	return object
}

func (o Output) toJSON() map[string]any {
	object := copyOf(o.unknown)
	object["output_type"] = o.Type
	switch o.Type {
	case Stream:
		object["name"], object["text"] = o.Name, multiline(o.Text)
	case ExecuteResult:
		object["execution_count"] = countOrNull(o.ExecutionCount)
		fallthrough
	case DisplayData:
		object["data"], object["metadata"] = o.Data.toJSON(), copyOf(o.Metadata)
	case Error:
		object["ename"], object["evalue"] = o.ErrorName, o.ErrorValue
		object["traceback"] = append([]string{}, o.Traceback...)
	}
	return object
}

func (b Bundle) toJSON() map[string]any {
	object := map[string]any{}
	for mime, content := range b {
		object[mime] = content
		if isJSONType(mime) {
			if value, rest, err := decodeValue(content); err == nil && strings.TrimSpace(rest) == "" {
				object[mime] = value
			}
		} else if strings.HasPrefix(mime, "text/") || mime == "image/svg+xml" || mime == "application/javascript" {
			object[mime] = multiline(content)
		}
	}
	return object
}

func attachmentsToJSON(attachments map[string]Bundle) map[string]any {
	object := map[string]any{}
	for name, bundle := range attachments {
		object[name] = bundle.toJSON()
	}
	return object
}

func multiline(text string) []string { return slices.AppendSeq([]string{}, strings.Lines(text)) }

func countOrNull(count int) any {
	if count == 0 {
		return nil
	}
	return count
}

// copyOf never returns nil, which would be written as null.
func copyOf(object map[string]any) map[string]any {
	clone := make(map[string]any, len(object))
	maps.Copy(clone, object)
	return clone
}
