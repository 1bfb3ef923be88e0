package notebook

import (
	"regexp"
	"slices"
	"strings"
)

// In the percent format, "// %%" starts a code cell, and "// %% [markdown]" or "[raw]" one
// whose lines are comments. The kernel's commands are commented out too, and a cell's own
// "%%" is written "//gonb:%%". The option verbatim=true turns that escaping off for a cell.
var percentFormat = textFormat{
	comment:   "//",
	readCells: readPercentCells,
	spellings: percentSpellings,
}

var (
	cellMarker  = regexp.MustCompile(`^\s*//\s*%%(?:%*\s(.*))?$`)
	cellTypeTag = regexp.MustCompile(`(?i)\[(markdown|md|raw)\]`)
	command     = regexp.MustCompile(`^(// |//)*(!|!\*|%|%%|%%%)[a-zA-Z]`)
	mainLine    = regexp.MustCompile(`^((?://\s*)*)(%%(?:%*\s.*)?)$`)
	escapedMain = regexp.MustCompile(`^((?://\s*)*)//\s*gonb:%%`)
)

func readPercentCells(lines []string, first int, _ bool) ([]*Cell, *ParseError) {
	var cells []*Cell
	for start := 0; start < len(lines); {
		end := start + 1
		for end < len(lines) && !cellMarker.MatchString(lines[end]) {
			end++
		}
		if len(cells) == MaxCells {
			return nil, errorAtLine(first+start, errTooMany)
		}
		body := lines[start:end]
		if end < len(lines) && isBlank(lines[end-1]) {
			body = body[:len(body)-1]
		}
		if slices.ContainsFunc(body, func(line string) bool { return !isBlank(line) }) {
			cell, fault := readPercentCell(body, first+start)
			if fault != nil {
				return nil, fault
			}
			cells = append(cells, cell)
		}
		start = end
	}
	return cells, nil
}

func readPercentCell(lines []string, line int) (*Cell, *ParseError) {
	cellType, options := Code, map[string]any{}
	marker := cellMarker.FindStringSubmatch(lines[0])
	if marker != nil {
		cellType, options = parseCellMarker(marker[1])
		lines, line = lines[1:], line+1
	} else {
		// What stands before the first marker is code.
		for isBlank(lines[0]) {
			lines, line = lines[1:], line+1
		}
	}
	language, _ := options["language"].(string)
	isMagic := cellType == Code && language != "" && !isGo(language)
	if active, ok := options["active"].(string); isMagic || cellType != Code || ok && !strings.Contains(active, "go") {
		lines = mapLines(lines, unescapeProse)
	} else if options["verbatim"] == true {
		delete(options, "verbatim")
	} else {
		lines = mapLines(lines, unescapeCode)
	}
	cell, fault := newTextCell(cellType, lines, line, options)
	if fault != nil {
		return nil, fault
	}
	if isMagic {
		cell.asCellMagic(language)
	}
	cell.Unmarked = marker == nil
	cell.applyActive()
	return cell, nil
}

func parseCellMarker(text string) (CellType, map[string]any) {
	title, rest := cutTitle(text)
	options, err := parseOptions(rest)
	if err != nil {
		// People write titles such as "alpha = two".
		title, options = text, map[string]any{}
	}
	cellType := Code
	if tag := cellTypeTag.FindString(title); tag != "" {
		cellType, title = Markdown, strings.Replace(title, tag, "", 1)
		if strings.EqualFold(tag, "[raw]") {
			cellType = Raw
		}
	}
	if title = strings.TrimSpace(title); title != "" {
		options["title"] = title
	}
	return cellType, options
}

func percentSpellings(cell *Cell) [][]string {
	var source []string
	if cell.Source != "" {
		source = splitLines(cell.Source)
	}
	var spellings [][]string
	add := func(marker string, options map[string]any, lines []string) {
		for _, spelling := range optionSpellings(options) {
			spellings = append(spellings, append([]string{marker + spelling}, lines...))
		}
	}
	options := optionsOf(cell)
	if cell.Type != Code {
		add("// %% ["+string(cell.Type)+"]", options, mapLines(source, escapeProse))
		return spellings
	}
	add("// %%", options, mapLines(source, escapeCode))
	options["verbatim"] = true
	add("// %%", options, source)
	return spellings
}

func escapeMain(line string) string   { return mainLine.ReplaceAllString(line, "$1//gonb:$2") }
func unescapeMain(line string) string { return escapedMain.ReplaceAllString(line, "$1%%") }

func escapeProse(line string) string { return escapeMain(commentLine(line, "//")) }

// unescapeProse leaves alone a line of prose that itself starts with "gonb:".
func unescapeProse(line string) string {
	if unescaped := unescapeMain(line); strings.HasPrefix(unescaped, "//") {
		line = unescaped
	}
	return uncommentLine(line, "//")
}

func escapeCode(line string) string {
	if command.MatchString(line) {
		return "// " + line
	}
	return escapeMain(line)
}

func unescapeCode(line string) string {
	if command.MatchString(line) {
		return uncommentLine(line, "//")
	}
	return unescapeMain(line)
}
