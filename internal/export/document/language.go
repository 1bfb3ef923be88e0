package document

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/emnb/emnb/internal/export/dom"
	"github.com/emnb/emnb/internal/notebook"
)

// detectLanguage settles Script and Language. Japanese and Chinese draw the same characters differently.
func (b *builder) detectLanguage() {
	var inProse, all letters
	inProse.count(b.Title + b.Author)
	for _, cell := range b.Cells {
		if cell.Type == notebook.Markdown {
			inProse.count(cell.Source)
		}
		for _, part := range cell.Parts {
			all.count(dom.TextOf(part.Node))
		}
	}
	b.Script = cmp.Or(inProse.script(), all.script())
	switch stated, _, _ := strings.Cut(strings.ToLower(b.Language), "-"); {
	case stated == "ja" || stated == "zh" || stated == "ko":
		b.Script = stated
	case stated != "":
	case 5*(inProse.han+inProse.kana+inProse.hangul) > inProse.other: // one of them says as much as several letters
		b.Language = b.Script
	default:
		b.Language = "en"
	}
}

type letters struct{ han, kana, hangul, other int }

func (l *letters) count(text string) {
	for _, r := range text {
		switch {
		case !unicode.IsLetter(r):
		case r < 0x1100:
			l.other++
		case unicode.Is(unicode.Han, r):
			l.han++
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			l.kana++
		case unicode.Is(unicode.Hangul, r):
			l.hangul++
		}
	}
}

// script allows for Chinese that quotes a little Japanese.
func (l *letters) script() string {
	switch {
	case l.hangul > l.han+l.kana:
		return "ko"
	case 10*l.kana > l.han:
		return "ja"
	case l.han > 0:
		return "zh"
	}
	return ""
}
