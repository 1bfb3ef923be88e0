package assist

import (
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

type chunkKind int

const (
	statement chunkKind = iota
	declaration
	importing
	// definition is a top-level :=, whose variables the cell's functions can see.
	definition
)

// chunk is one top-level declaration or statement of a cell, with the comments before it.
type chunk struct {
	kind  chunkKind
	start int
	text  string
	// define is where a definition's := is in text.
	define int
}

// split cuts a cell into chunks, leaving out any package clause.
func (s source) split() []chunk {
	code, mainStart := s.code, s.mainStart()
	var chunks []chunk
	var current []lexeme
	start, depth, inHeader := 0, 0, false
	cut := func(end, next int) {
		if len(current) > 0 && current[0].token != token.PACKAGE {
			c := chunk{start: start, text: code[start:end]}
			if current[0].start < mainStart {
				c.classify(current)
			}
			chunks = append(chunks, c)
		}
		current, start = nil, next
	}
	for _, l := range lex(code) {
		switch l.token {
		case token.COMMENT:
			continue
		case token.SEMICOLON:
			if depth == 0 && (!inHeader || !strings.HasPrefix(code[l.start:], ";")) {
				cut(l.start, l.end)
				inHeader = false
				continue
			}
		case token.IF, token.FOR, token.SWITCH:
			inHeader = inHeader || depth == 0
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth = max(0, depth-1)
		}
		current = append(current, l)
	}
	cut(len(code), len(code))
	return chunks
}

func (c *chunk) classify(lexemes []lexeme) {
	switch lexemes[0].token {
	case token.IMPORT:
		c.kind = importing
	case token.CONST, token.TYPE, token.VAR:
		c.kind = declaration
	case token.FUNC:
		if lexemes[len(lexemes)-1].token != token.RPAREN || !c.parses() { // else a literal that is called
			c.kind = declaration
		}
	default:
		at := slices.IndexFunc(lexemes, func(l lexeme) bool { return l.token != token.IDENT && l.token != token.COMMA })
		if at > 0 && lexemes[at].token == token.DEFINE {
			c.kind, c.define = definition, lexemes[at].start-c.start
		}
	}
}

func (c *chunk) isStatement() bool { return c.kind == statement || c.kind == definition }

func (c *chunk) parses() bool {
	text := c.text
	if c.isStatement() {
		text = "func _() {" + text + "\n}"
	}
	_, err := parser.ParseFile(token.NewFileSet(), "", "package main;"+text, parser.SkipObjectResolution)
	return err == nil
}

// asVariable writes a definition as a package-level variable.
func (c *chunk) asVariable() string {
	return "var " + c.text[:c.define] + "=" + c.text[c.define+len(":="):]
}
