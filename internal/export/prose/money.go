package prose

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	bareNumber    = regexp.MustCompile(`^[\d.]*\d$`)
	amountInProse = regexp.MustCompile(`^\d[\d.,]*[;:)]?(?:\s*[\p{Hiragana}、。，]|\s+(?:\p{Han}|(?:a )?[A-Za-z]{2,}[\s,.]))`)
	// spacedAmount is the middle of "$ 5 and $ 10", and trailingAmount that of "5$ and 10$".
	spacedAmount   = regexp.MustCompile(`^ \d[\d.,]* +\pL\pL.* $`)
	trailingAmount = regexp.MustCompile(`(?s)^[^\d].*\d$`)
)

// isMoney reports whether two dollar signs, with this text before, between and after them, mark amounts.
func isMoney(before, between, after string) bool {
	previous, _ := utf8.DecodeLastRuneInString(before)
	last, _ := utf8.DecodeLastRuneInString(between)
	next, _ := utf8.DecodeRuneInString(cmp.Or(after, " "))
	// In "$5, which is $x$", the second sign opens something rather than closing.
	opens := unicode.IsSpace(last) || last == '(' || isCJK(last)
	switch {
	case opens && amountInProse.MatchString(between):
		return true
	case strings.Contains(between, `\`):
		return false
	case !startsWithDigit(between):
		return unicode.IsDigit(previous) && trailingAmount.MatchString(between) && !strings.ContainsAny(between, "^_=") ||
			spacedAmount.MatchString(between) && startsWithDigit(strings.TrimPrefix(after, " "))
	case unicode.IsDigit(next):
		return !bareNumber.MatchString(between)
	default:
		return opens && !unicode.IsSpace(next) && !strings.ContainsAny(between, "^_=+")
	}
}

func startsWithDigit(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }
