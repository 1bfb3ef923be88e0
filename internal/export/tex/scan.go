package tex

import (
	"errors"
	"strings"
	"unicode/utf8"
)

// input is the TeX that is yet to be read.
type input struct{ rest string }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// token reads a command or a character. It returns "" at the end.
func (in *input) token() string {
	_, n := utf8.DecodeRuneInString(in.rest)
	if n < len(in.rest) && in.rest[0] == '\\' {
		for n < len(in.rest) && isLetter(in.rest[n]) {
			n++
		}
		if n == 1 {
			_, size := utf8.DecodeRuneInString(in.rest[1:])
			n += size
		}
	}
	token := in.rest[:n]
	in.rest = in.rest[n:]
	return token
}

func (in *input) skipSpace() { in.rest = strings.TrimLeft(in.rest, " \t\r\n") }

// accept reads prefix if it comes next, after any space.
func (in *input) accept(prefix string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(in.rest, " \t\r\n"), prefix)
	if ok {
		in.rest = rest
	}
	return ok
}

// until reads past the first end that is outside braces, and returns what came before it.
func (in *input) until(end string) (string, error) {
	start := in.rest
	for depth := 0; in.rest != ""; {
		if rest, ok := strings.CutPrefix(in.rest, end); ok && depth == 0 {
			text := start[:len(start)-len(in.rest)]
			in.rest = rest
			return text, nil
		}
		switch in.token() {
		case "{":
			depth++
		case "}":
			depth--
		}
	}
	return "", errors.New("missing " + end)
}

// argument reads a group without its braces, or else one token.
func (in *input) argument() (string, error) {
	in.skipSpace()
	switch token := in.token(); token {
	case "", "}":
		return "", errors.New("missing argument")
	case "{":
		return in.until("}")
	default:
		return token, nil
	}
}

// option reads an argument in square brackets, if there is one.
func (in *input) option() (text string, ok bool, err error) {
	if !in.accept("[") {
		return "", false, nil
	}
	text, err = in.until("]")
	return text, true, err
}

// output joins pieces of TeX, and keeps a command apart from a letter that follows it.
type output struct {
	strings.Builder
	afterCommand bool
}

func (out *output) add(text string) {
	if text == "" {
		return
	}
	if out.afterCommand && isLetter(text[0]) {
		out.WriteByte(' ')
	}
	out.WriteString(text)
	head := strings.TrimRightFunc(text, func(r rune) bool { return r < utf8.RuneSelf && isLetter(byte(r)) })
	out.afterCommand = head != text && strings.HasSuffix(head, `\`)
}

// withoutComments also checks the limits, as every formula passes here first and last.
func withoutComments(source string) (string, error) {
	if len(source) > MaxBytes {
		return "", errTooLong
	}
	var out output
	depth := 0
	for in := (input{source}); in.rest != ""; {
		token := in.token()
		switch token {
		case "%":
			_, in.rest, _ = strings.Cut(in.rest, "\n")
			continue
		case "{", `\begin`, `\left`:
			if depth++; depth > MaxDepth {
				return "", errTooDeep
			}
		case "}", `\end`, `\right`:
			depth--
		}
		out.add(token)
	}
	return out.String(), nil
}
