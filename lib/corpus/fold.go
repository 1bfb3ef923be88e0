package corpus

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// appendFolded appends text in NFKC with its case folded, so that spellings that read alike are equal.
// It is [appendFoldedByTables] with a short cut for the characters that most text is made of.
func appendFolded(dst []byte, text string) []byte {
	// A common character combines with nothing before it, but perhaps with what follows.
	// So the last one is taken back when an uncommon one comes.
	pending, written, plain := 0, len(dst), true
	for at, r := range text {
		folded := foldCommon(r)
		if folded < 0 {
			plain = false
			continue
		}
		if !plain {
			dst = appendFoldedByTables(dst[:written], text[pending:at])
		}
		pending, written, plain = at, len(dst), true
		dst = utf8.AppendRune(dst, folded)
	}
	if !plain {
		dst = appendFoldedByTables(dst[:written], text[pending:])
	}
	return dst
}

// foldCommon folds ASCII, its full-width forms, and everyday Han, kana and their punctuation. Others give -1.
func foldCommon(r rune) rune {
	switch {
	case isCommonCJK(r), '、' <= r && r <= '】', r == '・':
		return r
	case '！' <= r && r <= '～':
		r -= '！' - '!'
	case r >= utf8.RuneSelf:
		return -1
	}
	return unicode.ToLower(r)
}

func isCommonCJK(r rune) bool {
	return '一' <= r && r <= '\u9fff' || 'ぁ' <= r && r <= 'ゖ' || 'ァ' <= r && r <= 'ヺ' || r == 'ー'
}

func appendFoldedByTables(dst []byte, text string) []byte {
	text = norm.NFKC.String(strings.Map(plainRune, text))
	dst, _, _ = transform.Append(cases.Fold(), dst, []byte(text)) // folding valid UTF-8 cannot fail
	return dst
}

// plainRune straightens the apostrophe, and drops the invisible characters that would hide inside a word.
func plainRune(r rune) rune {
	switch {
	case r == '’':
		return '\''
	case r == '\u00ad', r == '\u2060', r == '\ufeff', r == '\u200e', r == '\u200f',
		'\ufe00' <= r && r <= '\ufe0f', '\U000e0100' <= r && r <= '\U000e01ef':
		return -1
	}
	return r
}
