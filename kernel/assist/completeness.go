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
func Completeness(typed string) (status Status, indent string) {
	s := newSource(typed)
	if s.isScript() && strings.HasSuffix(typed, "\n") {
		return Complete, ""
	}
	lexemes := slices.DeleteFunc(lex(s.code), func(l lexeme) bool { return l.token == token.COMMENT && !l.open })
	if depth := len(openBrackets(lexemes)) - 1; depth > 0 {
		return Incomplete, strings.Repeat("\t", depth)
	}
	last := lexeme{token: token.SEMICOLON, start: -1}
	if len(lexemes) > 0 {
		last = lexemes[len(lexemes)-1]
	}
	_, _, endsInCommand := s.commandAt(len(typed))
	switch mainStart := s.mainStart(); {
	case s.isScript(), endsInCommand && strings.HasSuffix(typed, `\`), last.start < mainStart && mainStart < len(typed),
		slices.ContainsFunc(lexemes, func(l lexeme) bool { return l.open }),
		last.token != token.SEMICOLON && (last.token.IsOperator() || last.token.IsKeyword()):
		return Incomplete, ""
	case slices.ContainsFunc(s.split(), func(c chunk) bool { return !c.parses() }):
		return Invalid, ""
	}
	return Complete, ""
}
