package assist

import (
	"go/token"
	"slices"
	"strings"
)

// Status says whether a console should run what has been typed, or ask for more.
type Status string

// The statuses, as Jupyter spells them.
const (
	Complete   Status = "complete"
	Incomplete Status = "incomplete"
	Invalid    Status = "invalid"
)

// Completeness judges a cell by its syntax alone. For an incomplete one it also gives the next line's indent.
func Completeness(code string) (status Status, indent string) {
	if takesRestOfCell(code) {
		if strings.HasSuffix(code, "\n") {
			return Complete, ""
		}
		return Incomplete, ""
	}
	lexemes := slices.DeleteFunc(lex(code), func(l lexeme) bool { return l.token == token.COMMENT && !l.open })
	if len(lexemes) == 0 {
		return Complete, ""
	}
	if depth := len(openBrackets(lexemes)) - 1; depth > 0 {
		return Incomplete, strings.Repeat("\t", depth)
	}
	last := lexemes[len(lexemes)-1]
	text := code[last.start:last.end]
	if slices.ContainsFunc(lexemes, func(l lexeme) bool { return l.open }) ||
		last.token == command && (startsMain(text) || strings.HasSuffix(text, `\`)) ||
		last.token != token.SEMICOLON && (last.token.IsOperator() || last.token.IsKeyword()) {
		return Incomplete, ""
	}
	if slices.ContainsFunc(split(code), func(c chunk) bool { return !c.parses() }) {
		return Invalid, ""
	}
	return Complete, ""
}

// takesRestOfCell reports a first line such as %%bash, after which nothing is Go.
func takesRestOfCell(code string) bool {
	return strings.HasPrefix(code, "%%") && len(code) > 2 && isWordRune(rune(code[2]))
}
