package cell

import (
	"cmp"
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"
)

// place is a position as the user typed it. A column of 0 is unknown.
type place struct{ cell, line, column int }

func (p place) directive() string {
	return fmt.Sprintf("/*line cell %d:%d:%d*/", p.cell, p.line, max(p.column, 1))
}

func (p place) String() string { return fmt.Sprintf("cell %d, line %d", p.cell, p.line) }

func placeOf(p token.Position) place {
	cell, _ := strconv.Atoi(strings.TrimPrefix(p.Filename, "cell "))
	return place{cell, p.Line, p.Column}
}

type problem struct {
	at      place
	message string
}

// Error lists what keeps a cell from compiling.
type Error struct {
	cell     *Cell
	problems []problem
}

const (
	maxProblems     = 10
	maxExcerptBytes = 200
)

func (c *Cell) errorAt(at place, format string, args ...any) *Error {
	return &Error{cell: c, problems: []problem{{at, fmt.Sprintf(format, args...)}}}
}

// Error gives each problem's place and cause, and shows the line if it is in the failing cell.
func (e *Error) Error() string {
	lines := strings.Split(strings.TrimRight(e.cell.source, "\n"), "\n")
	problems := slices.Clone(e.problems)
	slices.SortStableFunc(problems, func(a, b problem) int {
		return cmp.Or(cmp.Compare(b.at.cell, a.at.cell), cmp.Compare(a.at.line, b.at.line))
	})
	var out []string
	for i, p := range slices.Compact(problems) {
		if i == maxProblems {
			out = append(out, "and more errors")
			break
		}
		excerpt := ""
		if p.at.cell == e.cell.Number {
			if p.at.line < 1 || p.at.line > len(lines) { // A generated brace follows the last line.
				p.at = place{p.at.cell, len(lines), 0}
			}
			excerpt = pointAt(lines[p.at.line-1], p.at.column)
		}
		out = append(out, p.at.String()+": "+Plain(p.message)+excerpt)
	}
	return strings.Join(out, "\n")
}

func pointAt(line string, column int) string {
	if len(line) > maxExcerptBytes || strings.TrimSpace(line) == "" {
		return ""
	}
	shown := func(s string) string { return strings.ReplaceAll(strings.TrimLeft(s, " \t"), "\t", " ") }
	excerpt := "\n    " + shown(line)
	if column < 1 || column > len(line)+1 {
		return excerpt
	}
	return excerpt + "\n    " + strings.Repeat(" ", runewidth.StringWidth(shown(line[:column-1]))) + "^"
}

var toolPlace = regexp.MustCompile(`(?:\S*[/\\])?cell (-?\d+):(\d+)(?::\d+)?(?:\[[^\]]*\])?`)

// Plain rewrites the places and generated names in a tool's message as the user typed them.
func Plain(message string) string {
	return plainNames(toolPlace.ReplaceAllString(message, "cell $1, line $2"))
}
