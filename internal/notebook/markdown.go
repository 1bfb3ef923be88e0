package notebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// In the Markdown format, a fence of Go that starts in column 0 is a code cell, unless it is
// marked .noeval. All else is prose, which two blank lines split into cells.
// <!-- #region --> … <!-- #endregion --> marks one prose cell, and #raw a raw one.
var markdownFormat = textFormat{readCells: readMarkdownCells, spellings: markdownSpellings}

var (
	fenceStart  = regexp.MustCompile("^( {0,3})(```+|~~~+)\\s*([^\\s`]*)([^`]*)$")
	regionStart = regexp.MustCompile(`^<!--\s*#(region|markdown|md|raw)\b(.*)-->\s*$`)
	regionEnd   = regexp.MustCompile(`^<!--\s*#end(region|markdown|md|raw)\s*-->\s*$`)
	// cellMagics are the kernel's commands that jupytext writes as a fence's language.
	cellMagics = []string{"bash", "sh", "script"}
)

type markdownReader struct {
	lines []string
	first int
	// fromJupytext makes shell fences cells. In a file written by hand they are
	// more likely instructions for the reader, which must not run.
	fromJupytext bool
	cells        []*Cell
}

func readMarkdownCells(lines []string, first int, fromJupytext bool) ([]*Cell, *ParseError) {
	r := markdownReader{lines: lines, first: first, fromJupytext: fromJupytext}
	for at := 0; at < len(lines); {
		read := r.prose
		switch {
		case isBlank(lines[at]):
			at++
			continue
		case len(r.cells) == MaxCells:
			return nil, errorAtLine(first+at, errTooMany)
		case regionStart.MatchString(lines[at]):
			read = r.region
		case r.startsCode(lines[at]):
			read = r.code
		}
		cell, next, fault := read(at)
		if fault != nil {
			return nil, fault
		}
		r.cells, at = append(r.cells, cell), next
	}
	return r.cells, nil
}

func isGo(language string) bool {
	return strings.EqualFold(language, "go") || strings.EqualFold(language, "golang")
}

func (r *markdownReader) startsCode(line string) bool {
	fence := fenceStart.FindStringSubmatch(line)
	if fence == nil || line[0] != '`' || slices.Contains(strings.Fields(fence[4]), ".noeval") {
		return false
	}
	return isGo(fence[3]) || r.fromJupytext && slices.Contains(cellMagics, fence[3])
}

// fenceEnd finds the line that closes the fence on line at.
func (r *markdownReader) fenceEnd(at int, marker string) (int, *ParseError) {
	for end := at + 1; end < len(r.lines); end++ {
		line := strings.TrimRight(r.lines[end], " \t")
		trimmed := strings.TrimLeft(line, " ")
		if len(line)-len(trimmed) <= 3 && strings.HasPrefix(trimmed, marker) && strings.Trim(trimmed, marker[:1]) == "" {
			return end, nil
		}
	}
	return 0, errorAtLine(r.first+at, fmt.Errorf("this %s fence is never closed", marker))
}

func (r *markdownReader) code(at int) (cell *Cell, next int, fault *ParseError) {
	fence := fenceStart.FindStringSubmatch(r.lines[at])
	options, err := parseOptions(fence[4])
	if err != nil {
		return nil, 0, errorAtLine(r.first+at, err)
	}
	end, fault := r.fenceEnd(at, fence[2])
	if fault != nil {
		return nil, 0, fault
	}
	if cell, fault = newTextCell(Code, r.lines[at+1:end], r.first+at+1, options); fault != nil {
		return nil, 0, fault
	}
	if !isGo(fence[3]) {
		cell.asCellMagic(fence[3])
	}
	cell.applyActive()
	return cell, end + 1, nil
}

func (r *markdownReader) region(at int) (cell *Cell, next int, fault *ParseError) {
	marker := regionStart.FindStringSubmatch(r.lines[at])
	title, rest := cutTitle(marker[2])
	options, err := parseOptions(rest)
	if err != nil {
		return nil, 0, errorAtLine(r.first+at, err)
	}
	if title != "" {
		options["title"] = title
	}
	length := slices.IndexFunc(r.lines[at+1:], func(line string) bool {
		end := regionEnd.FindStringSubmatch(line)
		return end != nil && end[1] == marker[1]
	})
	if length < 0 {
		return nil, 0, errorAtLine(r.first+at, fmt.Errorf("this cell has no <!-- #end%s --> line", marker[1]))
	}
	cellType := Markdown
	if marker[1] == "raw" {
		cellType = Raw
	}
	cell, fault = newTextCell(cellType, r.lines[at+1:][:length], r.first+at+1, options)
	return cell, at + length + 2, fault
}

func (r *markdownReader) prose(start int) (cell *Cell, next int, fault *ParseError) {
	end := start // one past the last line that is not blank
	for next = start; next < len(r.lines); next++ {
		line := r.lines[next]
		if isBlank(line) {
			continue
		}
		inIndentedCode := strings.HasPrefix(line, "    ")
		if next-end >= 2 && !inIndentedCode || r.startsCode(line) || regionStart.MatchString(line) {
			break
		}
		if fence := fenceStart.FindStringSubmatch(line); fence != nil {
			closing, fault := r.fenceEnd(next, fence[2])
			if fault != nil {
				return nil, 0, fault
			}
			next = closing
		}
		end = next + 1
	}
	cell, fault = newTextCell(Markdown, r.lines[start:end], r.first+start, nil)
	return cell, next, fault
}

func markdownSpellings(cell *Cell) [][]string {
	source := splitLines(cell.Source)
	var spellings [][]string
	enclose := func(open, afterOptions, end string) {
		for _, options := range optionSpellings(optionsOf(cell)) {
			spellings = append(spellings, slices.Concat([]string{open + options + afterOptions}, source, []string{end}))
		}
	}
	switch cell.Type {
	case Code:
		fence := "```"
		for _, line := range source {
			line = strings.TrimLeft(line, " ")
			if run := len(line) - len(strings.TrimLeft(line, "`")); run >= len(fence) {
				fence = strings.Repeat("`", run+1)
			}
		}
		enclose(fence+"go", "", fence)
	case Raw:
		enclose("<!-- #raw", " -->", "<!-- #endraw -->")
	case Markdown:
		// Jupytext takes fences of many languages for cells, and indentation may join the cell before.
		if !strings.Contains(cell.Source, "```") && !strings.HasPrefix(cell.Source, "    ") {
			spellings = append(spellings, source)
		}
		for _, name := range []string{"region", "markdown", "md"} {
			enclose("<!-- #"+name, " -->", "<!-- #end"+name+" -->")
		}
	}
	return spellings
}
