package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// isCJK covers the scripts that are written without spaces, and their punctuation.
func isCJK(r rune) bool {
	return r >= 0x2e80 && (unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) ||
		0x3000 <= r && r <= 0x30ff || 0xff00 <= r && r <= 0xff9f)
}

// cjkEmphasis reads asterisks. CommonMark wants a space outside them when punctuation
// is inside, and CJK text has no spaces, so beside it only the inner side counts.
type cjkEmphasis struct{}

func (cjkEmphasis) Trigger() []byte { return []byte{'*'} }

func (cjkEmphasis) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	node := parser.NewEmphasisParser().Parse(parent, block, pc)
	delimiter, ok := node.(*parser.Delimiter)
	if !ok {
		return node
	}
	rest, _ := block.PeekLine()
	if after, size := utf8.DecodeRune(rest); size > 0 {
		delimiter.CanOpen = delimiter.CanOpen || isUnspaced(before) && !unicode.IsSpace(after)
		delimiter.CanClose = delimiter.CanClose || isUnspaced(after) && !unicode.IsSpace(before)
	}
	// CJK punctuation may also have a Latin word or a formula on its far side.
	delimiter.CanClose = delimiter.CanClose || isCJK(before) && unicode.In(before, unicode.Pe, unicode.Po)
	if after, _ := utf8.DecodeRune(rest); isCJK(after) && unicode.Is(unicode.Ps, after) {
		delimiter.CanOpen = true
	}
	return delimiter
}

// isUnspaced adds Korean, whose particles follow a word directly.
func isUnspaced(r rune) bool { return isCJK(r) || unicode.Is(unicode.Hangul, r) }

// joinCJKLines removes a line break inside CJK text, which a browser would show as a space.
func joinCJKLines(text string) string {
	var b strings.Builder
	previous := ""
	for line := range strings.SplitSeq(text, "\n") {
		last, _ := utf8.DecodeLastRuneInString(previous)
		first, _ := utf8.DecodeRuneInString(line)
		if !isCJK(last) || !isCJK(first) {
			b.WriteByte('\n')
		}
		b.WriteString(line)
		previous = line
	}
	return b.String()[1:]
}
