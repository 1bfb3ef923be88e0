package assist

import (
	"strings"

	"github.com/emnb/emnb/kernel/cell"
)

// source is a cell with its commands set apart.
type source struct {
	typed string
	// code is as long as typed, with spaces for all that is not Go.
	code     string
	commands []cell.Command
}

func newSource(typed string) source {
	code, commands := cell.SplitCommands(typed)
	return source{typed, code + strings.Repeat(" ", len(typed)-len(code)), commands}
}

// mainStart returns the offset from which all is statements, or else the end.
func (s source) mainStart() int {
	for _, command := range s.commands {
		if command.StartsMain() {
			lines := strings.SplitAfterN(s.typed, "\n", command.Line)
			return len(s.typed) - len(lines[len(lines)-1])
		}
	}
	return len(s.typed)
}

// isScript reports a first line such as %%bash, after which nothing is Go.
func (s source) isScript() bool { return len(s.commands) > 0 && s.commands[0].TakesCell() }

// commandAt returns the span of the cursor's line, if that is not Go.
func (s source) commandAt(cursor int) (start, end int, ok bool) {
	start = strings.LastIndexByte(s.typed[:cursor], '\n') + 1
	rest, _, _ := strings.Cut(s.typed[cursor:], "\n")
	end = cursor + len(rest)
	return start, end, s.isScript() || s.typed[start:end] != s.code[start:end]
}

// replace returns the source with other Go in a span.
func (s source) replace(start, end int, text string) source {
	return source{s.typed[:start] + text + s.typed[end:], s.code[:start] + text + s.code[end:], s.commands}
}
