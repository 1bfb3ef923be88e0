package assist

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"
	"unicode"
)

// lexeme is a token, and its place.
type lexeme struct {
	token      token.Token
	start, end int
	// open is set for a raw string or a comment that the cell does not close.
	open bool
}

// lex returns the tokens of Go code, with comments and the semicolons that line ends imply.
func lex(code string) []lexeme {
	var lexemes []lexeme
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), nil, scanner.ScanComments)
	for pos, kind, text := s.Scan(); kind != token.EOF; pos, kind, text = s.Scan() {
		lexemes = append(lexemes, measure(code, kind, file.Offset(pos), text))
	}
	return lexemes
}

func measure(code string, kind token.Token, start int, text string) lexeme {
	l := lexeme{token: kind, start: start}
	// The scanner drops carriage returns from these two, so their text gives no length.
	for _, pair := range [][2]string{{"`", "`"}, {"/*", "*/"}} {
		if rest, ok := strings.CutPrefix(code[start:], pair[0]); ok && kind != token.SEMICOLON {
			_, after, closed := strings.Cut(rest, pair[1])
			l.end, l.open = len(code)-len(after), !closed
			return l
		}
	}
	if text == "" {
		text = kind.String()
	}
	l.end = min(start+len(text), len(code))
	return l
}

// bracket is one that is still open, or the top level.
type bracket struct {
	closer string
	// owed ends the if, for, switch, case or defer that is under way inside it.
	owed string
	// callee is the name just before a parenthesis.
	callee *lexeme
}

var closers = map[token.Token]string{token.LPAREN: ")", token.LBRACK: "]", token.LBRACE: "}"}

// openBrackets returns what is open after the lexemes, outermost first.
func openBrackets(lexemes []lexeme) []bracket {
	stack := []bracket{{}}
	for i, l := range lexemes {
		top := &stack[len(stack)-1]
		switch l.token {
		case token.IF, token.SWITCH:
			top.owed = "; {}" // what stands before the semicolon may be an assignment or a condition
		case token.FOR:
			top.owed = ";; {}"
		case token.RANGE:
			top.owed = " {}"
		case token.SEMICOLON:
			if i < len(lexemes)-1 {
				top.owed = strings.TrimPrefix(strings.TrimPrefix(top.owed, "()"), ";")
			}
		case token.DEFER, token.GO:
			top.owed = "()"
		case token.CASE:
			top.owed = ":"
		case token.COLON:
			top.owed = ""
		case token.LPAREN, token.LBRACK, token.LBRACE:
			opened := bracket{closer: closers[l.token]}
			if l.token == token.LBRACE {
				top.owed = ""
			} else if l.token == token.LPAREN && i > 0 && lexemes[i-1].token == token.IDENT {
				opened.callee = &lexemes[i-1]
			}
			stack = append(stack, opened)
		case token.RPAREN, token.RBRACK, token.RBRACE:
			stack = stack[:max(1, len(stack)-1)]
		}
	}
	return stack
}

// closed returns unfinished code with all that it leaves open closed.
func closed(code string) string {
	var b strings.Builder
	b.WriteString(code)
	for _, open := range slices.Backward(openBrackets(lex(code))) {
		b.WriteString(open.owed + open.closer)
	}
	return b.String()
}

// wordAround returns the span of the identifier that the cursor is in or next to.
func wordAround(code string, cursor int) (start, end int) {
	start = len(strings.TrimRightFunc(code[:cursor], isWordRune))
	return start, len(code) - len(strings.TrimLeftFunc(code[cursor:], isWordRune))
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// textAt returns the comment or literal that the cursor is in, where names mean nothing.
func textAt(code string, cursor int) (lexeme, bool) {
	for _, l := range lex(code) {
		if l.start >= cursor || l.end < cursor {
			continue
		}
		text := code[l.start:l.end]
		switch l.token {
		case token.INT, token.FLOAT, token.IMAG:
			return l, true
		case token.COMMENT:
			return l, cursor < l.end || l.open || strings.HasPrefix(text, "//")
		case token.STRING, token.CHAR:
			return l, cursor < l.end || len(text) == 1 || text[len(text)-1] != text[0]
		}
	}
	return lexeme{}, false
}
