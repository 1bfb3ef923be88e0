package document

import (
	"go/scanner"
	"go/token"
	"go/types"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/emnb/emnb/internal/export/dom"
)

// scriptCell matches the first line of a cell that is not Go.
var scriptCell = regexp.MustCompile(`^%%(writefile|bash|sh|script)\b`)

// listing returns a pre with a span for each line, so that a long line wraps with an indent.
func listing(source string, isGo bool) *html.Node {
	source = strings.TrimRight(strings.ReplaceAll(source, "\r", ""), "\n")
	line := dom.Element("span", "line")
	code := dom.Element("code", "", line)
	write := func(text, class string) {
		for piece := range strings.Lines(text) {
			node := dom.Text(piece)
			if class != "" {
				node = dom.Element("span", class, node)
			}
			if dom.Append(line, node); strings.HasSuffix(piece, "\n") {
				line = dom.Element("span", "line")
				dom.Append(code, line)
			}
		}
	}
	for isGo && source != "" {
		source = highlight(source, write)
	}
	write(source, "")
	for line := range code.ChildNodes() {
		text := dom.TextOf(line)
		if tabs := len(text) - len(strings.TrimLeft(text, "\t")); tabs > 0 {
			dom.Set(line, "style", "--tabs:"+strconv.Itoa(tabs))
		}
	}
	return dom.Element("pre", "", code)
}

// highlight writes Go up to the end of its first % or ! command, and returns the rest.
// It uses Go's own scanner: a library for all languages adds 8 ms to the start of every command and kernel.
func highlight(source string, write func(text, class string)) (rest string) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	s.Init(file, []byte(source), nil, scanner.ScanComments)
	written, previous := 0, token.ILLEGAL
	for {
		position, kind, literal := s.Scan()
		start := file.Offset(position)
		if kind == token.EOF {
			write(source[written:], "")
			return ""
		}
		if (kind == token.REM || kind == token.NOT) && (start == 0 || source[start-1] == '\n') {
			command, _, _ := strings.Cut(source[start:], "\n")
			write(source[written:start], "")
			write(command, "command")
			return source[start+len(command):]
		}
		end := start + len(literal)
		if class := classOf(kind, literal, previous, source[min(end, len(source)):]); class != "" && end <= len(source) {
			write(source[written:start], "")
			write(source[start:end], class)
			written = end
		}
		previous = kind
	}
}

func classOf(kind token.Token, literal string, previous token.Token, after string) string {
	switch {
	case kind.IsKeyword():
		return "keyword"
	case kind == token.COMMENT:
		return "comment"
	case kind == token.STRING || kind == token.CHAR:
		return "string"
	case kind != token.IDENT && kind.IsLiteral():
		return "number"
	case kind != token.IDENT:
		return ""
	case previous != token.PERIOD && types.Universe.Lookup(literal) != nil:
		return "builtin"
	case strings.HasPrefix(after, "("):
		return "call"
	}
	return ""
}
